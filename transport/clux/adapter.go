package clux

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

func init() { transport.Register(protocol.Name, Over(fabric.System(0))) }

const eagerLimit = 256 << 10

// The adapter's channels.
const (
	mail      channel = iota // messages, to a receive from anyone
	requests                 // requests, likewise
	transfers                // the data of a Put, to the receive that its request has posted
)

// Over returns the transport that is registered as "clux", but on other links, such as those of a
// simulated network.
func Over(links link.Source) transport.Opener {
	return func(cfg transport.Config) (transport.Transport, error) {
		a := &adapter{handler: cfg.Handler}
		if err := a.open(cfg, links, a); err != nil {
			return nil, err
		}
		return a, nil
	}
}

// adapter makes one-sided transfers out of two-sided ones. For a Put it asks the target to post a
// receive on the region, and sends. For a Get it posts a receive, and asks the target to send.
type adapter struct {
	module
	handler transport.Handler
	spare   fabric.Spares[operation]
	inboxes fabric.Spares[operation] // receives from anyone, each with its buffer
	request [requestLen]byte
}

// request asks a target for its half of a transfer.
type request struct {
	at      transport.Remote
	length  uint64
	receive fabric.Ticket // of a Get; zero for a Put
}

const requestLen = 8 + 8 + 8 + 4

func (r request) appendTo(buf []byte) []byte {
	buf = binary.BigEndian.AppendUint64(buf, uint64(r.at.Key))
	buf = binary.BigEndian.AppendUint64(buf, r.at.Offset)
	buf = binary.BigEndian.AppendUint64(buf, r.length)
	return binary.BigEndian.AppendUint32(buf, uint32(r.receive))
}

func parseRequest(buf *[requestLen]byte) request {
	be := binary.BigEndian
	return request{
		at:     transport.Remote{Key: transport.Key(be.Uint64(buf[:])), Offset: be.Uint64(buf[8:])},
		length: be.Uint64(buf[16:]), receive: fabric.Ticket(be.Uint32(buf[24:])),
	}
}

func (a *adapter) Send(to transport.Peer, header, payload []byte, urgency transport.Urgency) bool {
	if !a.Room(to) {
		return false
	}
	a.sendShort(to, mail, header, payload, urgency)
	return true
}

func (a *adapter) Put(to transport.Peer, src []byte, dst transport.Remote, token transport.Token) {
	a.ask(to, request{at: dst, length: uint64(len(src))})
	a.send(a.transfer(to, src, token))
}

func (a *adapter) Get(from transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	a.ask(from, request{at: src, length: uint64(len(dst)), receive: a.reserve(a.transfer(from, dst, token))})
}

func (a *adapter) Limits() transport.Limits {
	return transport.Limits{Message: fabric.LongRecord, Eager: eagerLimit}
}

func (a *adapter) transfer(peer transport.Peer, buf []byte, token transport.Token) *operation {
	op := a.spare.Get()
	op.peer, op.channel, op.buf, op.token = peer, transfers, buf, token
	return op
}

func (a *adapter) ask(target transport.Peer, r request) {
	a.sendShort(target, requests, r.appendTo(a.request[:0]), nil, transport.Soon)
}

// serve does the target's half. The message of a Put follows its request at once, so it meets this receive.
func (a *adapter) serve(origin transport.Peer, r request) {
	if r.receive != 0 {
		if src, ok := a.Regions.Resolve(r.at, r.length, transport.Read); ok {
			a.sendInto(origin, r.receive, src, r.at.Key)
		} else {
			a.judge(origin, r.receive, refused)
		}
		return
	}
	dst, ok := a.Regions.Resolve(r.at, r.length, transport.Write)
	op := a.transfer(origin, dst, 0)
	if op.region, op.served = r.at.Key, true; !ok {
		op.verdict = refused
	}
	a.receive(op)
}

// vacant posts a receive from anyone. There are as many as there are peers whose messages arrive at once.
func (a *adapter) vacant(c channel) {
	if c == transfers {
		return
	}
	op := a.inboxes.Get()
	if op.buf == nil {
		op.buf = make([]byte, maxShort)
	}
	op.peer, op.channel, op.verdict, op.lost = anyPeer, c, confirmed, nil
	a.receive(op)
}

func (a *adapter) ended(op *operation) {
	if op.channel == transfers {
		if !op.served {
			a.handler.Complete(op.token, op.access())
		}
		*op = operation{}
		a.spare.Put(op)
		return
	}
	switch {
	case op.access() != nil:
	case op.channel == mail:
		a.handler.Receive(op.peer, op.buf[:op.length])
	case op.length == requestLen:
		a.serve(op.peer, parseRequest((*[requestLen]byte)(op.buf)))
	}
	a.inboxes.Put(op)
}

func (a *adapter) lost(peer transport.Peer, err error) { a.handler.Lost(peer, err) }

// access returns the error of a Put or Get.
func (op *operation) access() error {
	if op.lost == nil && op.verdict != confirmed {
		return transport.ErrAccess
	}
	return op.lost
}
