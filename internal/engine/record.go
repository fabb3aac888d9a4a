package engine

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"math"
	"time"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/profile"
	"github.com/weftmpi/weft/transport"
)

// recorder is nil unless Init has turned recording on, so a call pays one comparison for it.
var recorder *profile.Recorder

// Recording says where rank 0 writes, at Finalize, what all ranks have recorded. Either may be nil.
type Recording struct {
	Profile  io.Writer
	Timeline io.WriteCloser
}

// Record turns recording on for this process, before its first call. All ranks must agree on it.
func (e *Engine) Record(to Recording, timeline bool) {
	e.recording = &to
	recorder = profile.NewRecorder(len(e.Hosts), timeline)
}

// begun describes a call that starts now, to be deferred to the recorder.
func begun(name string, bytes, peer int) profile.Event {
	if peer == ProcNull {
		bytes = 0
	}
	return profile.Event{Name: name, Start: recorder.Now(), Bytes: bytes, Peer: peer}
}

// recordReceive takes the length and the peer from the outcome.
func recordReceive(call profile.Event, t *datatype.Type, status *Status) {
	call.Bytes, call.Peer = status.Count*t.Size, status.Source
	recorder.Record(call)
}

func (c *communicator) recordCall() {
	if c.record.Name == "" {
		return
	}
	if c.label.call.kind().sized() {
		c.record.Bytes = int(c.label.size)
	}
	recorder.Record(c.record)
	c.record.Name = ""
}

// recorded stops the recording, and adds what the transports know. The lock is not held.
func (e *Engine) recorded() profile.Rank {
	r := recorder.Stop()
	r.Routes, r.Counters = map[string][]int{}, map[string]transport.Counters{}
	e.driver.Lock()
	defer e.driver.Unlock()
	for _, c := range e.Carriers {
		r.Counters[c.Name] = c.Counters()
	}
	for peer, route := range e.routes {
		if name := e.Carriers[route].Name; peer != int(e.Self) {
			r.Routes[name] = append(r.Routes[name], peer)
		}
	}
	return r
}

// recordContext is that of the messages that carry records. Rank 0 may send before a peer has left Finalize's barrier.
const recordContext contextID = 2

// clockTrips is how often a rank's clock is read from rank 0. The quickest trip counts.
const clockTrips = 8

// publish brings every rank's record to rank 0, which writes them out. The lock is not held.
func (e *Engine) publish(own profile.Rank) error {
	c := e.world.Recoverable().onto(e.newCommunicator(recordContext, e.world.core.members, ""))
	if e.Self != 0 {
		return c.submit(own)
	}
	var timeline profile.Timeline
	to, ranks := e.recording, make([]profile.Rank, c.Size())
	if to.Timeline != nil {
		timeline = profile.NewTimeline(to.Timeline)
	}
	for rank := range ranks {
		r, shift, err := own, time.Duration(0), error(nil)
		if rank > 0 {
			if r, shift, err = c.collect(rank); err != nil {
				return err
			}
		}
		if to.Timeline != nil {
			timeline.Add(rank, r, shift+timelineMargin)
		}
		r.Events = nil
		ranks[rank] = r
	}
	var errs []error
	if to.Timeline != nil {
		errs = append(errs, timeline.Finish(), to.Timeline.Close())
	}
	if to.Profile != nil {
		errs = append(errs, profile.Summarise(to.Profile, ranks))
	}
	return errors.Join(errs...)
}

// timelineMargin keeps times positive for the ranks that began to record before rank 0.
const timelineMargin = 10 * time.Second

func (c *Comm) submit(own profile.Rank) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(own); err != nil {
		return err
	}
	for range clockTrips {
		if _, err := c.Recv(nil, datatype.Raw, 0, 0, nil); err != nil {
			return err
		}
		now := recorder.Now()
		if err := c.Send(datatype.BytesOf(&now), datatype.Raw, 0, 0, Standard); err != nil {
			return err
		}
	}
	return c.Send(encoded.Bytes(), datatype.Raw, 0, 0, Standard)
}

// collect also returns how far the rank's clock is behind the caller's.
func (c *Comm) collect(rank int) (r profile.Rank, shift time.Duration, err error) {
	quickest := time.Duration(math.MaxInt64)
	for range clockTrips {
		var theirs time.Duration
		start := recorder.Now()
		if _, err = c.Sendrecv(nil, datatype.Raw, rank, 0, datatype.BytesOf(&theirs), datatype.Raw, rank, 0); err != nil {
			return r, 0, err
		}
		if trip := recorder.Now() - start; trip < quickest {
			quickest, shift = trip, start+trip/2-theirs
		}
	}
	var encoded Allocation[byte]
	if _, err = c.Recv(nil, datatype.Raw, rank, 0, &encoded); err == nil {
		err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&r)
	}
	return r, shift, err
}
