package startup

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// partner is a job whose other rank shows a fixed card.
type partner struct {
	Launcher
	card card
}

func (partner) Rank() int { return 0 }

func (p partner) Allgather(own []byte) ([][]byte, error) { return [][]byte{own, p.card.encode()}, nil }

func TestStrangeRanksAreRefusedByName(t *testing.T) {
	own := card{Version: 1, Key: make([]byte, len(transport.JobKey{}))}
	_, err := exchangeCards(partner{card: card{Version: 2}}, own)
	require.ErrorContains(t, err, "rank 0 speaks wire version 1 and rank 1 version 2")
	_, err = exchangeCards(partner{card: card{Version: 1, Settings: 5}}, own)
	require.ErrorContains(t, err, "ranks 0 and 1 differ in WEFT_TRANSPORT")
}

func TestSurvey(t *testing.T) {
	at := func(machine, network uint64, cores byte) card {
		return card{Place: place{machine, network, []byte{cores}}}
	}
	hosts, crowded := survey([]card{at(7, 1, 1), at(7, 2, 2), at(8, 1, 1), at(8, 1, 1)})
	require.Equal(t, []transport.Host{0, 1, 2, 2}, hosts)
	require.Equal(t, map[uint64]int{8: 2}, crowded)
}

func TestChoose(t *testing.T) {
	require.Equal(t, []string{"ships"}, choose(nil, []transport.Host{0, 0}))
	require.Equal(t, []string{"slurpoe"}, choose(nil, []transport.Host{0, 1}))
	require.Equal(t, []string{"ships", "slurpoe"}, choose(nil, []transport.Host{0, 0, 1}))
	require.Equal(t, []string{"ships"}, choose([]string{"ships"}, []transport.Host{0, 1}))
}

func FuzzCard(f *testing.F) {
	f.Add(card{1, 2, place{3, 4, []byte{5}}, []byte("key")}.encode())
	f.Add([]byte{1})
	f.Fuzz(func(t *testing.T, b []byte) {
		c := decode(b)
		require.Equal(t, c.encode(), decode(c.encode()).encode())
	})
}
