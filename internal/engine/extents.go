package engine

import (
	"encoding/binary"
	"iter"

	"github.com/weftmpi/weft/internal/region"
)

// Extents are runs of elements in a window: their offsets and lengths, all below End.
type Extents struct {
	All iter.Seq2[int, int]
	End int
}

// Transfer moves the bytes of buf to or from the extents, whose lengths must add up to as much.
func (w *Window) Transfer(way Way, buf []byte, rank int, at Extents, done Completion) (Request, error) {
	if recorder != nil {
		defer recorder.Record(begun(way.String(), len(buf), rank))
	}
	t, err := w.open(rank, 0, at.End)
	if t != nil && t.memory != nil {
		for offset, count := range at.All {
			n := count * w.typ.Size
			way.copy(buf[:n], t.memory[offset*w.typ.Size:])
			buf = buf[n:]
		}
		t = nil
	}
	return w.perform(t, err, done, func(whole *op) { t.transferExtents(whole, way, buf, at) })
}

// An extent in a message is its offset in 64 bits and its length in 16.
const (
	extentBytes = 10
	// shortExtent is the length below which a transfer of its own costs more than a copy.
	shortExtent = 2 << 10
)

// transferExtents gives each long extent a transfer, and packs runs of short ones into messages.
func (t *target) transferExtents(whole *op, way Way, buf []byte, at Extents) {
	room, size := whole.peer.fragment, t.window.typ.Size
	var batch []byte
	batched := 0 // bytes of buf
	send := func() {
		switch {
		case batch == nil:
		case way == Put:
			t.ask(t.part(whole, moving, nil), header{word: uint32(kindScatter)}, batch)
		default:
			t.ask(t.part(whole, moving, buf[:batched]), header{word: uint32(kindGather)}, batch)
		}
		batch, buf, batched = nil, buf[batched:], 0
	}
	for offset, count := range at.All {
		n := count * size
		if n >= min(shortExtent, room-extentBytes) || batched == 0 && n == len(buf) {
			send()
			t.transfer(whole, way, buf[:n], offset*size)
			buf = buf[n:]
			continue
		}
		if len(batch)+extentBytes+n > room || batched+n > room {
			send()
		}
		if batch == nil {
			batch = make([]byte, 0, min(room, 3*len(buf)))
		}
		batch = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint64(batch, uint64(offset*size)), uint16(n))
		if way == Put {
			batch = append(batch, buf[batched:batched+n]...)
		}
		batched += n
	}
	send()
}

// serveExtents writes or reads the extents that a message lists.
func (w *Window) serveExtents(list []byte, write bool) (read []byte, ok bool) {
	for len(list) >= extentBytes {
		offset, n := binary.LittleEndian.Uint64(list), int(binary.LittleEndian.Uint16(list[8:]))
		list = list[extentBytes:]
		if !region.Within(offset, uint64(n), uint64(len(w.local))) || write && n > len(list) || len(read) > maxCredit {
			return nil, false
		}
		if extent := w.local[offset:][:n]; write {
			list = list[copy(extent, list):]
		} else {
			read = append(read, extent...)
		}
	}
	return read, len(list) == 0
}
