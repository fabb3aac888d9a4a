package launcher

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/weftmpi/weft/launcher/agent"
)

// spareBeats lets the ranks, which can say more, notice a silent host first.
const spareBeats = 2

// A watchedStream knows how long a read has been waiting. Time spent on the ranks' output does not count.
type watchedStream struct {
	io.ReadWriter
	reading atomic.Bool
	missed  atomic.Int64 // heartbeats
}

func (w *watchedStream) Read(buffer []byte) (int, error) {
	w.missed.Store(0)
	w.reading.Store(true)
	defer w.reading.Store(false)
	return w.ReadWriter.Read(buffer)
}

// watch fails a link whose agent has gone silent without closing the stream, as on a host that has died.
// It counts ticks, so that a gorun which was itself stopped blames nobody.
func (l *link) watch(w *watchedStream, patience time.Duration) {
	ticks := time.NewTicker(agent.HeartbeatTime)
	defer ticks.Stop()
	for !w.reading.Load() || w.missed.Add(1) <= int64(patience/agent.HeartbeatTime)+spareBeats {
		select {
		case <-ticks.C:
		case <-l.ctx.Done():
			return
		}
	}
	l.fail(fmt.Errorf("its agent does not answer within %v (--peer-timeout sets that)", patience))
}
