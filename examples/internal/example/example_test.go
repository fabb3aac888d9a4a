package example

import (
	"flag"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIntFlagKeepsItsLimits(t *testing.T) {
	defer func(flags *flag.FlagSet) { flag.CommandLine = flags }(flag.CommandLine)
	flag.CommandLine = flag.NewFlagSet("example", flag.ContinueOnError)
	size := 5
	IntFlag(&size, "size", 1, 9, "the size")
	for text, want := range map[string]int{"1": 1, "9": 9} {
		require.NoError(t, flag.Set("size", text))
		assert.Equal(t, want, size)
	}
	for _, text := range []string{"0", "10", "-3", "2.5", "", "many", "99999999999999999999"} {
		assert.EqualError(t, flag.Set("size", text), "want a whole number from 1 to 9", text)
	}
}

func TestHashSeesOrderAndTheLastBit(t *testing.T) {
	hash := Hash([]float64{1, 2})
	assert.NotEqual(t, hash, Hash([]float64{2, 1}))
	assert.NotEqual(t, hash, Hash([]float64{1, math.Nextafter(2, 3)}))
}
