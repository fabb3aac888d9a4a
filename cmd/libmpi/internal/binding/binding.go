// Package binding is MPI's C interface in plain Go: it checks arguments, turns handles into objects and
// addresses into slices, and calls the engine. The table in ../../abi.txt says which function serves which call.
//
// A call that cannot go on unwinds, by [fail], to [Call], which alone decides what an error does.
// So the functions here return no errors, and one that holds a lock defers its release.
package binding

// Arguments are those of a C call, each widened to a word. Only as many exist as the call has.
type Arguments [maxArguments]int

// Runtime is what only C can do.
type Runtime interface {
	// Call calls a C function that takes integers and pointers, and returns an int or nothing.
	Call(function uintptr, arguments [6]uintptr) int
	// ReduceLongDouble applies a predefined operation to count packed items of a long double type.
	ReduceLongDouble(op, datatype int, dst, a, b []byte, count int)
	// Allocate returns memory from the C heap, or zero. Free gives it back.
	Allocate(size, alignment int) uintptr
	Free(memory uintptr)
	// Thread identifies the calling thread.
	Thread() uintptr
	// Prepare readies the calling thread and the standard output for a job.
	Prepare()
	// Flush writes what the standard output holds.
	Flush()
}

// C must be set before the first call.
var C Runtime

// function is a row of the table.
type function struct {
	name string
	run  func(*Arguments)
	// owner, given the argument at ownerIndex, finds the object whose error handler answers for the call.
	// It is nil if there is none.
	owner      func(handle) *object
	ownerIndex int
}

// Call runs the function with the given number in the table, and returns its error code.
func Call(number int, a *Arguments) (code int) {
	f := &functions[number]
	defer func() {
		if thrown := recover(); thrown != nil {
			code = f.raise(thrown, a)
		}
	}()
	f.run(a)
	return MPI_SUCCESS
}

func callC(function address, arguments ...uintptr) int {
	var words [6]uintptr
	copy(words[:], arguments)
	return C.Call(uintptr(function), words)
}
