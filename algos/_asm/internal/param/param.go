// Package param lets instructions use a function's parameters where they lie.
package param

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
)

// Address is where the parameter of this name lies.
func Address(name string) operand.Mem { return AddressOf(build.Param(name)) }

// AddressOf is where a part of a parameter, or a result, lies.
func AddressOf(c gotypes.Component) operand.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}
