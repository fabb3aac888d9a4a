package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
)

const pieceSize = 256 << 10

// An event is a message for the supervisor, from an agent or on its behalf.
type event struct {
	control.Message
	link *link
}

// A link is the launcher's end of the stream to one agent.
type link struct {
	ctx        context.Context // ends with the job
	supervisor *supervisor
	host       Host
	done       bool // the supervisor's to use

	mu     sync.Mutex
	outbox []control.Message
	posted chan struct{}
}

func newLink(ctx context.Context, s *supervisor, host Host) *link {
	return &link{ctx: ctx, supervisor: s, host: host, posted: make(chan struct{}, 1)}
}

// post queues a message for the agent, or through it for a rank. It never waits, so that one slow host
// cannot hold up the others.
func (l *link) post(m control.Message) {
	l.mu.Lock()
	l.outbox = append(l.outbox, m)
	l.mu.Unlock()
	offer(l.posted, struct{}{})
}

func (l *link) tell(m control.Message) {
	select {
	case l.supervisor.events <- event{m, l}:
	case <-l.ctx.Done():
	}
}

func (l *link) fail(err error) {
	l.tell(control.Message{Kind: agent.Broken, Body: fmt.Appendf(nil, "host %s: %v", l.host.Name, err)})
}

// serve reaches the agent and talks to it until the job is over.
func (l *link) serve(dialCtx context.Context, spec agent.Spec) {
	stream, err := l.host.Dial(dialCtx)
	if err != nil {
		l.fail(err)
		return
	}
	defer stream.Close()
	watched := &watchedStream{ReadWriter: stream}
	if spec.Heartbeat {
		go l.watch(watched, l.supervisor.job.PeerTimeout)
	}
	conn := control.NewConn(watched)
	go l.transmit(conn, spec.Message())
	go func() { l.fail(l.receive(conn)) }()
	<-l.ctx.Done()
}

// transmit leaves it to receive to explain a broken stream.
func (l *link) transmit(conn *control.Conn, start control.Message) {
	for batch := []control.Message{start}; ; {
		for _, m := range batch {
			if err := conn.Send(m); errors.Is(err, control.ErrTooLong) {
				l.fail(err)
			}
		}
		select {
		case <-l.posted:
		case <-l.ctx.Done():
			return
		}
		l.mu.Lock()
		batch, l.outbox = l.outbox, nil
		l.mu.Unlock()
	}
}

// receive writes the ranks' output itself, so that a slow reader holds them back and not the supervisor.
func (l *link) receive(conn *control.Conn) error {
	s := l.supervisor
	for {
		m, err := conn.Receive()
		if err != nil {
			return err
		}
		if m.Rank < 0 || m.Rank >= len(s.hostOf) {
			return fmt.Errorf("its agent speaks of rank %d, which does not exist", m.Rank)
		}
		switch m.Kind {
		case agent.Stdout, agent.Stderr:
			if err := s.output.write(m); err != nil {
				return err
			}
		case control.Trace:
			if s.job.Trace == nil {
				return errors.New("a rank has a trace to write: ask for it with --trace, not with -x")
			}
			if _, err := s.job.Trace.Write(m.Body); err != nil {
				return err
			}
		case agent.Alive:
		case agent.StdinTaken:
			<-s.input
		case agent.Want:
			go func() {
				if err := l.ship(conn, m.Code); err != nil {
					l.fail(fmt.Errorf("shipping the program: %w", err))
				}
			}()
		case agent.Broken:
			return errors.New(string(m.Body))
		default:
			l.tell(m)
		}
	}
}

func (l *link) ship(conn *control.Conn, number int) error {
	files := agent.Files(l.supervisor.job.Apps)
	if number < 0 || number >= len(files) {
		return fmt.Errorf("there is no file number %d", number)
	}
	f, err := os.Open(files[number])
	if err != nil {
		return err
	}
	defer f.Close()
	buffer := make([]byte, pieceSize)
	for {
		n, err := f.Read(buffer)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if conn.Send(control.Message{Kind: agent.Piece, Body: buffer[:n]}) != nil || n == 0 {
			return nil
		}
	}
}
