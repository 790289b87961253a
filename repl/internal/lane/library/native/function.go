package native

// Call calls the function at an address. Unlike Session.Call it looks nothing up, so it takes none of the
// loader's locks and suits timed work whose arguments change.
func (w Word) Call(args ...Word) Word {
	var raw [mostArguments]uintptr
	for i, arg := range args {
		raw[i] = uintptr(arg)
	}
	return Word(call(uintptr(w), raw[:len(args)]...))
}
