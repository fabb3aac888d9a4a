package elbrus

import (
	"bytes"
	"math"
	"slices"
	"time"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// mailWindow is how many Messages an endpoint may have on their way into one mailbox. A full mailbox
// keeps those aside and withholds their statuses, which stops the sender.
const mailWindow = 16

// Letter is a Message that has arrived.
type Letter struct {
	From transport.Peer
	Data []byte
}

type letter struct {
	Letter
	tag fabric.Ticket
}

type destination struct {
	peer    transport.Peer
	mailbox Mailbox
}

// queue is the PIO block or the DMA ring. Its descriptors start in order.
type queue struct {
	waiting fifo.Queue[order]
	room    int
}

// card is a nic with the queues, mailboxes and registers that the native API shows.
type card struct {
	nic
	pio, ring  queue
	statuses   fifo.Queue[Status]
	mailboxes  [Mailboxes]fifo.Queue[letter] // those beyond MailboxDepth are kept aside
	unanswered map[destination]int
	gathered   [MaxMessage]byte

	system  []transport.Peer
	element *maintenance.Element
	born    time.Time
	timeout time.Duration
	retries int
}

// Poll also starts the descriptors that were held back.
func (c *card) Poll() bool {
	worked := c.nic.Poll()
	worked = c.drain(&c.pio) || worked
	return c.drain(&c.ring) || worked
}

// drain starts descriptors until one is held back, and reports whether it started any.
func (c *card) drain(q *queue) (started bool) {
	for ; q.waiting.Len() > 0; q.waiting.Drop() {
		o := q.waiting.At(0)
		if o.Exchange == Message && c.unanswered[destination{o.Peer, o.Mailbox}] >= mailWindow {
			break
		}
		c.start(o, q)
		started = true
	}
	return started
}

func (c *card) start(o *order, q *queue) {
	if slices.ContainsFunc(o.pieces, func(p piece) bool { return !c.intact(p) }) {
		q.room++
		c.statuses.Push(Status{Exchange: o.Exchange, Peer: o.Peer, Token: o.Token, Err: transport.ErrAccess})
		return
	}
	x := c.begin(o.Exchange, o.Peer, o.Token)
	switch x.queue = q; o.Exchange {
	case Maintenance:
		c.maintenance(x, o.Operation)
	case Message:
		data := c.gathered[:0]
		for _, p := range o.pieces {
			data = append(data, p.local...)
		}
		c.unanswered[destination{o.Peer, o.Mailbox}]++
		c.message(x, o.Mailbox, data)
	default:
		for _, p := range o.pieces {
			c.transfer(x, p)
		}
	}
}

func (c *card) ended(x *exchange) {
	x.queue.room++
	if x.Exchange == Message {
		c.unanswered[destination{x.Peer, x.mailbox}]--
	}
	c.statuses.Push(x.Status)
}

func (c *card) mail(from transport.Peer, p *packet, data []byte) {
	box := &c.mailboxes[p.mailbox]
	if p.kind != kindMessage || box.Len() >= MailboxDepth+mailWindow*len(c.partial) {
		return // no endpoint sends these
	}
	if box.Push(letter{Letter{from, bytes.Clone(data)}, p.tag}); box.Len() <= MailboxDepth {
		c.reply(from, p.tag, kindDone)
	}
}

// collect takes a letter from a mailbox that has one, and lets in the first that was kept aside.
func (c *card) collect(m Mailbox) Letter {
	box := &c.mailboxes[m]
	l := box.Pop()
	if box.Len() >= MailboxDepth {
		admitted := box.At(MailboxDepth - 1)
		c.reply(admitted.From, admitted.tag, kindDone)
		c.Flush(admitted.From)
	}
	return l.Letter
}

// lost has nothing to add: every exchange with the peer ends with the error.
func (*card) lost(transport.Peer, error) {}

func (c *card) maintain(from transport.Peer, op maintenance.Operation) maintenance.Answer {
	if !slices.Contains(c.system, from) {
		return maintenance.Answer{Refusal: maintenance.ErrNotSystem}
	}
	return c.element.Serve(HostID(from), op, time.Since(c.born))
}

// Load implements maintenance.Device.
func (c *card) Load(r maintenance.Register) (uint64, bool) {
	if r == maintenance.TimeoutValue {
		return uint64(c.timeout), true
	}
	return uint64(c.retries), r == maintenance.RetryCount
}

// The range of a fixed timeout.
const (
	minTimeout = 100 * time.Microsecond
	maxTimeout = time.Minute
)

// Store implements maintenance.Device.
func (c *card) Store(r maintenance.Register, value uint64) maintenance.Refusal {
	switch timeout := time.Duration(value); {
	case r != maintenance.TimeoutValue && r != maintenance.RetryCount:
		return maintenance.ErrRegister
	case r == maintenance.RetryCount && value <= math.MaxUint16:
		c.retries = int(value)
	case r == maintenance.TimeoutValue && (timeout == 0 || timeout >= minTimeout && timeout <= maxTimeout):
		c.timeout = timeout
	default:
		return maintenance.ErrValue
	}
	c.SetRetry(c.timeout, c.retries)
	return 0
}
