package agent

import (
	"errors"
	"io"
	"syscall"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/program"
)

var errStopped = errors.New("the job was stopped before it started")

// fetch returns this host's path for one of the apps' Files, which it asks for if this host lacks it.
func (a *agent) fetch(number int, path string, digest program.Digest) (string, error) {
	if digest == "" {
		return path, nil
	}
	if found, ok := program.Find(path, digest); ok {
		return found, nil
	}
	a.send(control.Message{Kind: Want, Code: number})
	return program.Store(path, digest, &pieces{agent: a})
}

// pieces reads a program from the stream, and deals with what else may come before the ranks exist.
type pieces struct {
	agent *agent
	rest  []byte
}

func (p *pieces) Read(buffer []byte) (int, error) {
	for len(p.rest) == 0 {
		m, err := p.agent.conn.Receive()
		switch sig := syscall.Signal(m.Code); {
		case err != nil, m.Kind == Signal && sig != syscall.SIGUSR1 && sig != syscall.SIGUSR2:
			return 0, errStopped
		case m.Kind == Suspend || m.Kind == Resume:
			p.agent.suspend(m.Kind == Suspend)
		case m.Kind == Stdin:
			p.agent.stdin <- m.Body
		case m.Kind == Piece && len(m.Body) == 0:
			return 0, io.EOF
		case m.Kind == Piece:
			p.rest = m.Body
		}
	}
	n := copy(buffer, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}
