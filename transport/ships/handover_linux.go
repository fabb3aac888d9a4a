package ships

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// The first rank of a host hands the segment to the others over an abstract Unix socket. Anybody can
// connect to one, so each side checks the other's user, and the caller proves that it has the job's key.

// nameBytes is the length of the abstract names that the kernel picks; see "Autobind feature" in unix(7).
const nameBytes = 5

func boundSocket(kind int) (int, error) {
	fd, err := unix.Socket(unix.AF_UNIX, kind|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return -1, fmt.Errorf("opening a Unix socket: %w", err)
	}
	if err := unix.Bind(fd, &unix.SockaddrUnix{}); err != nil {
		unix.Close(fd)
		return -1, fmt.Errorf("naming a Unix socket: %w", err)
	}
	return fd, nil
}

func socketName(fd int) []byte {
	address, _ := unix.Getsockname(fd) // cannot fail on a bound socket
	return []byte(address.(*unix.SockaddrUnix).Name[1:])
}

func abstract(name []byte) *unix.SockaddrUnix { return &unix.SockaddrUnix{Name: "@" + string(name)} }

func (h *segmentHarbour) ticket(rank local) []byte {
	number := binary.LittleEndian.AppendUint32(nil, uint32(rank))
	mac := hmac.New(sha256.New, h.key[:])
	mac.Write([]byte("weft ships segment"))
	mac.Write(number)
	return mac.Sum(number)
}

func (h *segmentHarbour) handOut(timeout time.Duration) error {
	h.berth(0).pid.Store(int64(os.Getpid()))
	missing := 0
	for _, name := range h.names[1:] {
		if len(name) > 0 {
			missing++
		}
	}
	for deadline := time.Now().Add(timeout); missing > 0; {
		if err := awaitInput(h.listener, deadline); err != nil {
			return fmt.Errorf("%d ranks of this host did not attach: %w", missing, err)
		}
		conn, _, err := unix.Accept4(h.listener, unix.SOCK_CLOEXEC)
		if err != nil {
			return fmt.Errorf("accepting a neighbour: %w", err)
		}
		if h.admit(conn, deadline) {
			missing--
		}
		unix.Close(conn)
	}
	return nil
}

func (h *segmentHarbour) admit(conn int, deadline time.Time) bool {
	pid, err := sameUser(conn)
	if err != nil || awaitInput(conn, deadline) != nil {
		return false
	}
	ticket := make([]byte, 4+sha256.Size)
	if _, err := unix.Read(conn, ticket); err != nil {
		return false
	}
	rank := local(binary.LittleEndian.Uint32(ticket))
	if int(rank) >= h.ranks || !hmac.Equal(ticket, h.ticket(rank)) {
		return false
	}
	h.berth(rank).pid.Store(int64(pid))
	return unix.Sendmsg(conn, []byte{1}, unix.UnixRights(h.file), nil, unix.MSG_NOSIGNAL) == nil
}

func (h *segmentHarbour) fetchSegment(name []byte, timeout time.Duration) (file int, err error) {
	conn, err := boundSocket(unix.SOCK_SEQPACKET)
	if err != nil {
		return -1, err
	}
	defer unix.Close(conn)
	if file, err = h.request(conn, name, time.Now().Add(timeout)); err != nil {
		return -1, fmt.Errorf("asking the first rank of this host for shared memory: %w", err)
	}
	return file, nil
}

func (h *segmentHarbour) request(conn int, name []byte, deadline time.Time) (int, error) {
	if err := unix.Connect(conn, abstract(name)); err != nil {
		return -1, err
	}
	if _, err := sameUser(conn); err != nil {
		return -1, err
	}
	if err := unix.Sendmsg(conn, h.ticket(h.self), nil, nil, unix.MSG_NOSIGNAL); err != nil {
		return -1, err
	}
	if err := awaitInput(conn, deadline); err != nil {
		return -1, err
	}
	rights := make([]byte, unix.CmsgSpace(4))
	_, n, _, _, err := unix.Recvmsg(conn, make([]byte, 1), rights, unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return -1, err
	}
	if messages, _ := unix.ParseSocketControlMessage(rights[:n]); len(messages) == 1 {
		if files, _ := unix.ParseUnixRights(&messages[0]); len(files) == 1 {
			return files[0], nil
		}
	}
	return -1, errors.New("it refused")
}

func sameUser(conn int) (pid int32, err error) {
	peer, err := unix.GetsockoptUcred(conn, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0, err
	}
	if int(peer.Uid) != os.Geteuid() {
		return 0, fmt.Errorf("it belongs to user %d", peer.Uid)
	}
	return peer.Pid, nil
}

func awaitInput(fd int, deadline time.Time) error {
	for time.Now().Before(deadline) {
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(min(time.Until(deadline), time.Hour).Milliseconds())+1)
		if n > 0 || err != nil && !errors.Is(err, unix.EINTR) {
			return err
		}
	}
	return os.ErrDeadlineExceeded
}
