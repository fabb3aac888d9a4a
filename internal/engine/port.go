package engine

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/transport"
)

// checkMessage checks a message of the current call against the receive that it has matched.
func (c *communicator) checkMessage(h *header, length int) error {
	if theirs := (label{h.call, h.size, h.print}); !c.label.agrees(theirs) {
		return c.disagreement(int(h.source()), theirs)
	}
	if h.dataLength() != length {
		return &collectives.LengthError{Sender: int(h.source()), Receiver: c.rank(), Sent: h.dataLength(), Expected: length}
	}
	return nil
}

// sentCall is a collective call in which this rank has sent. Finalize compares stray messages with it.
type sentCall struct {
	context contextID
	tag     int32
	label   label
}

// port is a communicator as a [collectives.Port]. Its methods take the lock.
type port communicator

func (p *port) tag() int32 { return int32(p.sequence & MaxTag) }

func (p *port) Send(buf []byte, to int) {
	e := p.engine
	if p.portErr = e.lock(); p.portErr != nil {
		return
	}
	peer := p.view.link(to)
	e.afford(peer, len(buf))
	p.record.Bytes += len(buf)
	e.out = header{
		word: uint32(kindLabelled) | p.word, tag: p.tag(), context: p.context | 1,
		print: p.label.print, size: p.label.size, call: p.label.call,
	}
	e.lately[p.sequence%uint64(len(e.lately))] = sentCall{p.context | 1, p.tag(), p.label}
	if o := e.emit(p.view, peer, buf, transport.Now); o != nil {
		p.started = append(p.started, o)
	}
	e.unlock()
}

func (p *port) Recv(buf []byte, from int) {
	e := p.engine
	if p.portErr = e.lock(); p.portErr != nil {
		return
	}
	o := e.newOp(p.view, receiving, posted)
	o.buf, o.peer = buf, p.view.link(from)
	o.entry.Key = match.Key{Context: uint64(p.context | 1), Source: int32(from), Tag: p.tag()}
	e.post(o)
	p.started = append(p.started, o)
	e.unlock()
}

func (p *port) Wait() error {
	if len(p.started) == 0 {
		return p.portErr
	}
	e := p.engine
	if err := e.lock(); err != nil {
		return err
	}
	var first error
	// Receives come first: they are what shows a mismatch, after which a send may never be taken.
	for _, turn := range [...]role{receiving, sending} {
		for i, o := range p.started {
			if o == nil || o.role != turn {
				continue
			}
			if first != nil {
				e.withdraw(o, first)
			}
			if _, err := e.finish(o); first == nil {
				first = err
			}
			p.started[i] = nil
		}
	}
	p.started = p.started[:0]
	e.unlock()
	return first
}
