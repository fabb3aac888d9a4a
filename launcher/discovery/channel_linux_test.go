package discovery

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"io"
	"log"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

const patience = 20 * time.Second

var loopback = Network{Interface: "lo", Link: transport.LinkUDP, Key: Key{1}}

func startAgent(t *testing.T) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var served sync.WaitGroup
	served.Go(func() { assert.NoError(t, loopback.Serve(ctx, log.New(io.Discard, "", 0))) })
	t.Cleanup(served.Wait)
	return func() {
		cancel()
		served.Wait()
	}
}

func TestAJobWithTooFewAgentsFindsOneThatMissedTheSurvey(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	runtime.GOMAXPROCS(2) // the cores that an agent offers
	stop := startAgent(t)
	c, err := loopback.survey(maintenance.Demand{Architecture: architecture}, patience)
	require.NoError(t, err)
	defer c.close()
	c.reach(maintenance.Released, c.state.host.Release, patience) // it asks no more
	stop()

	runtime.GOMAXPROCS(3)
	startAgent(t)
	c.seek(maintenance.Demand{Ranks: 3, Architecture: architecture}, patience)
	var cores []int
	for _, a := range c.agents() {
		cores = append(cores, a.Cores)
		assert.Zero(t, a.Owner)
	}
	assert.Contains(t, cores, 3)
}

func TestTheControlChannelNeedsTheKeyAndTheClaim(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	startAgent(t)
	c, err := loopback.survey(maintenance.Demand{Architecture: architecture}, patience)
	require.NoError(t, err)
	defer c.close()
	_, err = c.dial(t.Context(), c.agents()[0])
	assert.ErrorContains(t, err, "did not take the job", "before the claim")

	held, err := c.claim(maintenance.Demand{Architecture: architecture}, patience)
	require.NoError(t, err)
	wrong, err := Key{2}.tlsConfig()
	require.NoError(t, err)
	for _, certificates := range [][]tls.Certificate{nil, wrong.Certificates} {
		config := c.state.tls.Clone()
		config.Certificates = certificates
		conn, err := tls.Dial("tcp", held[0].Control.String(), config)
		require.NoError(t, err) // in TLS 1.3, the client is done before the server judges it
		_ = binary.Write(conn, binary.BigEndian, greeting{c.id, held[0].Serial})
		_, err = conn.Read(make([]byte, 1))
		assert.Error(t, err)
		conn.Close()
	}
	_, err = tls.Dial("tcp", held[0].Control.String(), wrong)
	assert.ErrorContains(t, err, "unknown authority")

	stream, err := c.dial(t.Context(), held[0])
	require.NoError(t, err)
	defer stream.Close()
	_, err = c.dial(t.Context(), held[0])
	assert.ErrorContains(t, err, "did not take the job", "a second job")
}
