package maintenance

import (
	"cmp"
	"slices"
	"time"
)

const (
	// roundTime is between the rounds of requests. Each repeats whatever has not had its effect.
	roundTime = 12 * time.Millisecond
	renewTime = 250 * time.Millisecond
	// A survey ends after this many rounds without news, and takes longer to conclude that nobody is there.
	quietRounds = 20
	emptyRounds = 100
	// releaseRounds is when a host gives up, and leaves the rest to the leases.
	releaseRounds = 40
	// forgetTime is the silence after which an element is no longer counted on.
	forgetTime = 2 * time.Second
)

// Phase is how far a [Host] has got.
type Phase uint8

// The phases, in order.
const (
	Surveying Phase = iota
	Surveyed
	Claiming
	Numbering
	Holding
	Releasing
	Released
)

// Host finds, claims, numbers, holds and releases elements. It is told the replies and the time, and
// asked what to send. It acts on the state that replies show and never on their arrival, so any may be
// lost, repeated or late.
type Host struct {
	id     HostID
	phase  Phase
	demand Demand
	known  map[Serial]*record
	chosen []Found // element i is to have ID i+1

	rounds int // of this phase; in a survey, since the last news
	due    Time
	sent   Time // of the last request
}

type record struct {
	Reply        // the latest
	claimed Time // when a claim was last sent to it
}

// NewHost starts a survey. The ID is not zero, and no other host has had it.
func NewHost(id HostID) *Host { return &Host{id: id, known: map[Serial]*record{}} }

// Phase returns how far the host has got.
func (h *Host) Phase() Phase { return h.phase }

// Acquire has a host that has [Surveyed] go on to [Holding], once the demand can be met.
func (h *Host) Acquire(d Demand) {
	h.demand = d
	h.enter(Claiming)
}

// Release has the host go on to [Released].
func (h *Host) Release() {
	h.chosen = nil
	h.enter(Releasing)
}

func (h *Host) enter(p Phase) { h.phase, h.rounds, h.due = p, 0, 0 }

// Found returns the elements that have answered lately, ordered by name, with node2 before node10.
func (h *Host) Found() []Found {
	var found []Found
	for serial, r := range h.known {
		if h.sent-r.Sent < forgetTime {
			found = append(found, Found{serial, r.Space})
		}
	}
	slices.SortFunc(found, func(a, b Found) int {
		return cmp.Or(len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name), a.Control.Compare(b.Control), cmp.Compare(a.Serial, b.Serial))
	})
	return found
}

// Held returns the elements of a host that is [Holding], in the order of their IDs, which start at 1.
func (h *Host) Held() []Found {
	held := slices.Clone(h.chosen)
	for i := range held {
		held[i].Space = h.known[held[i].Serial].Space
	}
	return held
}

// Owns reports whether the host's lease on an element certainly runs. It is counted from the sending of
// a request, so it ends here no later than at the element.
func (h *Host) Owns(serial Serial, now Time) bool {
	r := h.known[serial]
	return r != nil && r.Space.Owner == h.id && now < r.Sent+r.Space.Lease
}

// Hear takes in a reply, and reports whether it is the latest that the element has made to this host.
func (h *Host) Hear(reply Reply) bool {
	r := h.known[reply.Serial]
	if reply.Host != h.id || r != nil && reply.Sent <= r.Sent {
		return false
	}
	if r == nil {
		r = &record{}
		if h.known[reply.Serial] = r; h.phase == Surveying {
			h.rounds = 0
		}
	}
	r.Reply = reply
	return true
}

// Deadline returns when Step is next due.
func (h *Host) Deadline() Time { return h.due }

// Step returns the requests to send now, in order.
func (h *Host) Step(now Time) (requests []Request) {
	if now < h.due {
		return nil
	}
	h.advance(now)
	if h.rounds, h.due = h.rounds+1, now+roundTime; h.phase == Holding {
		h.due = now + renewTime
	}
	send := func(serial Serial, stamp uint64, op Operation) {
		h.sent = max(now, h.sent+1)
		requests = append(requests, Request{Envelope{h.id, h.sent, serial, stamp}, op})
	}
	if h.phase == Surveying || h.phase == Claiming {
		send(Everyone, 0, Read(0, uint8(SpaceSize)))
	}
	wanted := make(map[Serial]bool, len(h.chosen))
	for i, f := range h.chosen {
		r := h.known[f.Serial]
		switch wanted[f.Serial] = true; h.phase {
		case Claiming:
			send(f.Serial, r.Stamp, Write(HostBaseDeviceID, uint64(h.id)))
			r.claimed = h.sent
		case Numbering:
			send(f.Serial, r.Stamp, Write(BaseDeviceID, uint64(i+1)))
		default:
			send(f.Serial, r.Stamp, Write(Lease, 0))
		}
	}
	for _, serial := range h.entangled(now) {
		if !wanted[serial] {
			send(serial, h.known[serial].Stamp, Write(HostBaseDeviceID, 0))
		}
	}
	return requests
}

// entangled returns the elements that this host may own. A claim is void once a later request is answered.
func (h *Host) entangled(now Time) (serials []Serial) {
	for serial, r := range h.known {
		if (r.Space.Owner == h.id || r.Sent < r.claimed) && now < max(r.Sent, r.claimed)+LeaseTime {
			serials = append(serials, serial)
		}
	}
	slices.Sort(serials)
	return serials
}

func (h *Host) advance(now Time) {
	owned := func() bool {
		return !slices.ContainsFunc(h.chosen, func(f Found) bool { return !h.Owns(f.Serial, now) })
	}
	switch h.phase {
	case Surveying:
		if h.rounds >= emptyRounds || h.rounds >= quietRounds && len(h.known) > 0 {
			h.enter(Surveyed)
		}
	case Claiming:
		var complete bool
		if h.chosen, complete = h.demand.Choose(h.id, h.Found()); complete && owned() {
			h.enter(Numbering)
		}
	case Numbering:
		if !owned() {
			h.enter(Claiming)
		} else if h.numbered() {
			h.enter(Holding)
		}
	case Releasing:
		if h.rounds >= releaseRounds || len(h.entangled(now)) == 0 {
			h.enter(Released)
		}
	}
}

func (h *Host) numbered() bool {
	for i, f := range h.Held() {
		if f.ID != DeviceID(i+1) {
			return false
		}
	}
	return true
}
