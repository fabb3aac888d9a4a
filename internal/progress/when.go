package progress

// When is a function as a [Condition].
type When func() bool

// Met calls the function.
func (w When) Met() bool { return w() }
