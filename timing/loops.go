package timing

import "sync/atomic"

// loopState feeds the loops and takes their results, which keeps the compiler from working them out.
var loopState atomic.Uint32

var portableLoops = witnessLoops{multiplyChain: multiplyChain, addChain: addChain, spreadAdds: spreadAdds, calls: calls}

func multiplyChain(n int) {
	x := loopState.Load() | 3
	for range n {
		x = squareFourTimes(squareFourTimes(squareFourTimes(squareFourTimes(x))))
	}
	loopState.Store(x)
}

func squareFourTimes(x uint32) uint32 {
	x *= x
	x *= x
	x *= x
	return x * x
}

// mix is four dependent instructions. Alternating the two kinds keeps the compiler from merging them.
func mix(x, y uint32) uint32 { return ((x + y) ^ y + y) ^ y }

func addChain(n int) {
	x := loopState.Load()
	y := x | 1
	for range n {
		x = mix(mix(mix(mix(x, y), y), y), y)
	}
	loopState.Store(x)
}

func spreadAdds(n int) {
	y := loopState.Load() | 1
	a, b, c, d, e, f, g, h := y, y+1, y+2, y+3, y+4, y+5, y+6, y+7
	for range n {
		a, b, c, d, e, f, g, h = mix(a, y), mix(b, y), mix(c, y), mix(d, y), mix(e, y), mix(f, y), mix(g, y), mix(h, y)
		a, b, c, d, e, f, g, h = mix(a, y), mix(b, y), mix(c, y), mix(d, y), mix(e, y), mix(f, y), mix(g, y), mix(h, y)
	}
	loopState.Store(a | b | c | d | e | f | g | h)
}

// callee is a variable so that the call stays indirect.
var callee = func() {}

func calls(n int) {
	call := callee
	for range n {
		call()
	}
}
