// Package machine finds out the facts of this computer and of this build.
package machine

import (
	"cmp"
	"fmt"
	"math/bits"
	"runtime"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/timing"
)

// Program is our name, as banners and reports give it.
const Program = "sslspeed"

// Facts describes our kernels on this machine, under a choice of them. Hertz is left to the caller.
func Facts(choice algos.Choice) timing.Facts {
	build := ThisBuild()
	facts := timing.Facts{
		Program:  Program,
		Version:  build.Version,
		Built:    cmp.Or(build.Date, "date not recorded"),
		Options:  fmt.Sprintf("bn(%d,%[1]d) impl(%s)", bits.UintSize, cmp.Or(choice.Impl, algos.Tuned)),
		Compiler: build.Compiler,
	}
	Describe(&facts, Core{})
	if choice.Impl != algos.Portable {
		facts.Features = choice.Features().Names()
	}
	return facts
}

// Describe adds what is known of this machine, and of one of its cores, to the facts of a lane that runs here.
func Describe(facts *timing.Facts, core Core) {
	signature := algos.ProcessorSignature()
	facts.Processor, facts.System, facts.Cores = Processor(), runtime.GOOS+"/"+runtime.GOARCH, runtime.NumCPU()
	facts.Design = strings.TrimSpace(designOf(signature) + " " + core.Kind)
	facts.OS = clean.Line(operatingSystem(), 80)
	facts.Hypervisor = cmp.Or(hypervisors[signature.Hypervisor], clean.Line(signature.Hypervisor, 80))
}

// Processor returns the processor's name, or failing that its architecture.
func Processor() string {
	name := algos.ProcessorBrand()
	if name == "" {
		name = systemProcessorName()
	}
	return cmp.Or(clean.Line(name, 80), runtime.GOARCH+" processor")
}
