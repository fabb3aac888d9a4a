package native

import (
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
)

const mailbox elbrus.Mailbox = 0

type elbrusEnd struct {
	*elbrus.Endpoint
	in                        []byte
	message, signal, put, get elbrus.Descriptor
	pending                   int // descriptors without a status
}

func openElbrus(p *pair) (End, error) {
	e, err := elbrus.Open(elbrus.Config{Config: p.config})
	if err != nil {
		return nil, err
	}
	own, others, err := p.share(e)
	whole := func(key transport.Key) []elbrus.Segment { return []elbrus.Segment{{Key: key, Length: len(p.out)}} }
	end := &elbrusEnd{
		Endpoint: e, in: p.in,
		message: elbrus.Descriptor{Exchange: elbrus.Message, Peer: p.other, Mailbox: mailbox, Local: whole(own.Out)},
		signal:  elbrus.Descriptor{Exchange: elbrus.Message, Peer: p.other, Mailbox: mailbox, Inline: []byte{0}},
		put:     elbrus.Descriptor{Exchange: elbrus.Put, Peer: p.other, Local: whole(own.Out), Remote: whole(others.In)},
		get:     elbrus.Descriptor{Exchange: elbrus.Get, Peer: p.other, Local: whole(own.In), Remote: whole(others.Out)},
	}
	if len(p.out) <= elbrus.MaxInline {
		end.message.Local, end.message.Inline = nil, p.out
		end.put.Local, end.put.Inline = nil, p.out
	}
	return end, err
}

func (e *elbrusEnd) Send() error   { return e.submit(&e.message) }
func (e *elbrusEnd) Signal() error { return e.submit(&e.signal) }
func (e *elbrusEnd) Put() error    { return e.drain(e.submit(&e.put)) }
func (e *elbrusEnd) Get() error    { return e.drain(e.submit(&e.get)) }

func (e *elbrusEnd) Receive() error {
	letter, err := e.Endpoint.Receive(forever, mailbox)
	copy(e.in, letter.Data)
	return e.drain(err)
}

func (e *elbrusEnd) Await() error {
	_, err := e.Endpoint.Receive(forever, mailbox)
	return e.drain(err)
}

func (e *elbrusEnd) submit(d *elbrus.Descriptor) error {
	if e.pending++; d.Inline != nil {
		return e.PIO(*d)
	}
	return e.DMA(*d)
}

// drain waits for every status, unless there has been an error.
func (e *elbrusEnd) drain(err error) error {
	for ; err == nil && e.pending > 0; e.pending-- {
		var status elbrus.Status
		if status, err = e.Wait(forever); err == nil {
			err = status.Err
		}
	}
	return err
}
