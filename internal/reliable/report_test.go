package reliable_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/reliable"
)

func FuzzReport(f *testing.F) {
	const sent = 10
	f.Add(int32(3), []byte{})
	f.Add(int32(0), []byte{0xF6, 0xFF, 0xFF})
	f.Add(int32(-5), []byte{0xFF, 0x01})
	f.Add(int32(sent+1), []byte{0x02})
	f.Add(int32(-1<<31), []byte{0x80})
	f.Fuzz(func(t *testing.T, ahead int32, report []byte) {
		s := reliable.NewSender(new(reliable.Policy), []reliable.Role{reliable.Bulk}, 100)
		for range sent {
			s.Take(0)
			s.Sent(0, 0)
		}
		s.Acknowledge(reliable.First+reliable.Seq(ahead), report, time.Microsecond)
		acknowledged := 0
		if 0 < ahead && ahead <= sent {
			acknowledged = int(ahead)
		}
		require.Equal(t, sent-acknowledged, s.Outstanding(), "only the number lets go of frames, never the map")
	})
}
