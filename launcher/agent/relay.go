package agent

import (
	"context"
	"os"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/internal/child"
)

// relayOutput sends what the rank writes, and then that there is no more.
func (r *rank) relayOutput(kind control.Kind, pipe *os.File) {
	sent := false
	child.Drain(pipe, func(data []byte) {
		r.agent.send(control.Message{Kind: kind, Rank: r.Number, Body: data})
		sent = true
	})
	if sent {
		r.report(kind, 0, "")
	}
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
