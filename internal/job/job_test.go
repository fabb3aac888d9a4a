package job

import (
	"context"
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/pmi"
)

type indifferent struct{}

func (indifferent) Joined()     {}
func (indifferent) Finalized()  {}
func (indifferent) Aborted(int) {}

func TestAllgatherReturnsEveryCard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 2*directRanks).Draw(t, "size")
		pipelined := rapid.Bool().Draw(t, "pipelined")
		lengths := rapid.OneOf(rapid.IntRange(0, 3000), rapid.SampledFrom([]int{0, pieceSize / 4 * 3}))
		cards := make([][]byte, size)
		for rank := range cards {
			cards[rank] = make([]byte, lengths.Draw(t, "length"))
			for i := range cards[rank] {
				cards[rank][i] = byte(i*7 + rank)
			}
		}
		var server *pmi.Server
		server = pmi.NewServer(size, size, func(b pmi.Batch) { server.Release(b) })
		var wg sync.WaitGroup
		for rank := range size {
			fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
			require.NoError(t, err)
			near, far := os.NewFile(uintptr(fds[0]), "rank"), os.NewFile(uintptr(fds[1]), "server")
			wg.Go(func() {
				defer far.Close()
				assert.NoError(t, server.Serve(context.Background(), far, 0, indifferent{}))
			})
			wg.Go(func() {
				j := &Job{rank: rank, size: size, conn: near, pmi: pmi.NewClient(near, pipelined)}
				assert.NoError(t, j.pmi.Init())
				for range 2 {
					got, err := j.Allgather(cards[rank])
					assert.NoError(t, err)
					assert.Equal(t, cards, got)
				}
				assert.NoError(t, j.Barrier())
				assert.NoError(t, j.Finalize())
			})
		}
		wg.Wait()
	})
}

func TestNoLauncherMeansAJobOfOne(t *testing.T) {
	j, err := Join()
	require.NoError(t, err)
	cards, err := j.Allgather([]byte("me"))
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("me")}, cards)
	assert.Equal(t, 1, j.Size())
	assert.NoError(t, j.Barrier())
	assert.NoError(t, j.Finalize())
}

func TestAClosedDescriptorIsNamed(t *testing.T) {
	t.Setenv(pmi.FDVariable, "999")
	t.Setenv(pmi.RankVariable, "0")
	t.Setenv(pmi.SizeVariable, "2")
	_, err := Join()
	assert.ErrorContains(t, err, "PMI_FD=999")
}

func FuzzUnpack(f *testing.F) {
	f.Add(pack([][]byte{{1, 2}, {}, {3}}))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1})
	f.Fuzz(func(t *testing.T, packed []byte) {
		if cards, err := unpack(packed, 3); err == nil {
			again, err := unpack(pack(cards), 3)
			require.NoError(t, err)
			assert.Equal(t, cards, again)
		}
	})
}
