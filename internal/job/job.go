// Package job is a rank's side of start-up and shut-down: it joins the launcher's job through PMI-1.1,
// exchanges addresses, and ends the job. Every Weft program links it, so it imports only the standard
// library, x/sys and packages pmi, control and profile.
package job

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/pmi"
)

// abortPatience is how long an aborting rank waits for gorun to end it. While it lives, no other rank
// can mistake its end for the cause of the failure.
const abortPatience = 5 * time.Second

// A Job is this process's membership of a job. Every rank must call Allgather and Barrier in the same
// order, one call at a time.
type Job struct {
	rank, size int
	conn       io.Closer
	pmi        *pmi.Client   // nil without a launcher
	control    *control.Conn // nil unless the launcher is gorun
	rounds     int           // of Allgather, to keep their keys apart
	handlers   sync.Map      // control.Kind to Handler
	aborting   sync.Mutex
}

// A Handler answers a request from gorun. Its result goes back as a message of the same kind and code.
type Handler func(request control.Message) (reply []byte)

// Rank returns this process's number, from 0.
func (j *Job) Rank() int { return j.rank }

// Size returns the number of ranks.
func (j *Job) Size() int { return j.size }

// Barrier returns when every rank has called it. It sleeps meanwhile.
func (j *Job) Barrier() error {
	if j.size == 1 {
		return nil
	}
	return j.pmi.Fence()
}

// Finalize tells the launcher that this rank's exit is no failure. It waits for no other rank.
func (j *Job) Finalize() error {
	if j.pmi == nil {
		return nil
	}
	defer j.conn.Close()
	return j.pmi.Finalize()
}

// Abort ends the whole job with this rank as the culprit and code as the exit status, and has the
// reason printed. It never returns, and any goroutine may call it at any time.
func (j *Job) Abort(code int, reason string) {
	j.aborting.Lock() // never released: later callers wait here for the end
	status := control.ExitStatus(code)
	if j.control != nil && j.control.Send(control.Message{Kind: control.Abort, Code: status, Body: []byte(reason)}) == nil {
		time.Sleep(abortPatience)
		os.Exit(status)
	}
	if reason != "" {
		fmt.Fprintf(os.Stderr, "weft: rank %d: %s\n", j.rank, reason)
	}
	if j.pmi != nil {
		// Hydra drops the output that it has not read when the abort comes.
		for end := time.Now().Add(abortPatience); errorOutputPending() && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		_ = j.pmi.Abort(status) // a launcher that misses it still sees the exit
	}
	os.Exit(status)
}

// Supervised reports whether the launcher is gorun.
func (j *Job) Supervised() bool { return j.control != nil }

// Notify sends gorun a message without a body.
func (j *Job) Notify(kind control.Kind) {
	_ = j.control.Send(control.Message{Kind: kind}) // watch finds a broken socket
}

// Handle has h answer gorun's requests of one kind, one at a time. Requests with no handler get an
// empty reply. Other launchers make none.
func (j *Job) Handle(kind control.Kind, h Handler) { j.handlers.Store(kind, h) }

// watch answers gorun until it goes away, and then ends the process.
func (j *Job) watch() {
	for {
		request, err := j.control.Receive()
		if err != nil {
			os.Exit(1)
		}
		reply := control.Message{Kind: request.Kind, Code: request.Code}
		if h, ok := j.handlers.Load(request.Kind); ok {
			reply.Body = h.(Handler)(request)
		}
		_ = j.control.Send(reply) // the next Receive finds a broken socket
	}
}
