// Package launcher runs a job: it reaches an agent on each host, tells it which ranks to start, joins
// the agents' barriers and output, and ends all ranks when one fails. How a host is reached is up to its
// Dialer: see Local, and packages rsh, discovery and emulate.
package launcher

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/pmi"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/program"
	"github.com/weftmpi/weft/transport"
)

// A Dialer opens a stream whose other end is given to agent.Serve. Closing the stream interrupts its
// reads and writes. If the agent goes away, the error of a read says why.
type Dialer func(ctx context.Context) (io.ReadWriteCloser, error)

// A Host is a place to run ranks. Its agent runs for the whole job, even if it has none.
type Host struct {
	Name   string
	Dial   Dialer
	Remote bool // it is another machine, with its own files and cores
	Ranks  []agent.Rank
}

// A Job is what to run, and where.
type Job struct {
	Apps  []agent.App // without digests
	Hosts []Host      // whose ranks are numbered from 0 without a gap
	Bind  bool        // each rank to one core
	// Switched has every agent run an Elbrus switch, for hosts that are cabled to each other.
	Switched bool

	Timeout time.Duration // 0 for none
	Grace   time.Duration // from a signal or the timeout until ranks are killed
	// PeerTimeout is how long the agent of a remote host may be silent; 0 for ever.
	PeerTimeout time.Duration

	DeadlockAfter   time.Duration // how long all ranks must be blocked for a report
	AbortOnDeadlock bool
	Trace           io.Writer // for the timeline, if the ranks record one

	Stdin          *os.File
	Stdout, Stderr io.Writer
	TagOutput      bool   // each line begins with its rank
	OutputFolder   string // if set, output is also kept in rank.N/stdout and rank.N/stderr there
}

// statusTimeout is the exit status of a job that ran out of time, as timeout(1) gives it.
const statusTimeout = 124

// A Failure is why a job did not succeed.
type Failure struct {
	Status int // to exit with; 0 if a rank aborted with that code
	Text   string
}

func (f *Failure) Error() string { return f.Text }

// placement returns the index of each rank's host.
func (j *Job) placement() []int {
	size := 0
	for _, h := range j.Hosts {
		size += len(h.Ranks)
	}
	hostOf := make([]int, size)
	for i, h := range j.Hosts {
		for _, r := range h.Ranks {
			hostOf[r.Number] = i
		}
	}
	return hostOf
}

// specs returns each host's part of the job.
func (j *Job) specs(hostOf []int) ([]agent.Spec, error) {
	var shipped []agent.App
	here := 0
	for _, h := range j.Hosts {
		if !h.Remote {
			here += len(h.Ranks)
		} else if shipped == nil {
			for _, app := range j.Apps {
				var err error
				if app.Digest, err = program.DigestOf(app.Path); err != nil {
					return nil, err
				}
				if app.Library != "" {
					if app.LibraryDigest, err = program.DigestOf(app.Library); err != nil {
						return nil, err
					}
				}
				shipped = append(shipped, app)
			}
		}
	}
	specs := make([]agent.Spec, len(j.Hosts))
	var key transport.JobKey
	if j.Switched {
		_, _ = rand.Read(key[:]) // documented never to fail
	}
	mapping, offset := processMapping(hostOf), 0
	for i, h := range j.Hosts {
		specs[i] = agent.Spec{Size: len(hostOf), Ranks: h.Ranks, Mapping: mapping, Bind: j.Bind}
		if j.Switched {
			specs[i].Switch = agent.Switch{ID: i + 1, Count: len(j.Hosts), Crowded: shipped == nil, Key: string(key[:])}
		}
		if h.Remote {
			specs[i].Apps, specs[i].MachineRanks = shipped, len(h.Ranks)
			specs[i].Heartbeat = j.PeerTimeout > 0
		} else {
			specs[i].Apps, specs[i].MachineRanks, specs[i].MachineOffset = j.Apps, here, offset
			offset += len(h.Ranks)
		}
	}
	return specs, nil
}

// processMapping tells MPICH which ranks share a host, as blocks of (first host, hosts, ranks on each).
// It is empty if that does not fit a PMI value; MPICH then compares host names.
func processMapping(hostOf []int) string {
	type block struct{ first, hosts, each int }
	var blocks []block
	for rank := 0; rank < len(hostOf); {
		run := block{first: hostOf[rank], hosts: 1}
		for ; rank < len(hostOf) && hostOf[rank] == run.first; rank++ {
			run.each++
		}
		if n := len(blocks) - 1; n >= 0 && blocks[n].each == run.each && blocks[n].first+blocks[n].hosts == run.first {
			blocks[n].hosts++
		} else {
			blocks = append(blocks, run)
		}
	}
	var text strings.Builder
	for _, b := range blocks {
		fmt.Fprintf(&text, ",(%d,%d,%d)", b.first, b.hosts, b.each)
	}
	if mapping := "(vector" + text.String() + ")"; len(mapping) <= pmi.MaxValue {
		return mapping
	}
	return ""
}
