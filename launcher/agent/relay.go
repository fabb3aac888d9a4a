package agent

import (
	"context"
	"errors"
	"os"
	"syscall"

	"github.com/weftmpi/weft/internal/control"
)

const (
	// An output buffer starts small, since most ranks print little, and grows to a pipe's usual size.
	firstBuffer = 512
	fullBuffer  = 64 << 10
	// maxPipe is the most that an unprivileged process can make a pipe hold.
	maxPipe = 1 << 20
)

// relayOutput sends what the rank writes, until the pipe ends or, after its deadline, is empty.
func (r *rank) relayOutput(kind control.Kind, pipe *os.File) {
	buffer := make([]byte, firstBuffer)
	sent := false
	for late := 0; late <= maxPipe; {
		n, err := pipe.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			n = readWaiting(pipe, buffer)
			late += n
		}
		if n <= 0 {
			break
		}
		r.agent.send(control.Message{Kind: kind, Rank: r.Number, Body: buffer[:n]})
		sent = true
		if n == firstBuffer && len(buffer) == firstBuffer {
			buffer = make([]byte, fullBuffer)
		}
	}
	if sent {
		r.report(kind, 0, "")
	}
}

// readWaiting reads what a non-blocking pipe holds, whatever its deadline. An error reads as nothing.
func readWaiting(pipe *os.File, buffer []byte) (n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
	}
	return n
}

// feed passes the launcher's input to rank 0. If the rank stops reading, the launcher is not asked for more.
func (r *rank) feed() {
	defer r.stdin.Close()
	for data := range r.agent.stdin {
		if _, err := r.stdin.Write(data); err != nil || len(data) == 0 {
			return
		}
		r.report(StdinTaken, 0, "")
	}
}

// request queues a message of the launcher's for the rank.
func (r *rank) request(m control.Message) {
	select {
	case r.requests <- m:
	default:
	}
}

// relayControl passes messages between the rank's control socket and the launcher.
func (r *rank) relayControl(ctx context.Context) {
	conn := control.NewConn(r.control)
	go func() {
		for {
			select {
			case m := <-r.requests:
				_ = conn.Send(m) // a rank that has gone is reported by watch
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		m, err := conn.Receive()
		if err != nil || m.Kind >= control.FirstAgentKind {
			return
		}
		m.Rank = r.Number
		r.agent.send(m)
	}
}
