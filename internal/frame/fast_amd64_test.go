package frame

import "testing"

func TestChecksumWithoutWideMultiplication(t *testing.T) {
	defer func(was bool) { wide = was }(wide)
	wide = false
	TestChecksumIsCRC32C(t)
}
