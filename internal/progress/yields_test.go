package progress

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpinsBetweenCostlyYieldsDoubleUpToALimit(t *testing.T) {
	var y yields
	y.charge(timeSlice)
	assert.Zero(t, y.spare, "one long yield may be an accident")
	for want := 16; y.debt < maxDebt; want *= 2 {
		y.charge(timeSlice)
		assert.Equal(t, want, y.spare)
	}
	most := y.spare
	y.charge(timeSlice)
	for range most {
		assert.Positive(t, y.spare)
		y.spin()
	}
	assert.Zero(t, y.spare)
}

func TestARanksOwnWorkExcusesLongYields(t *testing.T) {
	var y yields
	for range 100 {
		y.charge(-4 * timeSlice)
		for range 4 {
			y.charge(timeSlice)
			assert.Zero(t, y.spare)
		}
	}
}
