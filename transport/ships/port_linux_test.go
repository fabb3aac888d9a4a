package ships_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// connectPair stands for two processes, which would pass the key and the addresses over a pipe.
func connectPair() (writer, reader *ships.Port) {
	var key transport.JobKey
	rand.Read(key[:])
	writer, err := ships.Listen(0, 2, key)
	if err != nil {
		log.Fatal(err)
	}
	if reader, err = ships.Listen(1, 2, key); err != nil {
		log.Fatal(err)
	}
	addresses, connected := [][]byte{writer.Address(), reader.Address()}, make(chan error, 2)
	for _, p := range []*ships.Port{writer, reader} {
		go func() { connected <- p.Connect(addresses) }()
	}
	for range 2 {
		if err := <-connected; err != nil {
			log.Fatal(err)
		}
	}
	return writer, reader
}

func ExamplePort() {
	writer, reader := connectPair()
	defer writer.Close()
	defer reader.Close()

	// The Write only queues the buffer. The Read scatters the bytes.
	if _, err := writer.Write(1, []byte("memory to memory")); err != nil {
		log.Panic(err)
	}
	head, tail := make([]byte, 6), make([]byte, 64)
	n, err := reader.Read(0, head, tail)
	fmt.Printf("%q %q %v %v\n", head, tail[:n-len(head)], err, writer.Flush(1))
	// Output: "memory" " to memory" <nil> <nil>
}

func TestFullQueueBounces(t *testing.T) {
	writer, reader := connectPair()
	defer writer.Close()
	defer reader.Close()
	for range ships.QueueLength {
		n, err := writer.Write(1, []byte{1})
		require.NoError(t, err)
		require.Equal(t, 1, n)
	}
	long := bytes.Repeat([]byte{2}, 2*ships.BounceBytes)
	n, err := writer.Write(1, long)
	require.NoError(t, err)
	require.Equal(t, ships.BounceBytes, n)
	clear(long) // what was taken is a copy

	want := append(bytes.Repeat([]byte{1}, ships.QueueLength), bytes.Repeat([]byte{2}, n)...)
	require.Equal(t, want, readAll(t, reader, len(want), 1000))
	_, err = writer.Write(0, long)
	require.ErrorContains(t, err, "has no peer 0")
}

func readAll(t require.TestingT, p *ships.Port, total, piece int) (got []byte) {
	for len(got) < total {
		buf := make([]byte, 2*piece)
		n, err := p.Read(0, buf[:piece], buf[piece:])
		require.NoError(t, err)
		got = append(got, buf[:n]...)
	}
	return got
}

func TestStreamKeepsItsBytes(t *testing.T) {
	writer, reader := connectPair()
	defer writer.Close()
	defer reader.Close()
	rapid.Check(t, func(t *rapid.T) {
		want := make([]byte, rapid.IntRange(1, 200_000).Draw(t, "length"))
		rand.Read(want)
		cut, piece := rapid.IntRange(100, 100_000).Draw(t, "cut"), rapid.IntRange(100, 100_000).Draw(t, "piece")
		flushed := make(chan error)
		go func() {
			for rest := want; len(rest) > 0; {
				part := rest[:min(cut, len(rest))]
				n, _ := writer.Write(1, part[:len(part)/2], part[len(part)/2:]) // Flush would fail too
				rest = rest[n:]
			}
			flushed <- writer.Flush(1)
		}()
		require.True(t, bytes.Equal(want, readAll(t, reader, len(want), piece)))
		require.NoError(t, <-flushed)
	})
}

func TestWrongKeyGetsNoMemory(t *testing.T) {
	var ports []transport.Transport
	for _, c := range []transport.Config{{Self: 0}, {Self: 1, Key: transport.JobKey{1}}, {Self: 1}} {
		c.Hosts, c.PeerTimeout = make([]transport.Host, 2), time.Minute
		p, err := ships.Open(c)
		require.NoError(t, err)
		defer p.Close()
		ports = append(ports, p)
	}
	addresses, served := [][]byte{ports[0].Address(), ports[2].Address()}, make(chan error)
	go func() { served <- ports[0].Connect(addresses) }()
	require.ErrorContains(t, ports[1].Connect(addresses), "it refused")
	require.NoError(t, ports[2].Connect(addresses))
	require.NoError(t, <-served)
}
