package discovery

import (
	"crypto/tls"
	"encoding/binary"
	"io"
	"log"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

func TestTheControlChannelNeedsTheKeyAndTheClaim(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	n := Network{Interface: "lo", Link: transport.LinkUDP, Key: Key{1}}
	served := make(chan error)
	go func() { served <- n.Serve(t.Context(), log.New(io.Discard, "", 0)) }()
	t.Cleanup(func() { assert.NoError(t, <-served) })
	c, err := n.Survey()
	require.NoError(t, err)
	defer c.Close()
	_, err = c.dial(t.Context(), c.Agents()[0])
	assert.ErrorContains(t, err, "did not take the job", "before the claim")

	held, err := c.claim(maintenance.Demand{Architecture: Architecture}, 20*time.Second)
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
