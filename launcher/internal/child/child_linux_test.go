package child

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}, Env: os.Environ(), Files: make([]*os.File, 3)}
}

func TestADeathShowsBeforeAndAfterItIsWaitedFor(t *testing.T) {
	p, err := Start(shell("exec sleep 600"))
	require.NoError(t, err)
	defer p.Close()
	assert.False(t, p.Dying())
	p.Signal(syscall.SIGKILL)
	assert.Eventually(t, p.Dying, time.Minute, time.Millisecond)
	assert.Equal(t, 137, p.Wait().Status())
	assert.True(t, p.Dying())
}

func TestAHelperIsExplainedHoweverLateItsEndIsSeen(t *testing.T) {
	h, err := StartHelper(shell("echo no route >&2; exit 3"))
	require.NoError(t, err)
	<-h.ended
	h.overdue = true
	assert.EqualError(t, h.Explain("it broke"), "it broke: it exited with status 3\n    no route")
}
