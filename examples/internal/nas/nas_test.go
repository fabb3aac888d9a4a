package nas

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSkipEqualsSteps(t *testing.T) {
	const seed Random = 314159265
	stepped := seed
	for n := range 1000 {
		require.Equal(t, stepped, seed.Skip(n))
		stepped.Next()
	}
}

func TestVerify(t *testing.T) {
	assert.NoError(t, Verify("x", -100.5, -100, 0.01))
	assert.EqualError(t, Verify("x", 102, 100, 0.01), "verification failed: x is 102, but the published value is 100")
	assert.Error(t, Verify("x", math.NaN(), 100, 0.01))
}
