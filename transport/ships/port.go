package ships

import (
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

const (
	// QueueLength is the number of buffers that a Port can have queued for one reader.
	QueueLength = 64
	// BounceBytes is how much more it takes for that reader, by copying.
	BounceBytes = 64 << 10
	// copiedBytes is the longest buffer that goes with its descriptor, since a copy costs less than a system call.
	copiedBytes = 16 << 10
)

// Port is one process's end of a byte stream to each of the others. Any goroutine may use it, but
// only one at a time may read from, and one write to, a given peer.
type Port struct {
	transport transport.Transport
	driver    *progress.Driver
	streams   []stream
	self      transport.Peer
	spare     []byte // for the next parcel
	out       notice // scratch: what is passed to a transport has to be on the heap
}

// stream is the state of both directions with one peer.
type stream struct {
	queued  fifo.Queue[transport.Key] // written, and not yet read
	bounced int                       // bytes, likewise

	arrived fifo.Queue[parcel]
	moving  int // transfers of the current Read
	err     error
}

// parcel is a descriptor or, if it has no key, a copy of the data.
type parcel struct {
	span
	data   []byte
	queued bool // it is a whole buffer of the writer's queue, and no part of the bounce buffer
}

// notice heads each message between ports.
type notice struct {
	span          // a descriptor, if the length is not zero; without a key, the data follows
	buffersRead   uint32
	bouncedIsRead uint32
}

// Listen opens port number self of size. All are on one host, and share a secret key.
func Listen(self transport.Peer, size int, key transport.JobKey) (*Port, error) {
	if self < 0 || int(self) >= size {
		return nil, fmt.Errorf("ships: there is no port %d among %d", self, size)
	}
	p := &Port{streams: make([]stream, size), self: self}
	var err error
	p.transport, err = Open(transport.Config{
		Self: self, Hosts: make([]transport.Host, size), Key: key, Handler: (*portHandler)(p), PeerTimeout: time.Minute,
	})
	if err != nil {
		return nil, fmt.Errorf("ships: %w", err)
	}
	return p, nil
}

// Address is what the other ports need in order to connect. It is no secret.
func (p *Port) Address() []byte { return p.transport.Address() }

// Connect takes the addresses of all ports, in order. Port 0 returns when all have called it.
func (p *Port) Connect(addresses [][]byte) (err error) {
	if len(addresses) != len(p.streams) {
		return fmt.Errorf("ships: %d addresses for %d ports", len(addresses), len(p.streams))
	}
	if err = p.transport.Connect(addresses); err == nil {
		p.driver, err = progress.Start(p.transport, progress.Alone)
	}
	if err != nil {
		return fmt.Errorf("ships: %w", err)
	}
	return nil
}

// Write queues the buffers for a peer, which need not be reading yet, and returns how many bytes it took.
// The data of long buffers moves straight from them, so they must stay unchanged until [Port.Flush] returns.
// When the queue is full, Write copies what fits into the bounce buffer instead. It waits only if it
// can take nothing.
func (p *Port) Write(to transport.Peer, buffers ...[]byte) (taken int, err error) {
	s, err := p.enter(to)
	if err != nil {
		return 0, err
	}
	defer p.driver.Unlock()
	p.await(func() bool { return s.queued.Len() < QueueLength || s.bounced < BounceBytes })
	room := p.transport.Limits().Message - headerRoom
	for _, buf := range buffers {
		if len(buf) > 0 && s.queued.Len() < QueueLength {
			n, copied := notice{span: span{length: uint64(len(buf))}}, buf
			if len(buf) > min(copiedBytes, room) {
				n.at.Key, copied = p.transport.Register(buf, transport.Read), nil
			}
			s.queued.Push(n.at.Key)
			p.send(to, n, copied)
			taken += len(buf)
			continue
		}
		for len(buf) > 0 {
			n := min(len(buf), BounceBytes-s.bounced, room)
			if n == 0 {
				return taken, nil
			}
			s.bounced += n
			p.send(to, notice{}, buf[:n])
			buf, taken = buf[n:], taken+n
		}
	}
	return taken, nil
}

// Flush waits until a peer has read all that was written to it.
func (p *Port) Flush(to transport.Peer) error {
	s, err := p.enter(to)
	if err != nil {
		return err
	}
	defer p.driver.Unlock()
	p.await(func() bool { return s.queued.Len() == 0 && s.bounced == 0 })
	return nil
}

// Read sleeps until a peer has written something, fills the buffers in order with as much as there is,
// and returns the count.
func (p *Port) Read(from transport.Peer, buffers ...[]byte) (count int, err error) {
	s, err := p.enter(from)
	if err != nil {
		return 0, err
	}
	defer p.driver.Unlock()
	var receipt notice
	for _, buf := range buffers {
		p.await(func() bool { return count > 0 || len(buf) == 0 || s.arrived.Len() > 0 })
		for len(buf) > 0 && s.arrived.Len() > 0 {
			next := s.arrived.At(0)
			n := int(min(uint64(len(buf)), next.length))
			if next.data != nil {
				copy(buf, next.data[next.at.Offset:])
			} else {
				s.moving++
				p.transport.Get(from, buf[:n], next.at, transport.Token(from))
			}
			if next.advance(n); !next.queued {
				receipt.bouncedIsRead += uint32(n)
			} else if next.length == 0 {
				receipt.buffersRead++
			}
			if next.length == 0 {
				p.spare = s.arrived.Pop().data
			}
			buf, count = buf[n:], count+n
		}
	}
	p.await(func() bool { return s.moving == 0 })
	if s.err != nil {
		return 0, fmt.Errorf("ships: port %d closed before its data was read: %w", from, s.err)
	}
	p.send(from, receipt, nil)
	return count, nil
}

// Close releases the port. Buffers that are still queued can no longer be read.
func (p *Port) Close() error {
	if p.driver != nil {
		p.driver.Stop()
		p.driver = nil
	}
	return p.transport.Close()
}

func (p *Port) enter(peer transport.Peer) (*stream, error) {
	switch {
	case p.driver == nil:
		return nil, fmt.Errorf("ships: port %d is not connected", p.self)
	case peer < 0 || int(peer) >= len(p.streams) || peer == p.self:
		return nil, fmt.Errorf("ships: port %d of %d has no peer %d", p.self, len(p.streams), peer)
	}
	p.driver.Lock()
	return &p.streams[peer], nil
}

func (p *Port) await(c progress.When) { p.driver.Wait(c) }

func (p *Port) send(to transport.Peer, n notice, data []byte) {
	if p.out = n; !p.transport.Send(to, bytesOf(&p.out), data, transport.Now) {
		p.sendLater(to, n, data)
	}
}

func (p *Port) sendLater(to transport.Peer, n notice, data []byte) {
	sent := false
	p.await(func() bool {
		sent = sent || p.transport.Send(to, bytesOf(&n), data, transport.Now)
		return sent
	})
}

type portHandler Port

func (h *portHandler) Receive(from transport.Peer, message []byte) {
	var n notice
	data, s := message[copy(bytesOf(&n), message):], &h.streams[from]
	s.bounced -= int(n.bouncedIsRead)
	for range n.buffersRead {
		if key := s.queued.Pop(); key != 0 {
			h.transport.Deregister(key) // this package's Transport allows that of a handler
		}
	}
	if n.at.Key != 0 {
		s.arrived.Push(parcel{span: n.span, queued: true})
	} else if len(data) > 0 {
		s.arrived.Push(parcel{span{length: uint64(len(data))}, append(h.spare[:0], data...), n.length > 0})
		h.spare = nil
	}
}

func (h *portHandler) Complete(token transport.Token, err error) {
	s := &h.streams[token]
	if s.moving--; err != nil {
		s.err = err
	}
}

// Lost is never called: shared memory does not fail.
func (*portHandler) Lost(transport.Peer, error) {}
