// Package nas holds what the NAS Parallel Benchmarks have in common: problem classes, verification
// and the random number generator.
package nas

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weftmpi/weft/examples/internal/example"
)

// ParseClass parses the command line, and returns the problem that its -class flag names.
// Like package flag, it ends the program if the command line is wrong.
func ParseClass[Problem any](classes map[string]Problem) Problem {
	problem := classes["S"]
	names := strings.Join(slices.Sorted(maps.Keys(classes)), ", ")
	flag.Func("class", "the problem's `size`: one of "+names+" (default S)", func(name string) error {
		var ok bool
		if problem, ok = classes[strings.ToUpper(name)]; !ok {
			return errors.New("the classes are " + names)
		}
		return nil
	})
	example.ParseFlags()
	return problem
}

// Verify returns an error unless got is within a relative tolerance of the published value.
func Verify(name string, got, published, tolerance float64) error {
	if math.Abs(got-published) <= tolerance*math.Abs(published) {
		return nil
	}
	return fmt.Errorf("verification failed: %s is %v, but the published value is %v", name, got, published)
}

// Random is the state of the generator x ← 5^13 x mod 2^46.
type Random uint64

const (
	multiplier = 1220703125
	modulus    = 1 << 46
)

// Next returns the next number, which lies between 0 and 1.
func (r *Random) Next() float64 {
	*r = *r * multiplier % modulus // overflow loses only bits that the modulus drops
	return float64(int64(*r)) / modulus
}

// Skip returns the state n numbers later, in logarithmic time, so that each rank can start at its own part.
func (r Random) Skip(n int) Random {
	for power := Random(multiplier); n > 0; n, power = n/2, power*power {
		if n%2 == 1 {
			r *= power
		}
	}
	return r % modulus
}
