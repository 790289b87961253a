//go:build purego || !amd64

package rc5

import "sslspeed/algos/internal/block"

func assemblyKernels() block.Assembly { return block.Assembly{} }
