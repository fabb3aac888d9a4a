package mpi

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/collectives/kernel"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Op is a reduction operation (MPI_Op). It sets dst[i] = a[i] op b[i], where a is from the lower ranks and
// dst may be a or b. It has to be associative, but need not be commutative.
//
// Every reduction follows one tree: split the ranks at the largest power of two below their number, and
// recurse. So its result depends only on the inputs and on the number of ranks, bit for bit.
//
// All ranks must give the same operation. Two that differ get [ErrMismatch] if each gives one of Sum, Prod,
// Min, Max, And, Or and Xor, named where its element type is a concrete one. Any other operation is taken to
// agree: MinLoc, MaxLoc, your own, and Sum[T] for a type parameter T, which Go compiles to a nameless
// function. To keep the check in generic code, take the Op as an argument.
type Op[T any] func(dst, a, b []T)

type (
	// Integer is the integer types.
	Integer = kernel.Integer
	// Real is the integer and floating-point types.
	Real = kernel.Real
	// Number is the integer, floating-point and complex types.
	Number = kernel.Number
	// Logical is the integer and boolean types.
	Logical = kernel.Logical
)

// Sum is the [Op] that adds (MPI_SUM).
func Sum[T Number](dst, a, b []T) { kernel.Sum(dst, a, b) }

// Prod is the [Op] that multiplies (MPI_PROD).
func Prod[T Number](dst, a, b []T) { kernel.Prod(dst, a, b) }

// Min is the [Op] of Go's min (MPI_MIN).
func Min[T Real](dst, a, b []T) { kernel.Min(dst, a, b) }

// Max is the [Op] of Go's max (MPI_MAX).
func Max[T Real](dst, a, b []T) { kernel.Max(dst, a, b) }

// And is the [Op] of & on integers and && on booleans (MPI_BAND, MPI_LAND).
func And[T Logical](dst, a, b []T) { kernel.And(dst, a, b) }

// Or is the [Op] of | on integers and || on booleans (MPI_BOR, MPI_LOR).
func Or[T Logical](dst, a, b []T) { kernel.Or(dst, a, b) }

// Xor is the [Op] of ^ on integers and != on booleans (MPI_BXOR, MPI_LXOR).
func Xor[T Logical](dst, a, b []T) { kernel.Xor(dst, a, b) }

// Loc is a value and where it was found, for [MinLoc] and [MaxLoc] (MPI_DOUBLE_INT and its kin).
type Loc[T Real] struct {
	Value T
	Index int
}

// MinLoc is the [Op] that keeps the least value, with the lowest index among equals (MPI_MINLOC).
// As with [Min], a NaN wins.
func MinLoc[T Real](dst, a, b []Loc[T]) {
	for i := range dst {
		dst[i] = pick(a[i], b[i], a[i].Value < b[i].Value, b[i].Value < a[i].Value)
	}
}

// MaxLoc is [MinLoc] for the greatest value (MPI_MAXLOC).
func MaxLoc[T Real](dst, a, b []Loc[T]) {
	for i := range dst {
		dst[i] = pick(a[i], b[i], a[i].Value > b[i].Value, b[i].Value > a[i].Value)
	}
}

func pick[T Real](a, b Loc[T], aWins, bWins bool) Loc[T] {
	if !aWins && !bWins {
		aWins, bWins = isNaN(a.Value), isNaN(b.Value)
	}
	if aWins == bWins && a.Index <= b.Index || aWins && !bWins {
		return a
	}
	return b
}

func isNaN[T Real](v T) bool { return v != v } //nolint:gocritic // only a NaN differs from itself

// Combine makes an [Op] of a function on single elements (MPI_Op_create).
func Combine[T any](f func(a, b T) T) Op[T] {
	return func(dst, a, b []T) {
		for i := range dst {
			dst[i] = f(a[i], b[i])
		}
	}
}

func reduction[T any](op Op[T]) (datatype.Type, collectives.Reduction) {
	t := datatype.Of[T]()
	if op == nil {
		return *t, collectives.Reduction{}
	}
	return engine.Reducing(t, identify(op)), collectives.Reduction{Reducer: engine.Reducer[T](op), ElementSize: t.Size}
}
