package diagnose

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzSnapshot(f *testing.F) {
	stray := Message{Text: "a message with tag 2", From: 1}
	for _, s := range []Snapshot{
		{},
		{Finalized: true, Quiet: time.Hour, Census: Census{Dormant: "goroutine 7 (sleep) at main.go:3"}},
		{Waits: []Wait{{Call: "Recv", Needs: []Need{{Peer: 0}}}}, Unmatched: []Message{stray}, Stored: 9, Quiet: time.Hour},
		{Waits: []Wait{{Call: "WaitAny", Needs: []Need{{Peer: AnyPeer}, {Peer: 1 << 40, Sending: true}}, Deadline: true}}},
	} {
		f.Add(s.Encode())
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		ranks := []Snapshot{Decode(0, encoded), Decode(1, encoded), Decode(2, nil)}
		require.Equal(t, Moving, Judge(ranks, time.Second), "a rank that has not answered may be at work")
		require.Contains(t, Report(ranks, len(ranks)), "  rank")
	})
}
