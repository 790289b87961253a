//go:build purego || !amd64

package sm4

import "sslspeed/algos/internal/block"

func assemblyKernels() block.Assembly { return block.Assembly{} }
