package ships

import (
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
)

// asNobody connects a socket from a thread of another user, which is what the listener then sees.
func asNobody(conn int, name []byte) error {
	const nobody, unchanged = 65534, ^uintptr(0)
	connected := make(chan error)
	go func() {
		runtime.LockOSThread() // the thread ends with the goroutine
		if _, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, unchanged, nobody, unchanged); errno != 0 {
			connected <- errno
			return
		}
		connected <- unix.Connect(conn, abstract(name))
	}()
	return <-connected
}

func TestAnotherUserGetsNoMemoryEvenWithTheKey(t *testing.T) {
	if os.Geteuid() != 0 {
		rig.Missing(t, "needs root, to become another user")
	}
	var ranks [2]*segmentHarbour
	for i := range ranks {
		h, err := newHarbour(transport.JobKey{1}, local(i), newGeometry(len(ranks)))
		require.NoError(t, err)
		defer h.close()
		ranks[i] = h.(*segmentHarbour)
	}
	addresses, served := [][]byte{ranks[0].address(), ranks[1].address()}, make(chan error)
	conn, err := boundSocket(unix.SOCK_SEQPACKET)
	require.NoError(t, err)
	defer unix.Close(conn)
	require.NoError(t, asNobody(conn, addresses[0][nameBytes:]))
	require.NoError(t, unix.Sendmsg(conn, ranks[1].ticket(1), nil, nil, 0))

	go func() { served <- ranks[0].join(addresses, time.Minute) }()
	require.NoError(t, awaitInput(conn, time.Now().Add(time.Minute)))
	// A socket that is closed with its input unread is reset, so an error is a refusal too.
	_, rights, _, _, _ := unix.Recvmsg(conn, make([]byte, 1), make([]byte, unix.CmsgSpace(4)), 0)
	require.Zero(t, rights)
	require.NoError(t, ranks[1].join(addresses, time.Minute))
	require.NoError(t, <-served)
}
