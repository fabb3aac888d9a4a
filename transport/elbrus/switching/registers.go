package switching

import "github.com/weftmpi/weft/transport/elbrus/maintenance"

// A Maintenance packet starts with a number that its answer repeats.
const numberLen = 4

func hostAt(a address) maintenance.HostID {
	return maintenance.HostID(a.at)<<32 | maintenance.HostID(a.endpoint)
}

// maintain serves a packet for the switch itself.
func (s *Switch) maintain(p packet) {
	body := p.payload()
	if p.class() != Maintenance || len(body) < numberLen || p.from().endpoint == 0 {
		return
	}
	if op, ok := maintenance.ParseOperation(body[numberLen:]); ok {
		answer := s.element.Serve(hostAt(p.from()), op, s.now).Append(body[:numberLen:numberLen])
		s.forward(appendPacket(nil, Maintenance, p.from(), p.to(), answer))
	}
}

// registers is the switch as a maintenance.Device.
type registers Switch

// cableOf returns the cable that a register of an array stands for, or nil.
func (s *registers) cableOf(r, array maintenance.Register) *cable {
	if r-array >= maintenance.Register(len(s.cables)) {
		return nil
	}
	return s.cables[r-array]
}

func (s *registers) Load(r maintenance.Register) (uint64, bool) {
	if c := s.cableOf(r, maintenance.Neighbour); c != nil {
		if !s.router.up(c.number) {
			return 0, true
		}
		return uint64(c.neighbour), true
	}
	if c := s.cableOf(r, maintenance.ChannelMap); c != nil {
		return uint64(c.slowed), true
	}
	to := ID(r - maintenance.RouteTable)
	return uint64(s.router.route(to) + 1), s.router.exists(to)
}

func (s *registers) Store(r maintenance.Register, value uint64) maintenance.Refusal {
	switch c, to := s.cableOf(r, maintenance.ChannelMap), ID(r-maintenance.RouteTable); {
	case c != nil && value < 1<<classes:
		c.slowed = uint8(value)
	case c == nil && (!s.router.exists(to) || to == s.id):
		return maintenance.ErrRegister
	case c == nil && value <= uint64(len(s.cables)):
		s.router.written[to] = portNumber(value) - 1
	default:
		return maintenance.ErrValue
	}
	return 0
}
