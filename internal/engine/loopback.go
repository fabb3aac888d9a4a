package engine

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/transport"
)

// loopback carries a rank's messages to itself, so that they need no path of their own in the engine.
// The engine never calls the methods of transport.Transport that it lacks.
type loopback struct {
	transport.Transport
	self    transport.Peer
	handler transport.Handler
	regions region.Table
	queue   []byte // messages, each after its length
	gets    []outcome
}

type outcome struct {
	token transport.Token
	err   error
}

func (l *loopback) Send(_ transport.Peer, header, payload []byte, _ transport.Urgency) bool {
	l.queue = binary.NativeEndian.AppendUint32(l.queue, uint32(len(header)+len(payload)))
	l.queue = append(append(l.queue, header...), payload...)
	return true
}

func (l *loopback) Register(buf []byte, access transport.Access) transport.Key {
	return l.regions.Register(buf, access)
}

func (l *loopback) Deregister(key transport.Key) { l.regions.Deregister(key) }

func (l *loopback) Get(_ transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	done := outcome{token: token}
	data, granted := l.regions.Resolve(src, uint64(len(dst)), transport.Read)
	if copy(dst, data); !granted {
		done.err = transport.ErrAccess
	}
	l.gets = append(l.gets, done)
}

func (l *loopback) Poll() bool {
	if l.idle() {
		return false
	}
	for rest := l.queue; len(rest) > 0; {
		end := 4 + binary.NativeEndian.Uint32(rest)
		l.handler.Receive(l.self, rest[4:end])
		rest = rest[end:]
	}
	for _, done := range l.gets {
		l.handler.Complete(done.token, done.err)
	}
	l.queue, l.gets = l.queue[:0], l.gets[:0]
	return true
}

func (l *loopback) idle() bool                { return len(l.queue)+len(l.gets) == 0 }
func (l *loopback) Arm(*transport.Sleep) bool { return l.idle() }
func (*loopback) Disarm()                     {}
func (*loopback) Backlog() transport.Backlog  { return transport.Drained }

func (*loopback) Limits() transport.Limits {
	return transport.Limits{Message: 64<<10 + dataHeader, Eager: 64 << 10}
}
