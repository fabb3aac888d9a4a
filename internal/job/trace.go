package job

import (
	"io"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/profile"
)

// CreateTrace opens the file for the job's timeline. Under gorun that is on gorun's host, wherever this
// rank runs, and gorun has created it.
func (j *Job) CreateTrace(path string) (io.WriteCloser, error) {
	if j.Supervised() {
		return traceWriter{j.control}, nil
	}
	return profile.CreateTimeline(path)
}

type traceWriter struct{ conn *control.Conn }

func (traceWriter) Close() error { return nil }

func (w traceWriter) Write(data []byte) (int, error) {
	if err := w.conn.Send(control.Message{Kind: control.Trace, Body: data}); err != nil {
		return 0, err
	}
	return len(data), nil
}
