package fabric

import (
	"slices"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport/link"
)

// A span is one long frame that stands for a run of numbered ones. The link cuts it into datagrams,
// and only the first has a header. So it is sealed once, and its data goes from the caller's memory
// to the kernel. To lose a datagram is to lose the run, whose frames are then repeated one by one.

const (
	// minGathered is the length from which data is cheaper as a piece of its own than as a copy.
	minGathered = 2048
	// maxAssemblies is how many senders may have a span half delivered to one port.
	maxAssemblies = 32
)

// sendSpan sends some new frames as one.
func (n *Node) sendSpan(p *peer, lane, frames int) {
	way, h := &p.lanes[lane], n.header(p)
	seq, prompt := p.sender.TakeRun(lane, frames)
	h.Type, h.Seq = typeLoose|spanning, uint32(seq)
	// made has all of the span but its long data. What it has before from is among the pieces already.
	pieces, made, from := n.pieces[:0], n.train[:frame.HeaderLen+1], 0
	made[frame.HeaderLen] = byte(frames)
	for i, left := p.find(seq), frames; left > 0; i++ {
		c := p.outbox.At(i)
		first, count := seq, min(left, c.end.Minus(seq))
		if seq, left = seq+reliable.Seq(count), left-count; !c.loose(seq) {
			h.Type = typeOrdered | spanning
		}
		var data []byte
		if made, data = c.payload(made, first, seq); len(data) < minGathered || n.cfg.Encrypt {
			made = append(made, data...)
		} else {
			pieces, from = append(pieces, made[from:], data), len(made)
		}
	}
	if prompt {
		h.Type |= urgent
	}
	pieces = append(pieces, made[from:len(made)+frame.TagLen])
	n.number(p, &h, frames)
	n.counters.BytesSent += uint64(n.sealer.SealPieces(pieces, &h))
	_ = way.port.hauler.Haul(way.to, pieces, p.mtu) // a refusal is recovered as any loss
	clear(pieces)
}

// assembly is a span whose datagrams did not come together.
type assembly struct {
	from link.Addr
	buf  []byte
	left int // bytes; zero if the assembly is free
}

// unload admits the frames of a train. A datagram that does not begin like a frame continues a span.
// Nothing but the span's own check shows whether the right ones were joined.
func (n *Node) unload(port *port, t *link.Train) {
	for data := t.Data; len(data) > 0; {
		datagrams := 1
		switch length, ok := frame.Length(data, uint32(n.cfg.Self)); {
		case !ok:
			n.extend(port, t.From, data[:min(t.Size, len(data))])
		case length > len(data):
			port.assemble(t.From, data[:min(t.Size, len(data))], length)
		case n.admit(port, t.From, data[:length]):
			datagrams = (length + t.Size - 1) / t.Size
		}
		data = data[min(datagrams*t.Size, len(data)):]
	}
}

// assemble begins an assembly, in place of the sender's last one, a free one or else the oldest.
func (port *port) assemble(from link.Addr, start []byte, length int) {
	i := slices.IndexFunc(port.assemblies, func(a assembly) bool { return a.from == from })
	if i < 0 {
		i = slices.IndexFunc(port.assemblies, func(a assembly) bool { return a.left == 0 })
	}
	var buf []byte
	if i >= 0 || len(port.assemblies) == maxAssemblies {
		i = max(i, 0)
		buf = port.assemblies[i].buf[:0]
		port.assemblies = slices.Delete(port.assemblies, i, i+1)
	}
	port.assemblies = append(port.assemblies, assembly{from, append(buf, start...), length - len(start)})
}

func (n *Node) extend(port *port, from link.Addr, datagram []byte) {
	for i := range port.assemblies {
		if a := &port.assemblies[i]; a.left > 0 && a.from == from {
			datagram = datagram[:min(len(datagram), a.left)]
			if a.buf, a.left = append(a.buf, datagram...), a.left-len(datagram); a.left == 0 {
				n.admit(port, from, a.buf)
			}
			return
		}
	}
	n.counters.Rejected++
}
