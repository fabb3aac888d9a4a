package binding

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// errorClass describes a predefined class.
type errorClass struct{ name, meaning string }

// codeBook holds the program's own classes and codes. Weft's codes are the predefined classes, and the
// string of each includes its latest occurrence.
type codeBook struct {
	mu      sync.Mutex
	classes map[int]int
	texts   map[int]string
}

var (
	codes        = codeBook{classes: map[int]int{}, texts: map[int]string{}}
	lastUsedCode atomic.Int32
)

func init() { lastUsedCode.Store(MPI_ERR_LASTCODE) }

func (b *codeBook) remember(code int, detail string) {
	if class, predefined := errorClasses[code]; predefined {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.texts[code] = class.meaning + "; last in " + detail
	}
}

func (b *codeBook) class(code int) (class int, known bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if class, known = b.classes[code]; known {
		return class, true
	}
	_, known = errorClasses[code]
	return code, known || code == MPI_ERR_LASTCODE
}

func classOf(code int) int {
	class, known := codes.class(code)
	if !known {
		fail(MPI_ERR_ARG, "%d is no error code", code)
	}
	return class
}

func getErrorClass(code int, class integers) { class.set(classOf(code)) }

func errorString(code int, s address, length integers) {
	classOf(code)
	codes.mu.Lock()
	defer codes.mu.Unlock()
	length.set(putText(s, MPI_MAX_ERROR_STRING, cmp.Or(codes.texts[code], errorClasses[code].meaning)))
}

func addErrorClass(class integers) { class.set(codes.add(0)) }

func addErrorCode(class int, code integers) {
	if class == MPI_SUCCESS || classOf(class) != class {
		fail(MPI_ERR_ARG, "%d is no error class", class)
	}
	code.set(codes.add(class))
}

// add returns a new code, which is its own class if it is given none.
func (b *codeBook) add(class int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	code := int(lastUsedCode.Add(1))
	b.classes[code] = cmp.Or(class, code)
	return code
}

// edit changes what is known of one of the program's own codes.
func (b *codeBook) edit(code int, change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, own := b.classes[code]; !own {
		fail(MPI_ERR_ARG, "%d is not a code that the program has added", code)
	}
	change()
}

func addErrorString(code int, s string) { codes.edit(code, func() { codes.texts[code] = s }) }

func removeErrorString(code int) { codes.edit(code, func() { delete(codes.texts, code) }) }

func removeErrorCode(code int) {
	codes.edit(code, func() {
		for other, class := range codes.classes {
			if class == code && other != code {
				fail(MPI_ERR_ARG, "error class %d still has code %d", code, other)
			}
		}
		delete(codes.classes, code)
		delete(codes.texts, code)
	})
}
