package elbrus

import (
	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// server is the nic as the fabric's handler.
type server nic

func (s *server) Deliver(from transport.Peer, f *fabric.Fragment) {
	n, p := (*nic)(s), &s.arrived
	if !p.parse(f.Head) {
		return
	}
	switch p.kind {
	case kindNotice, kindMessage:
		if data, whole := n.assemble(from, f); whole {
			n.owner.mail(from, p, data)
		}
	case kindPut:
		n.servePut(from, p, f)
	case kindGet:
		n.serveGet(from, p)
	case kindMaintenance:
		if data, whole := n.assemble(from, f); whole {
			n.serveMaintenance(from, p, data)
		}
	default:
		n.answered(from, p, f)
	}
}

func (s *server) Lost(peer transport.Peer, err error) {
	s.owner.lost(peer, err)
	(*nic)(s).failLost()
}

// assemble joins the fragments of a copied record, which come in order and with no other between them.
// What it returns is valid until it is next called.
func (n *nic) assemble(from transport.Peer, f *fabric.Fragment) (data []byte, whole bool) {
	if f.Total > MaxMessage || f.Aborted {
		return nil, false
	}
	if uint64(len(f.Data)) == f.Total {
		return f.Data, true
	}
	buf := n.partial[from]
	if buf == nil {
		buf = n.buffers.Get()
		n.partial[from] = buf
	}
	copy(buf[f.Offset:], f.Data)
	if !f.Last() {
		return nil, false
	}
	n.partial[from] = nil
	n.buffers.Put(buf)
	return buf[:f.Total], true
}

// servePut checks the whole piece with every fragment, so that a refused one changes nothing.
func (n *nic) servePut(from transport.Peer, p *packet, f *fabric.Fragment) {
	status := kindRefused
	if dst, ok := n.Regions.Resolve(p.at, f.Total, transport.Write); ok && !f.Aborted && f.Total <= MaxTransfer {
		copy(dst[f.Offset:], f.Data)
		status = kindDone
	}
	if f.Last() {
		n.reply(from, p.tag, status)
	}
}

func (n *nic) serveGet(from transport.Peer, p *packet) {
	if src, ok := n.Regions.Resolve(p.at, uint64(p.length), transport.Read); ok {
		n.Stream(from, (&packet{kind: kindData, tag: p.tag}).encode(&n.head), src, p.at.Key)
	} else {
		n.reply(from, p.tag, kindRefused)
	}
}

func (n *nic) serveMaintenance(from transport.Peer, p *packet, data []byte) {
	if op, ok := maintenance.ParseOperation(data); ok {
		n.send(from, packet{kind: kindData, tag: p.tag}, n.owner.maintain(from, op).Append(nil))
	} else {
		n.reply(from, p.tag, kindRefused)
	}
}

func (n *nic) reply(to transport.Peer, t fabric.Ticket, status kind) {
	n.send(to, packet{kind: status, tag: t}, nil)
}
