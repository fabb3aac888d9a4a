package link_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

func TestLentTrains(t *testing.T) {
	memory, err := unix.Mmap(-1, 0, 2<<16, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(memory)) })
	// A long train that starts late in a page does not fit a pipe, and has to be copied after all.
	for name, start := range map[string]int{"InPlace": 0, "Refused": 4000} {
		t.Run(name, func(t *testing.T) {
			a, b := loopbackUDP(t), loopbackUDP(t)
			lend, nowhere := a.(link.Lender).Lend, b.Info().Addr
			nowhere.Port = 0
			require.Error(t, lend(nowhere, memory[:40_000], 1000), "a failure, which must leave nothing behind")
			checkSending(t, a, b, func(to link.Addr, train []byte, size int) error {
				return lend(to, append(memory[start:start], train...), size)
			})
		})
	}
}
