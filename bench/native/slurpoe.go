package native

import (
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/slurpoe"
)

// A slurpoeEnd's message is a Write that notifies.
type slurpoeEnd struct {
	*slurpoe.Endpoint
	write, read slurpoe.Transfer
	moving      int // its own transfers
	notices     int // that have come and are not yet taken
}

func openSlurpoe(p *pair) (End, error) {
	e, err := slurpoe.Open(p.config)
	if err != nil {
		return nil, err
	}
	own, others, err := p.share(e)
	transfer := func(local, remote transport.Key) slurpoe.Transfer {
		return slurpoe.Transfer{Peer: p.other, Local: transport.Remote{Key: local}, Remote: transport.Remote{Key: remote}, Length: len(p.out)}
	}
	return &slurpoeEnd{Endpoint: e, write: transfer(own.Out, others.In), read: transfer(own.In, others.Out)}, err
}

func (e *slurpoeEnd) Send() error    { return e.notify(e.write.Length) }
func (e *slurpoeEnd) Signal() error  { return e.notify(0) }
func (e *slurpoeEnd) Receive() error { return e.await(1) }
func (e *slurpoeEnd) Await() error   { return e.await(1) }
func (e *slurpoeEnd) Put() error     { return e.complete(e.Write(e.write)) }
func (e *slurpoeEnd) Get() error     { return e.complete(e.Read(e.read)) }

func (e *slurpoeEnd) notify(length int) error {
	t := e.write
	t.Length, t.Notify = length, true
	e.moving++
	return e.Write(t)
}

// complete waits for a transfer, unless starting it failed.
func (e *slurpoeEnd) complete(starting error) error {
	if starting != nil {
		return starting
	}
	e.moving++
	return e.await(0)
}

// await takes that many notices, and lets its own transfers end.
func (e *slurpoeEnd) await(notices int) error {
	for e.moving > 0 || e.notices < notices {
		switch c, err := e.Wait(forever); {
		case err != nil:
			return err
		case c.Err != nil:
			return c.Err
		case c.Event == slurpoe.Notified:
			e.notices++
		default:
			e.moving--
		}
	}
	e.notices -= notices
	return nil
}
