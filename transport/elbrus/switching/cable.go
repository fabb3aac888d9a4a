package switching

import (
	"errors"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/transport/link"
)

// The types of frame on a cable. Source and Dest are the sender's ID and port, and Ack is the highest
// counter that it has read there.
const (
	typePacket frame.Type = iota + 1
	typeCredit
	typeHello
)

const (
	helloTime = 150 * time.Millisecond
	// newsTime is the least between two hellos, so that changes of routes are told together.
	newsTime = 2 * time.Millisecond
	deadTime = 6 * helloTime

	// A hello is the neighbour that the sender hears and its port, the network's MTU, and the first of the
	// switches whose distances follow.
	helloPrefix = 7

	creditStep = 32
	maxPadding = 256
)

// window is how many frames may be unread by the neighbour when a packet of each channel leaves. It
// keeps the queue in the outlet, where the fast channel can pass it. The neighbour reads whether or not it
// can forward, so this never waits for a third switch. Hellos make up for lost credits.
var window = [channels]uint32{fast: 192, slow: 128}

// cable is a port that leads to another switch.
type cable struct {
	Port
	*outlet
	number  portNumber
	counter uint64 // of the last frame sent
	credit  uint32 // the last of them that the neighbour has read

	neighbour  ID // the first that was heard here
	farPort    uint32
	replay     frame.Replay
	read, told uint32
	heardAt    time.Duration
}

// receive reports whether anything came.
func (s *Switch) receive(c *cable) bool {
	frames := c.Link.Receive()
	for i := range frames {
		s.admit(c, &frames[i])
	}
	if c.read-c.told >= creditStep {
		s.signal(c, typeCredit, nil)
	}
	return len(frames) > 0
}

// admit changes nothing for a frame that is not new and from this cable's neighbour in this network.
func (s *Switch) admit(c *cable, f *link.Frame) {
	h := &s.header
	payload, err := s.sealer.Open(f.Data, h)
	if err != nil || ID(h.Source) == s.id {
		return
	}
	if c.neighbour == 0 && h.Type == typeHello {
		c.neighbour, c.farPort, c.Far = ID(h.Source), h.Dest, f.From
		s.router.changed = true
	}
	if ID(h.Source) != c.neighbour || h.Dest != c.farPort || !c.replay.Fresh(h.Counter) {
		return
	}
	c.heardAt = s.now
	latest := int32(uint32(h.Counter)-c.read) > 0
	if latest {
		c.read, c.credit = uint32(h.Counter), h.Ack
	}
	if h.Type == typeHello && latest {
		s.hear(c, payload)
	} else if h.Type == typePacket {
		for p, rest := cutPacket(payload); p != nil; p, rest = cutPacket(rest) {
			if p.hop() <= s.count { // or else it is going round in a circle
				s.forward(p)
			}
		}
	}
}

// hear takes in a hello. A link is up once each end hears the other.
func (s *Switch) hear(c *cable, hello []byte) {
	if len(hello) < helloPrefix || ID(be.Uint16(hello)) != s.id || portNumber(hello[2]) != c.number {
		s.takeDown(c)
		return
	}
	s.mtu = min(s.mtu, int(be.Uint16(hello[3:])))
	to := ID(be.Uint16(hello[5:]))
	for rest := hello[helloPrefix:]; len(rest) >= 2; rest = rest[2:] {
		s.router.learn(c.number, to, distance(be.Uint16(rest)))
		to++
	}
}

// greet sends the route table to a neighbour, in as many hellos as it takes.
func (s *Switch) greet(c *cable) {
	heard := c.neighbour
	if s.now-c.heardAt > deadTime {
		heard = 0
	}
	for to := ID(1); s.router.exists(to); {
		hello := append(be.AppendUint16(s.scratch[:0], uint16(heard)), byte(c.farPort))
		hello = be.AppendUint16(be.AppendUint16(hello, uint16(s.mtu)), uint16(to))
		for ; s.router.exists(to) && frame.Overhead+len(hello)+2 <= s.mtu; to++ {
			hello = be.AppendUint16(hello, uint16(s.router.advertised(c.number, to)))
		}
		s.signal(c, typeHello, hello)
	}
}

// takeDown routes round a cable, also the packets that were waiting for it.
func (s *Switch) takeDown(c *cable) {
	if !s.router.up(c.number) {
		return
	}
	s.router.forget(c.number)
	for p, via := c.front(); p != nil; p, via = c.front() {
		s.forward(p)
		c.drop(via)
	}
}

func (s *Switch) seal(c *cable, buf []byte, kind frame.Type, filled int, more []byte) int {
	c.counter++
	c.told = c.read
	s.header = frame.Header{Type: kind, Source: uint32(s.id), Dest: uint32(c.number), Counter: c.counter, Ack: c.read}
	return s.sealer.Seal(buf, &s.header, filled, more)
}

func (s *Switch) signal(c *cable, kind frame.Type, payload []byte) {
	size := s.seal(c, s.train, kind, 0, payload)
	s.emit(c, size, size)
}

// emit leaves a frame that the kernel refuses to be recovered as any lost one.
func (s *Switch) emit(c *cable, length, size int) {
	if err := c.Link.Send(c.Far, s.train[:length], size); errors.Is(err, syscall.ENETDOWN) || errors.Is(err, syscall.ENXIO) {
		s.takeDown(c)
	}
}

// next returns the packet that may leave now, or nil.
func (c *cable) next() (packet, channel) {
	p, via := c.front()
	if uint32(c.counter)-c.credit >= window[via] {
		return nil, via
	}
	return p, via
}

// transmit sends one train, and reports whether there was any. Short packets share frames, and a frame
// that stays far from full ends the train.
func (s *Switch) transmit(c *cable) bool {
	end := 0
	for i := range min(link.MaxTrainFrames, link.MaxTrainBytes/s.mtu) {
		buf := s.train[i*s.mtu:][:s.mtu]
		filled := c.fill(buf[frame.HeaderLen:][:s.mtu-frame.Overhead])
		if filled == 0 {
			break
		}
		length := s.seal(c, buf, typePacket, filled, nil)
		if end = i*s.mtu + length; s.mtu-length > maxPadding {
			break
		}
		clear(buf[length:])
	}
	if end > 0 {
		s.emit(c, end, s.mtu)
	}
	return end > 0
}

// fill moves packets to a frame's payload, and returns their length. One that fits no frame is dropped.
func (c *cable) fill(payload []byte) (filled int) {
	for p, via := c.next(); p != nil; p, via = c.next() {
		if filled+len(p) <= len(payload) {
			filled += copy(payload[filled:], p)
		} else if filled > 0 {
			break
		}
		c.drop(via)
	}
	return filled
}
