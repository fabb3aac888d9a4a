package engine

import (
	"math/bits"

	"github.com/weftmpi/weft/internal/match"
)

// message has arrived before its receive.
type message struct {
	entry  match.Entry[message]
	header header
	from   *peer
	data   []byte // what has arrived so far
}

// poolBytes bounds the memory that is kept for future messages.
const poolBytes = 2 << 20

// messagePool keeps spare messages by the capacity of their data, which is a power of two.
type messagePool struct {
	classes [32][]*message
	bytes   int
}

func sizeClass(length int) int { return bits.Len(uint(max(length, 16) - 1)) }

func (p *messagePool) get(length int) *message {
	class := sizeClass(length)
	if spare := p.classes[class]; len(spare) > 0 {
		m := spare[len(spare)-1]
		p.classes[class] = spare[:len(spare)-1]
		p.bytes -= cap(m.data) + messageCost
		return m
	}
	m := &message{data: make([]byte, 0, 1<<class)}
	m.entry.Value = m
	return m
}

func (p *messagePool) put(m *message) {
	if cost := cap(m.data) + messageCost; p.bytes+cost <= poolBytes {
		class := sizeClass(cap(m.data))
		p.classes[class] = append(p.classes[class], m)
		p.bytes += cost
	}
}

func (e *Engine) store(p *peer, h *header, data []byte) *message {
	length := 0
	if h.kind() != kindOffer {
		length = h.dataLength()
	}
	m := e.messages.get(length)
	m.header, m.from, m.entry.Key, m.data = *h, p, h.matchKey(), append(m.data[:0], data...)
	if len(data) < length {
		p.missing, p.stored = length-len(data), m
	}
	return m
}
