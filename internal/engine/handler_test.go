package engine

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

// void is a transport to a peer that takes every message and grants no transfer.
type void struct{ loopback }

func (*void) Reach(transport.Peer) error                                  { return nil }
func (*void) Send(transport.Peer, []byte, []byte, transport.Urgency) bool { return true }
func (*void) Close() error                                                { return nil }

// The tags of the victim's receives.
const (
	intoBuffer = iota
	intoSink
	unwanted
)

const part = 256 // bytes in each of the victim's buffers, and in the gaps between them

// victim is rank 0 of two, with one of each thing that a message can name.
type victim struct {
	*Engine
	memory   []byte
	window   contextID
	offer    ticket
	requests []Request
}

// modest is a sink that refuses what is longer than a part.
type modest struct{}

func (modest) Buffer(bytes int) []byte { return make([]byte, min(bytes, part)) }

func newVictim(t testing.TB, sink Sink) *victim {
	v := &victim{Engine: New(), memory: bytes.Repeat([]byte{0xEE}, 5*part)}
	world, err := v.Start(Config{
		Hosts: []transport.Host{0, 1}, Carriers: []Carrier{{"void", &void{loopback{self: 1, handler: v.Handler()}}}},
		Pace: progress.InProcess, PeerTimeout: time.Minute,
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, v.Close()) })
	c := world.Recoverable()
	w, err := c.Self().NewWindow(v.memory[part:2*part], datatype.Raw)
	require.NoError(t, err)
	v.requests = []Request{
		c.Irecv(v.memory[3*part:4*part], datatype.Raw, 1, intoBuffer, nil, nil),
		c.Irecv(nil, datatype.Raw, 1, intoSink, sink, nil),
		c.Isend(make([]byte, 128<<10), datatype.Raw, 1, 0, Standard, nil),
	}
	v.window, v.offer = w.comm.core.context, v.requests[2].op.ticket()
	return v
}

// hear hands over messages, each of which follows its length, and reports whether the peer is then lost.
func (v *victim) hear(stream []byte) (lost bool) {
	for len(stream) > 1 {
		n := min(max(int(stream[0]), 1), len(stream)-1)
		lost = v.receive(stream[1 : 1+n])
		stream = stream[1+n:]
	}
	return lost
}

func (v *victim) receive(message []byte) (lost bool) {
	v.driver.Lock()
	defer v.unlock()
	v.Handler().Receive(1, message)
	v.catchUp()
	return v.peer(1).lost != nil
}

func say(k kind, h header, data ...byte) []byte {
	h.word = uint32(k) | 1<<8
	return slices.Concat([]byte{byte(len(h.bytes()) + len(data))}, h.bytes(), data)
}

func extent(offset uint64, length uint16, data ...byte) []byte {
	return append(binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint64(nil, offset), length), data...)
}

func malformed() map[string][]byte {
	raw, some := datatype.Raw.Print, make([]byte, 8)
	return map[string][]byte{
		"no such kind":          {4, byte(kinds), 0, 0, 0},
		"a header cut short":    say(kindOffer, header{})[:20],
		"more data than stated": say(kindEager, header{print: raw, length: 4}, some...),
		"beyond all credit":     say(kindEager, header{print: raw, tag: unwanted, length: 1 << 30}),
		"a negative length":     say(kindOffer, header{print: raw, lengthHigh: 1 << 31, ticket: 1}),
		"a message within another": slices.Concat(
			say(kindEager, header{print: raw, length: 16}, some...),
			say(kindEager, header{print: raw, tag: unwanted, length: 200}, some...),
			say(kindMore, header{}, some...),
		),
	}
}

func TestAMalformedMessageLosesItsSender(t *testing.T) {
	for name, stream := range malformed() {
		t.Run(name, func(t *testing.T) { require.True(t, newVictim(t, modest{}).hear(stream)) })
	}
}

func TestAMessageLongerThanTheMemoryIsNotAllocated(t *testing.T) {
	v := newVictim(t, new(Allocation[byte]))
	v.hear(say(kindOffer, header{print: datatype.Raw.Print, tag: intoSink, lengthHigh: 1 << 28, ticket: 1}))
	_, err := v.requests[intoSink].Wait()
	require.ErrorIs(t, err, ErrTruncated)
}

func FuzzMessagesAndWindowRequests(f *testing.F) {
	for _, stream := range malformed() {
		f.Add(stream)
	}
	v, raw, some := newVictim(f, modest{}), datatype.Raw.Print, make([]byte, 8)
	request := header{context: v.window, ticket: 1}
	update := func(op AtomicOp, offset uint64, length uint32) header {
		return header{context: v.window, ticket: 1, tag: int32(op), print: raw, size: offset, length: length, call: 1}
	}
	for _, seed := range [][][]byte{
		{say(kindEager, header{print: raw, length: 8}, some...), say(kindCredit, header{tag: 1000})},
		{say(kindSynchronous, header{print: raw, tag: intoSink, length: 16, ticket: 1}, some...), say(kindMore, header{}, some...)},
		{say(kindEager, header{print: raw, length: part + 1}, some...), say(kindMore, header{}, make([]byte, 200)...)},
		{say(kindLabelled, header{context: worldContext | 1, call: NewCall(Bcast, 1), length: 8}, some...)},
		{say(kindOffer, header{print: raw, length: 100, ticket: 1, key: 1})},
		{say(kindOffer, header{print: raw, tag: unwanted, length: 100, ticket: 1}), say(kindRevoke, header{ticket: 1})},
		{say(kindTaken, header{context: contextID(v.offer)}), say(kindRevoked, header{context: contextID(v.offer)})},
		{say(kindWatch, header{}), say(kindFinalized, header{}), say(kindAnswer, header{context: contextID(v.offer)}, some...)},
		{say(kindLock, request), say(kindLock, update(AtomicOp(Exclusive), 0, 0)), say(kindUnlock, request)},
		{say(kindAtomic, update(Sum, part-8, 8), some...), say(kindAtomic, update(Sum, part-7, 8), some...)},
		{say(kindAtomic, update(CompareAndSwap, 0, 4), some...), say(kindAtomic, update(NoOp, ^uint64(3), 8))},
		{say(kindScatter, request, extent(part-8, 8, some...)...), say(kindScatter, request, extent(part-7, 8, some...)...)},
		{say(kindGather, request, slices.Concat(extent(0, part), extent(^uint64(0), 2))...)},
		{say(kindRetired, request), say(kindReleased, request), say(kindScatter, request, extent(0, 8, some...)...)},
	} {
		f.Add(slices.Concat(seed...))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		v := newVictim(t, modest{})
		v.hear(stream)
		for _, r := range v.requests {
			if complete, status, err := r.Test(); complete && err == nil {
				require.Less(t, uint(status.Count), uint(part+1))
			}
		}
		for gap := 0; gap < len(v.memory); gap += 2 * part {
			require.Equal(t, part, bytes.Count(v.memory[gap:][:part], []byte{0xEE}), "a byte outside the buffers was written")
		}
		v.Snapshot(diagnose.Glance) // which describes whatever has been stored
	})
}
