package control

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMessageSurvivesTheStream(t *testing.T) {
	conn := NewConn(new(bytes.Buffer))
	want := Message{Kind: Abort, Rank: 70000, Code: -1, Body: bytes.Repeat([]byte("why"), 1000)}
	require.NoError(t, conn.Send(want))
	got, err := conn.Receive()
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestALengthOverTheLimitIsRefused(t *testing.T) {
	_, err := NewConn(bytes.NewBuffer(bytes.Repeat([]byte{0xff}, headerSize))).Receive()
	assert.ErrorIs(t, err, ErrTooLong)
}

func FuzzReceive(f *testing.F) {
	f.Add([]byte{1, 0, 0, 0, 2, 0xff, 0xff, 0xff, 0xff, 0, 0, 0, 1, 'x'})
	f.Add([]byte("Welcome to this host\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		if m, err := NewConn(bytes.NewBuffer(stream)).Receive(); err == nil {
			var again bytes.Buffer
			require.NoError(t, NewConn(&again).Send(m))
			assert.True(t, bytes.HasPrefix(stream, again.Bytes()))
		}
	})
}
