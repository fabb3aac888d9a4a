package maintenance

import (
	"math"
	"time"
)

// LeaseTime is how long a claim outlasts its owner's last write. It lets a job survive an outage of
// five seconds, and frees the elements of a dead host within ten.
const LeaseTime = 8 * time.Second

// Device is the registers that an element has beyond its configuration space.
type Device interface {
	// Load returns false if there is no such register.
	Load(r Register) (uint64, bool)
	// Store returns zero if it took the value.
	Store(r Register, value uint64) Refusal
}

// Element serves the operations on one element, and decides who owns it.
type Element struct {
	space   Space
	static  bool
	expires Time
	device  Device
}

// NewElement returns a free element. If its space has an ID, that is static. The device may be nil.
func NewElement(space Space, device Device) *Element {
	return &Element{space: space, static: space.ID != 0, device: device}
}

// Space returns the configuration space as it is now.
func (e *Element) Space(now Time) Space {
	if now >= e.expires {
		e.Release(e.space.Owner)
	}
	space := e.space
	space.Lease = max(0, e.expires-now)
	return space
}

// Release ends a host's claim, if it has one.
func (e *Element) Release(host HostID) {
	if host != e.space.Owner {
		return
	}
	if e.space.Owner, e.expires = 0, 0; !e.static {
		e.space.ID = 0
	}
}

// Serve carries out an operation of a host.
func (e *Element) Serve(host HostID, op Operation, now Time) Answer {
	space := e.Space(now)
	if op.Count > 0 {
		return e.read(space.Words(), op)
	}
	claims := op.Register == HostBaseDeviceID && space.Owner == 0
	if host == 0 || host != space.Owner && !claims {
		return Answer{Refusal: ErrNotOwner}
	}
	refusal := e.write(host, op)
	if refusal == 0 && e.space.Owner == host {
		e.expires = now + LeaseTime
	}
	return Answer{Refusal: refusal}
}

func (e *Element) read(words [SpaceSize]uint64, op Operation) Answer {
	if op.Count > MaxCount {
		return Answer{Refusal: ErrRegister}
	}
	values := make([]uint64, op.Count)
	for i := range values {
		r := op.Register + Register(i)
		ok := r < Register(SpaceSize)
		if ok {
			values[i] = words[r]
		} else if e.device != nil {
			values[i], ok = e.device.Load(r)
		}
		if !ok {
			return Answer{Refusal: ErrRegister}
		}
	}
	return Answer{Values: values}
}

func (e *Element) write(host HostID, op Operation) Refusal {
	switch r := op.Register; {
	case r == HostBaseDeviceID && op.Value == 0:
		e.Release(host)
	case r == HostBaseDeviceID && op.Value == uint64(host):
		e.space.Owner = host
	case r == HostBaseDeviceID, r == BaseDeviceID && op.Value > math.MaxUint32:
		return ErrValue
	case r == BaseDeviceID && !e.static:
		e.space.ID = DeviceID(op.Value)
	case r == Lease:
	case r >= Register(SpaceSize) && e.device != nil:
		return e.device.Store(r, op.Value)
	default:
		return ErrRegister
	}
	return 0
}
