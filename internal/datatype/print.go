package datatype

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// Print is a fingerprint of a layout of primitive kinds, without names or repetition: [3]float64, and a
// struct of two float64s, have that of float64. For such a type it is the reflect.Kind.
type Print uint32

const composite Print = 1 << 31

// Matches reports whether data of one layout may be received as the other. Bytes match anything.
func (p Print) Matches(q Print) bool { return p == q || p == Raw.Print || q == Raw.Print }

// Composite reports whether the layout is anything but a repetition of one primitive.
func (p Print) Composite() bool { return p&composite != 0 }

// Amount describes some bytes of the layout, as a count of numbers where it can.
func (p Print) Amount(bytes uint64) string {
	if p == Raw.Print {
		return fmt.Sprintf("%d bytes", bytes)
	}
	// The name of a number, and of nothing else, is letters followed by its bits.
	bits, err := strconv.ParseUint(strings.TrimLeftFunc(p.String(), unicode.IsLetter), 10, 64)
	if width := bits / 8; err == nil && width > 0 && bytes%width == 0 {
		return fmt.Sprintf("%d %v", bytes/width, p)
	}
	return fmt.Sprintf("%d bytes of %v", bytes, p)
}

func (p Print) String() string {
	switch {
	case p.Composite():
		return fmt.Sprintf("struct (layout %08x)", uint32(p))
	case p == Encoded.Print:
		return "object"
	}
	return reflect.Kind(p).String()
}

// run is some primitives of one kind with no gap between them.
type run struct {
	kind       reflect.Kind
	start, end uintptr
}

// flatten appends the primitives of a t that lies at offset and is called path.
func flatten(runs []run, t reflect.Type, offset uintptr, path string) (_ []run, err error) {
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		for field := range t.Fields() {
			if runs, err = flatten(runs, field.Type, offset+field.Offset, path+"."+field.Name); err != nil {
				return nil, err
			}
		}
		return runs, nil
	case reflect.Array:
		one, err := flatten(nil, t.Elem(), 0, path+"[i]")
		step, count := t.Elem().Size(), uintptr(t.Len())
		if len(one) == 1 && one[0].end-one[0].start == step {
			one[0].end, count = t.Size(), min(count, 1)
		}
		for i := range count {
			for _, r := range one {
				runs = extend(runs, run{r.kind, offset + i*step + r.start, offset + i*step + r.end})
			}
		}
		return runs, err
	case reflect.Int:
		return extend(runs, run{reflect.Int64, offset, offset + t.Size()}), nil
	case reflect.Uint, reflect.Uintptr:
		return extend(runs, run{reflect.Uint64, offset, offset + t.Size()}), nil
	default:
		if kind > reflect.Complex128 {
			subject := "it"
			if path != t.String() {
				subject = fmt.Sprintf("%s is a %v, which", path, t)
			}
			return nil, fmt.Errorf("%s holds a pointer (keep numbers in one flat slice, or use SendObject, BcastObject or GatherObject)", subject)
		}
		return extend(runs, run{kind, offset, offset + t.Size()}), nil
	}
}

func extend(runs []run, r run) []run {
	if last := len(runs) - 1; last >= 0 && runs[last].kind == r.kind && runs[last].end == r.start {
		runs[last].end = r.end
		return runs
	}
	return append(runs, r)
}

// fingerprint hashes the shortest pattern whose repetition gives the layout, taken as a cycle.
func fingerprint(runs []run, size uintptr) Print {
	if len(runs) == 0 {
		return Raw.Print
	}
	first, last := runs[0], len(runs)-1
	if last == 0 && first.end-first.start == size {
		return Print(first.kind)
	}
	// Repetition joins a last run to a first of its kind, so count them as one here too.
	var lead uintptr
	if runs[last].kind == first.kind && runs[last].end == size && first.start == 0 {
		lead = first.end
		runs[last].end += lead
		runs = runs[1:]
	}
	type step struct {
		kind        reflect.Kind
		length, gap uintptr
	}
	steps := make([]step, len(runs))
	for i, r := range runs {
		next := runs[0].start + size
		if i+1 < len(runs) {
			next = runs[i+1].start
		}
		steps[i] = step{r.kind, r.end - r.start, next - r.end}
	}
	hash := fnv.New32a()
	fmt.Fprint(hash, lead, runs[0].start, steps[:period(steps)])
	return Print(hash.Sum32()) | composite
}

// period returns the length of the shortest prefix whose repetition is s.
func period[E comparable](s []E) int {
candidates:
	for n := 1; ; n++ {
		if len(s)%n != 0 {
			continue
		}
		for i := n; i < len(s); i++ {
			if s[i] != s[i-n] {
				continue candidates
			}
		}
		return n
	}
}
