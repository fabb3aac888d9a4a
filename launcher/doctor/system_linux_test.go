package doctor

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestYamaIsLoosenedOnlyAsFarAsNeeded(t *testing.T) {
	assert.Empty(t, yamaAdvice(1, false))
	assert.Empty(t, yamaAdvice(2, true))
	assert.Contains(t, yamaAdvice(2, false), "ptrace_scope=1")
	assert.Contains(t, yamaAdvice(3, true), "reboot")
}
