package elbrus

import (
	"cmp"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// exchange is a descriptor that the nic has started. It ends when all its requests are answered.
type exchange struct {
	Status
	mailbox Mailbox
	queue   *queue // that an endpoint took it from
	whole   *whole // that the adapter split it from
	pending int
}

// piece is a stretch that is contiguous at both ends.
type piece struct {
	local  []byte
	region transport.Key // that local lies in, or zero
	remote transport.Remote
}

// request is a packet that awaits a status.
type request struct {
	*exchange
	tag fabric.Ticket
	piece
}

// begin returns an exchange, to which the caller adds at least one request before the next Poll.
func (n *nic) begin(what Exchange, peer transport.Peer, token transport.Token) *exchange {
	x := n.spareExchanges.Get()
	x.Exchange, x.Peer, x.Token = what, peer, token
	return x
}

func (n *nic) ask(x *exchange, p piece) fabric.Ticket {
	r := n.spareRequests.Get()
	r.exchange, r.piece, r.tag = x, p, n.requests.Add(r)
	x.pending++
	n.Expect(x.Peer, 1)
	n.doomed = n.doomed || n.Err(x.Peer) != nil
	return r.tag
}

// transfer adds a piece to a Put or Get.
func (n *nic) transfer(x *exchange, p piece) {
	request := packet{kind: kindPut, tag: n.ask(x, p), at: p.remote}
	if x.Exchange == Put {
		n.Stream(x.Peer, request.encode(&n.head), p.local, p.region)
		return
	}
	request.kind, request.length = kindGet, uint32(len(p.local))
	n.send(x.Peer, request, nil)
}

func (n *nic) message(x *exchange, to Mailbox, data []byte) {
	x.mailbox = to
	n.send(x.Peer, packet{kind: kindMessage, mailbox: to, tag: n.ask(x, piece{})}, data)
}

// notify sends a Message to a mailbox that is emptied as it fills, and so needs no status of its own.
func (n *nic) notify(peer transport.Peer, to Mailbox, first, second []byte, urgency transport.Urgency) {
	n.head[0], n.head[1] = byte(kindNotice), byte(to)
	n.Send(peer, n.head[:tagAt], first, second, urgency)
}

func (n *nic) maintenance(x *exchange, op maintenance.Operation) {
	n.send(x.Peer, packet{kind: kindMaintenance, tag: n.ask(x, piece{})}, op.Append(nil))
}

// answered takes in a status, or a fragment of one.
func (n *nic) answered(from transport.Peer, p *packet, f *fabric.Fragment) {
	r := n.requests.Find(p.tag)
	if r == nil || r.Peer != from {
		return
	}
	err := transport.ErrAccess
	switch {
	case p.kind == kindDone && (r.Exchange == Put || r.Exchange == Message):
		err = nil
	case p.kind != kindData || f.Aborted:
	case r.Exchange == Maintenance:
		if data, whole := n.assemble(from, f); whole {
			if answer, ok := maintenance.ParseAnswer(data); ok {
				r.Values, err = answer.Values, answer.Err()
			}
		}
	case r.Exchange == Get && f.Total == uint64(len(r.local)) && n.intact(r.piece):
		copy(r.local[f.Offset:], f.Data)
		err = nil
	}
	if f.Last() {
		n.settle(r, err)
	}
}

// intact reports whether the local end of a piece may still be touched.
func (n *nic) intact(p piece) bool { return p.region == 0 || n.Registered(p.region) }

// settle ends a request, and with the last its exchange.
func (n *nic) settle(r *request, err error) {
	x := r.exchange
	n.requests.Remove(r.tag)
	*r = request{}
	n.spareRequests.Put(r)
	n.Expect(x.Peer, -1)
	x.Err = cmp.Or(x.Err, err)
	if x.pending--; x.pending == 0 {
		n.owner.ended(x)
		*x = exchange{}
		n.spareExchanges.Put(x)
	}
}

// failLost ends the requests that will never be answered.
func (n *nic) failLost() {
	n.doomed = false
	for r := range n.requests.All() {
		if err := n.Err(r.Peer); err != nil {
			n.settle(r, err)
		}
	}
}
