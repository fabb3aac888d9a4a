package transporttest

import (
	"bytes"
	"math"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// firstToken has high bits set, to show a transport that cuts tokens short.
const firstToken transport.Token = 0xfedc << 48

// direction is Put or Get.
type direction struct {
	call  func(transport.Transport, transport.Peer, []byte, transport.Remote, transport.Token)
	needs transport.Access
}

var (
	put = direction{transport.Transport.Put, transport.Write}
	get = direction{transport.Transport.Get, transport.Read}
)

func (d direction) start(origin, target *rank, local []byte, at transport.Remote) transport.Token {
	token := firstToken + origin.tokens
	origin.tokens++
	d.call(origin.Transport, target.self, local, at, token)
	return token
}

// outcome returns what local and region must hold after a transfer at offset.
func (d direction) outcome(local, region []byte, offset int) (wantLocal, wantRegion []byte) {
	wantLocal, wantRegion = bytes.Clone(local), bytes.Clone(region)
	if d.needs == transport.Write {
		copy(wantRegion[offset:], local)
	} else {
		copy(wantLocal, region[offset:])
	}
	return wantLocal, wantRegion
}

func (r *rank) isComplete(token transport.Token) bool {
	_, ok := r.completed[token]
	return ok
}

func (r *rank) await(token transport.Token) error {
	r.job.Helper()
	r.job.until("a transfer to complete", func() bool { return r.isComplete(token) })
	return r.completed[token]
}

func testKeys(j *job) {
	r, buf := j.ranks[0], noise(8)
	seen := map[transport.Key]bool{0: true}
	for i := range 1000 {
		key := r.Register(buf, transport.Read)
		require.False(j, seen[key], "key %#x is zero or was used before", key)
		seen[key] = true
		if i%10 != 0 {
			r.Deregister(key)
		}
	}
}

func (d direction) testSizes(j *job) {
	const margin = 13
	a, b := j.ranks[0], j.ranks[1]
	limit := a.Limits().Message
	for i, n := range []int{0, 1, 7, 8, 255, 1400, 1500, 4096, 9001, limit, limit + 1, 65_537, 1<<20 + 3} {
		offset := i % 3 * margin // at the start, in the middle, and up to the last byte
		local, region := noise(n), noise(n+2*margin)
		wantLocal, wantRegion := d.outcome(local, region, offset)
		key := b.Register(region, d.needs)
		require.NoError(j, a.await(d.start(a, b, local, transport.Remote{Key: key, Offset: uint64(offset)})), "%d bytes", n)
		require.True(j, bytes.Equal(wantLocal, local), "the origin's buffer after %d bytes", n)
		require.True(j, bytes.Equal(wantRegion, region), "the region after %d bytes", n)
		b.Deregister(key)
	}
}

// testOutstanding starts transfers in all directions, with messages among them, before it waits for any.
func testOutstanding(j *job) {
	const perPair = 200
	var checks []func()
	for origin, target := range j.pairs {
		var sent [][]byte
		for i := range perPair {
			d, n := [...]direction{put, get}[i%2], 1+i*i%700
			if i%99 == 0 {
				n += 20_000
			}
			local, region := noise(n), noise(n)
			want, _ := d.outcome(local, region, 0)
			token := d.start(origin, target, local, transport.Remote{Key: target.Register(region, d.needs)})
			checks = append(checks, func() {
				require.NoError(j, origin.await(token))
				require.True(j, bytes.Equal(want, local) && bytes.Equal(want, region),
					"transfer %d of rank %d with rank %d", i, origin.self, target.self)
			})
			if message := noise(16); i%10 == 0 && origin.Send(target.self, nil, message, transport.Now) {
				sent = append(sent, message)
			}
		}
		checks = append(checks, func() { target.expect(origin, sent...) })
	}
	for _, check := range checks {
		check()
	}
}

func (d direction) testRefused(j *job) {
	const size = 20_000
	a, b := j.ranks[0], j.ranks[1]
	memory := noise(3 * size)
	want, region := bytes.Clone(memory), memory[size:2*size]
	withdrawn := b.Register(region, d.needs)
	require.NoError(j, a.await(d.start(a, b, bytes.Clone(region[:8]), transport.Remote{Key: withdrawn})))
	b.Deregister(withdrawn)
	key := b.Register(region, d.needs)
	opposite := b.Register(region, (transport.Read|transport.Write)&^d.needs)

	for _, c := range []struct {
		name   string
		key    transport.Key
		offset uint64
		n      int
	}{
		{"zero key", 0, 0, 8},
		{"key with another high bit", key ^ 1<<62, 0, 8},
		{"inverted key", ^key, 0, 8},
		{"deregistered", withdrawn, 0, 8},
		{"wrong rights", opposite, 0, 8},
		{"last byte beyond the end", key, size - 7, 8},
		{"longer than the region", key, 0, size + 1},
		{"offset beyond the end", key, size + 1, 1},
		{"offset beyond 32 bits", key, 1 << 32, 8},
		{"negative as a signed offset", key, 1 << 63, 8},
		{"end overflows", key, math.MaxUint64 - 3, 8},
	} {
		err := a.await(d.start(a, b, noise(c.n), transport.Remote{Key: c.key, Offset: c.offset}))
		assert.ErrorIs(j, err, transport.ErrAccess, c.name)
		require.True(j, bytes.Equal(want, memory), "%s: the target's memory changed", c.name)
	}

	local := noise(size)
	require.NoError(j, a.await(d.start(a, b, local, transport.Remote{Key: key})), "a good transfer after refused ones")
	assert.True(j, bytes.Equal(local, region))
}

func testDeregisterDuringPut(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	for polls := range 3 {
		region := make([]byte, 200_000)
		key := b.Register(region, transport.Write)
		token := put.start(a, b, noise(len(region)), transport.Remote{Key: key})
		for range polls {
			j.pollAll()
		}
		b.Deregister(key)
		clear(region)
		if err := a.await(token); err != nil {
			assert.ErrorIs(j, err, transport.ErrAccess)
		}
		require.Equal(j, len(region), bytes.Count(region, []byte{0}), "the region was written after Deregister")
	}
}
