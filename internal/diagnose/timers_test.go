package diagnose

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheTimersOfTheStandardLibraryAreNoDoubt(t *testing.T) { assert.Empty(t, timerCall()) }

func TestCallsAreDecodedInBothDirections(t *testing.T) {
	const pc = 0x10000
	for _, c := range []struct {
		architecture, code string
		target             uintptr
	}{
		{"amd64", "\xe8\x10\x00\x00\x00", pc + 0x15},
		{"amd64", "\xe8\xf0\xff\xff\xff", pc - 0xb},
		{"amd64", "\xe9\x10\x00\x00\x00", 0},
		{"arm64", "\x04\x00\x00\x94", pc + 16},
		{"arm64", "\xfc\xff\xff\x97", pc - 16},
		{"arm64", "\x04\x00\x00\x14", 0},
	} {
		assert.Equal(t, c.target, callDecoders[c.architecture](pc, []byte(c.code)), "%+v", c)
	}
}
