package datatype

import (
	"testing"

	"github.com/stretchr/testify/require"
)

type (
	pair struct {
		Value float64
		Index int32
	}
	sandwich struct {
		A int64
		B float64
		C int64
	}
	celsius float64
)

func TestPrintsFollowLayouts(t *testing.T) {
	// Types match within a class, and not between two.
	classes := [][]*Type{
		{Of[float64](), Of[[3]float64](), Of[celsius](), Of[struct{ X, Y [2]celsius }](), Of[[1 << 24]float64]()},
		{Of[int](), Of[int64]()},
		{Of[uint](), Of[uint64](), Of[uintptr]()},
		{Of[complex128]()},
		{Of[bool]()},
		{Of[pair](), Of[[5]pair](), Of[struct{ A, B pair }]()},
		{Of[sandwich](), Of[[3]sandwich]()},
		{Of[struct {
			Index int32
			Value float64
		}]()},
		{Of[struct {
			A, C int64
			B    float64
		}]()},
		{Of[struct {
			B    float64
			A, C int64
		}]()},
		{Encoded},
	}
	for i, class := range classes {
		for j, other := range classes {
			for _, b := range other {
				require.NoError(t, b.Err)
				require.Equal(t, i == j, class[0].Print.Matches(b.Print), "classes %d and %d", i, j)
				require.True(t, Of[byte]().Print.Matches(b.Print))
			}
		}
	}
}

func TestPointersAreRefusedByName(t *testing.T) {
	type particle struct {
		Mass  float64
		Links [2]struct{ To []int }
	}
	require.ErrorContains(t, Of[particle]().Err, "particle.Links[i].To is a []int")
	for _, err := range []error{Of[string]().Err, Of[any]().Err, Of[func()]().Err, Of[map[int]int]().Err, Of[[0]*int]().Err} {
		require.Error(t, err)
	}
}

func TestAmounts(t *testing.T) {
	for want, of := range map[string]*Type{
		"24 int8": Of[int8](), "12 uint16": Of[uint16](), "6 float32": Of[[2]float32](), "3 int64": Of[int](),
		"24 bytes": Raw, "24 bytes of complex128": Of[complex128](), "24 bytes of bool": Of[bool](), "24 bytes of object": Encoded,
	} {
		require.Equal(t, want, of.Print.Amount(24))
	}
	require.Contains(t, Of[sandwich]().Print.Amount(24), "24 bytes of struct")
}

func TestOverlap(t *testing.T) {
	b := make([]byte, 8)
	require.True(t, Overlap(b[:4], b[3:]))
	require.True(t, Overlap(b[3:], b[:4]))
	require.False(t, Overlap(b[:4], b[4:]))
	require.False(t, Overlap(b, b[2:2]))
}
