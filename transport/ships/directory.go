package ships

import (
	"runtime"
	"time"

	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/transport"
)

// Register implements [transport.Transport]. The first regions get a descriptor in shared memory; any
// beyond those are reached through the ring.
func (t *Transport) Register(buf []byte, access transport.Access) transport.Key {
	key := t.regions.Register(buf, access)
	if d := t.own.descriptor(key); d != nil {
		d.address, d.length, d.access = addressOf(buf), uint64(len(buf)), uint64(access)
		d.block, d.within = t.blocks.holding(buf)
		d.key.Store(uint64(key))
		t.shown = max(t.shown, region.Slot(key)+1)
	}
	return key
}

// Deregister implements [transport.Transport].
func (t *Transport) Deregister(key transport.Key) {
	if d := t.own.descriptor(key); t.regions.Deregister(key) && d != nil {
		t.withdraw(d)
	}
}

// withdraw outwaits a neighbour that is in the middle of a piece, unless it has died there.
func (t *Transport) withdraw(d *descriptor) {
	d.key.Store(0)
	if d.users.Load() == 0 {
		return
	}
	for start := time.Now(); d.users.Load() != 0 && time.Since(start) < t.config.PeerTimeout; {
		runtime.Gosched()
	}
}

func (t *Transport) withdrawAll() {
	for slot := range t.shown {
		t.withdraw(&t.own.directory[slot])
	}
}

func (b *berth) descriptor(key transport.Key) *descriptor {
	if slot := region.Slot(key); slot > 0 && slot < directorySize {
		return &b.directory[slot]
	}
	return nil
}

// pin keeps the region registered until unpin, if it grants the transfer.
func (d *descriptor) pin(at transport.Remote, n int, way direction) bool {
	d.users.Add(1)
	if d.key.Load() == uint64(at.Key) && transport.Access(d.access)&way.needs() != 0 &&
		region.Within(at.Offset, uint64(n), d.length) {
		return true
	}
	d.unpin()
	return false
}

func (d *descriptor) unpin() { d.users.Add(-1) }

// needs is the right that a remote region must grant.
func (way direction) needs() transport.Access {
	if way == inward {
		return transport.Read
	}
	return transport.Write
}
