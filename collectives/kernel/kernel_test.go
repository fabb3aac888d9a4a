package kernel

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// operand returns random bits, half of them replaced by special values, at an odd address.
func operand[T any](random *rand.ChaCha8, n int, special []T) []T {
	s := make([]T, n+1)[1:]
	_, _ = random.Read(view[byte](s))
	for i := range s {
		if pick := random.Uint64() % uint64(2*len(special)); pick < uint64(len(special)) {
			s[i] = special[pick]
		}
	}
	return s
}

// agrees checks a kernel against a scalar operation, bit for bit. Where loose holds, both need only be NaN.
func agrees[T comparable](t *testing.T, name string, kernel func(dst, a, b []T), scalar func(a, b T) T, special []T, loose func(a, b T) bool) {
	t.Run(fmt.Sprint(name, "/", reflect.TypeFor[T]()), func(t *testing.T) {
		random := rand.NewChaCha8([32]byte{})
		for _, n := range []int{0, 1, 3, 15, 16, 17, 31, 32, 33, 63, 127, 128, 129, 161, 1000, 70_001} {
			a, b := operand(random, n, special), operand(random, n, special)
			apart, intoA, intoB := make([]T, n+32), slices.Clone(a), slices.Clone(b)
			kernel(apart[:n], a, b)
			kernel(intoA, intoA, b)
			kernel(intoB, a, intoB)
			require.Equal(t, make([]T, 32), apart[n:], "written beyond the end")
			want := make([]T, n)
			for i := range want {
				want[i] = scalar(a[i], b[i])
				if loose != nil && loose(a[i], b[i]) && isNaN(apart[i]) && isNaN(intoA[i]) && isNaN(intoB[i]) {
					want[i], intoA[i], intoB[i] = apart[i], apart[i], apart[i]
				}
			}
			for _, got := range [][]T{apart[:n], intoA, intoB} {
				require.True(t, bytes.Equal(view[byte](want), view[byte](got)), "%d elements", n)
			}
		}
	})
}

func isNaN[T comparable](x T) bool {
	y := x
	return x != y
}

func bothNaN[T comparable](a, b T) bool { return isNaN(a) && isNaN(b) }

func reals[T Real](t *testing.T, special ...T) {
	agrees(t, "Sum", Sum[T], func(a, b T) T { return a + b }, special, bothNaN)
	agrees(t, "Prod", Prod[T], func(a, b T) T { return a * b }, special, bothNaN)
	agrees(t, "Min", Min[T], func(a, b T) T { return min(a, b) }, special, nil)
	agrees(t, "Max", Max[T], func(a, b T) T { return max(a, b) }, special, nil)
}

func integers[T Integer](t *testing.T) {
	top := T(1) << (reflect.TypeFor[T]().Bits() - 1)
	special := []T{0, 1, ^T(0), top, top - 1}
	reals(t, special...)
	agrees(t, "And", And[T], func(a, b T) T { return a & b }, special, nil)
	agrees(t, "Or", Or[T], func(a, b T) T { return a | b }, special, nil)
	agrees(t, "Xor", Xor[T], func(a, b T) T { return a ^ b }, special, nil)
}

func floats[T ~float32 | ~float64](t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	reals(t, 0, T(math.Copysign(0, -1)), 1, -1, T(nan), T(-nan), T(inf), T(-inf), math.SmallestNonzeroFloat32)
}

type (
	celsius float64
	count   int32
	flag    bool
)

func TestReals(t *testing.T) {
	for _, test := range []func(*testing.T){
		integers[int], integers[int8], integers[int16], integers[int32], integers[int64], integers[count],
		integers[uint], integers[uint8], integers[uint16], integers[uint32], integers[uint64], integers[uintptr],
		floats[float32], floats[float64], floats[celsius],
	} {
		test(t)
	}
}

func complexes[T ~complex64 | ~complex128](t *testing.T) {
	agrees(t, "Sum", Sum[T], func(a, b T) T { return a + b }, []T{0, 1i, -1}, bothNaN)
	a, b := slices.Repeat([]T{1 + 2i}, 40), slices.Repeat([]T{3 - 5i}, 40)
	Prod(a, a, b)
	assert.Equal(t, slices.Repeat([]T{13 + 1i}, 40), a)
}

func TestComplex(t *testing.T) {
	complexes[complex64](t)
	complexes[complex128](t)

	// Fused, x·x - x·x would leave the rounding error of one product.
	z := []complex128{complex(0.1, 0.1)}
	Prod(z, z, z)
	assert.Zero(t, real(z[0]))
}

func TestBools(t *testing.T) {
	for _, n := range []int{1, 50} {
		row := func(truths ...flag) []flag { return slices.Repeat(truths, n) }
		a, b, dst := row(false, false, true, true), row(false, true, false, true), make([]flag, 4*n)
		And(dst, a, b)
		assert.Equal(t, row(false, false, false, true), dst)
		Or(dst, a, b)
		assert.Equal(t, row(false, true, true, true), dst)
		Xor(dst, a, b)
		assert.Equal(t, row(false, true, true, false), dst)
	}
}

func TestShortOperandPanics(t *testing.T) {
	long := make([]float64, 64)
	assert.Panics(t, func() { Sum(long, long[:32], long) })
	assert.Panics(t, func() { Sum(long, long, long[:32]) })
}

func TestOperandsStayOnTheStack(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		var x [100]celsius
		Sum(x[:], x[:], x[:])
	}))
}

func BenchmarkFloat64(b *testing.B) {
	for _, op := range []struct {
		name   string
		kernel func(dst, a, b []float64)
	}{{"Sum", Sum[float64]}, {"Max", Max[float64]}} {
		for _, n := range []int{1, 15, 16, 1 << 10, 1 << 17} {
			b.Run(fmt.Sprint(op.name, "/", n), func(b *testing.B) {
				x, y := make([]float64, n), make([]float64, n)
				b.SetBytes(int64(8 * n))
				for b.Loop() {
					op.kernel(x, x, y)
				}
			})
		}
	}
}
