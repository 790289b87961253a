//go:build purego || !amd64

package aria

import "sslspeed/algos/internal/block"

func assemblyKernels() block.Assembly { return block.Assembly{} }
