//go:build purego || !amd64

package cast5

import "sslspeed/algos/internal/block"

func assemblyKernels() block.Assembly { return block.Assembly{} }
