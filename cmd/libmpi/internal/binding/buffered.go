package binding

import (
	"math"
	"slices"
	"sync"

	"github.com/weftmpi/weft/internal/engine"
)

// sendPool is a buffer that the program has attached for MPI_Bsend. It only sets the limit: the copies
// are made in Weft's own memory.
type sendPool struct {
	mu       sync.Mutex
	attached bool
	at       address
	size     int
	used     int
	pending  []bufferedSend
}

type bufferedSend struct {
	engine.Request
	bytes int
}

var processPool sendPool

func (p *sendPool) attach(at address, size int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.attached:
		fail(MPI_ERR_BUFFER, "a buffer is attached already")
	case at == MPI_BUFFER_AUTOMATIC:
		size = 0
	case nonNegative("the size", size) > 0 && at == 0:
		fail(MPI_ERR_BUFFER, "the buffer is null")
	}
	p.attached, p.at, p.size = true, at, size
}

func (p *sendPool) detach(at address, size integers) {
	p.flush()
	p.mu.Lock()
	defer p.mu.Unlock()
	*required[address](at) = p.at
	size.set(p.size)
	p.attached, p.at, p.size = false, 0, 0
}

func (p *sendPool) takePending() []bufferedSend {
	p.mu.Lock()
	defer p.mu.Unlock()
	pending := p.pending
	p.pending, p.used = nil, 0
	return pending
}

func await(sends []bufferedSend) error {
	for _, s := range sends {
		if _, err := s.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (p *sendPool) flush() { must(await(p.takePending())) }

func (p *sendPool) iflush(result *handle) {
	pending, all := p.takePending(), world()
	*result = all.track(all.Self().Go(func(*engine.Comm) error { return await(pending) }, nil))
}

// abandon leaves the messages to the engine, which serves the other ranks until all have finalized.
func (p *sendPool) abandon() {
	for _, s := range p.takePending() {
		s.Detach()
	}
}

// send reports whether a buffer is attached.
func (p *sendPool) send(c *comm, out transfer) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.attached {
		return false
	}
	room := p.size
	if p.at == MPI_BUFFER_AUTOMATIC {
		room = math.MaxInt
	}
	// Looking only when the list is full keeps a long run of sends linear.
	if out.bytes() > room-p.used || len(p.pending) == cap(p.pending) {
		p.pending = slices.DeleteFunc(p.pending, func(s bufferedSend) bool {
			complete, _, _ := s.Test() // the receiver is the one to learn of a failure
			p.used -= truth[int](complete) * s.bytes
			return complete
		})
		p.pending = slices.Grow(p.pending, len(p.pending))
	}
	if out.bytes() > room-p.used {
		fail(MPI_ERR_BUFFER, "a message of %d bytes does not fit the attached buffer, which has %d free", out.bytes(), room-p.used)
	}
	p.used += out.bytes()
	p.pending = append(p.pending, bufferedSend{c.sendCopy(out), out.bytes()})
	return true
}

func (c *comm) sendBuffered(out transfer) {
	if out.rank != engine.ProcNull && !c.pool.send(c, out) && !processPool.send(c, out) {
		fail(MPI_ERR_BUFFER, "no buffer is attached")
	}
}
