package engine

import "github.com/weftmpi/weft/internal/datatype"

// Patience says whether a probe waits for a message.
type Patience bool

// The two kinds of probe.
const (
	Blocking  Patience = true
	Immediate Patience = false
)

// Probe describes the message that a receive with the same arguments would get.
func (c *Comm) Probe(t *datatype.Type, source, tag int, patience Patience) (status Status, found bool, err error) {
	status, _, found, err = c.probe(probing, t, source, tag, patience)
	return status, found, c.Fail(err)
}

// Claimed is a message that no receive but its own can get.
type Claimed struct {
	comm    *Comm
	message *message // nil if it is from ProcNull
	spent   bool
}

// Claim is Probe that also takes the message out of matching. It returns nil if there is none.
func (c *Comm) Claim(t *datatype.Type, source, tag int, patience Patience) (*Claimed, Status, error) {
	status, m, found, err := c.probe(claiming, t, source, tag, patience)
	if !found {
		return nil, status, c.Fail(err)
	}
	return &Claimed{comm: c, message: m}, status, c.Fail(err)
}

func (c *Comm) probe(r role, t *datatype.Type, source, tag int, patience Patience) (_ Status, claimed *message, found bool, _ error) {
	if recorder != nil {
		defer recorder.Record(begun("Probe", 0, source))
	}
	if err := c.begin(t, source, tag, true); err != nil {
		return nothing, nil, false, err
	}
	e := c.engine
	defer e.unlock()
	if source == ProcNull {
		return nothing, nil, true, nil
	}
	o := c.newReceive(r, t, source, tag)
	if e.post(o); o.state != done {
		if patience == Immediate {
			e.glance(o)
			if o.state != done {
				e.withdraw(o, nil)
			}
		} else if err := e.wait(o, c.ctx); err != nil {
			e.withdraw(o, err)
		}
	}
	claimed = o.claimed
	status, err := e.finish(o)
	return status, claimed, status.Source != Undefined, err
}

// Irecv starts to receive the message.
func (m *Claimed) Irecv(buf []byte, t *datatype.Type, f Finisher) Request {
	if m == nil {
		return (*Comm)(nil).Failed(Invalid("the message is nil"))
	}
	c := m.comm
	e := c.engine
	if err := e.lock(); err != nil {
		return c.settled(nothing, err, f)
	}
	spent := m.spent
	if m.spent = true; spent || m.message == nil {
		e.unlock()
		if spent {
			return c.settled(nothing, Invalid("the message has been received already"), f)
		}
		return c.settled(nothing, nil, f)
	}
	o := e.newOp(c, receiving, moving)
	o.buf, o.typ, o.entry.Key = buf, t, m.message.entry.Key
	delete(e.claimed, m.message)
	e.collect(o, m.message)
	return e.hand(o, f)
}
