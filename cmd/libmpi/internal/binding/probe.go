package binding

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

func (c *comm) look(patience engine.Patience, source, tag int, result *status) bool {
	s, found, err := c.Probe(datatype.Raw, c.source(source), receiveTag(tag), patience)
	if must(err); found {
		result.fill(s, nil)
	}
	return found
}

func (c *comm) probe(source, tag int, result *status) { c.look(engine.Blocking, source, tag, result) }

func (c *comm) iprobe(source, tag int, flag integers, result *status) {
	flag.setFlag(c.look(engine.Immediate, source, tag, result))
}

// message is an MPI_Message.
type message struct {
	*engine.Claimed
	comm *comm
}

var messages = table[message]{kind: "message", class: MPI_ERR_REQUEST}

func (c *comm) claim(patience engine.Patience, source, tag int, h *handle, result *status) bool {
	claimed, s, err := c.Claim(datatype.Raw, c.source(source), receiveTag(tag), patience)
	if must(err); claimed == nil {
		return false
	}
	if result.fill(s, nil); source == MPI_PROC_NULL {
		*h = MPI_MESSAGE_NO_PROC
	} else {
		*h = messages.add(&message{claimed, c})
	}
	return true
}

func (c *comm) mprobe(source, tag int, h *handle, result *status) {
	c.claim(engine.Blocking, source, tag, h, result)
}

func (c *comm) improbe(source, tag int, flag integers, h *handle, result *status) {
	flag.setFlag(c.claim(engine.Immediate, source, tag, h, result))
}

func imrecv(at address, count int, t *dataType, h, result *handle) {
	if *h == MPI_MESSAGE_NO_PROC {
		world().irecv(at, count, t, MPI_PROC_NULL, MPI_ANY_TAG, result)
	} else {
		m, b := messages.get(*h), newBuffer(at, count, t)
		v := b.open(writing)
		*result = m.comm.track(m.Irecv(v.data, b.wire(), v.finisher()))
		messages.remove(*h)
	}
	*h = MPI_MESSAGE_NULL
}

func mrecv(at address, count int, t *dataType, h *handle, result *status) {
	var request handle
	imrecv(at, count, t, h, &request)
	wait(&request, result)
}
