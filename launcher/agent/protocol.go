// Package agent runs one host's part of a job: it starts the ranks, serves them PMI, relays their
// input, output and control messages, and ends them. It talks to the launcher over one stream, and does
// not know whether that leads through memory, ssh, TLS or an emulated cluster.
package agent

import (
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/program"
)

// version changes with the meaning of any message.
const version = 3

// Messages from the launcher. Closing the stream kills the ranks.
const (
	// Start comes first, and is made by Spec.Message.
	Start = control.FirstAgentKind + iota
	// Piece carries part of the program that was asked for; an empty one ends it.
	Piece
	// Release ends a barrier. Its body joins those of all agents' Arrived messages.
	Release
	// Stdin carries input for rank 0; an empty one ends it. At most StdinWindow may be unanswered.
	Stdin
	// Signal sends signal number Code to every rank.
	Signal
	// Suspend stops every rank, since the launcher is about to stop too. Suspended answers it.
	Suspend
	// Resume lets them go on.
	Resume
)

// Messages from an agent. Each rank's end is told by one of Failed, Finished and NeverJoined, unless it was
// killed on the launcher's order.
const (
	// Want asks for number Code of the apps' [Files].
	Want = control.FirstAgentKind + 64 + iota
	// Joined says that a rank has begun to use PMI, and so will wait for all the others.
	Joined
	// Arrived says that all of the host's ranks are in a barrier, and carries what they put.
	Arrived
	// StdinTaken answers Stdin.
	StdinTaken
	// Stdout carries a rank's output; an empty one ends it.
	Stdout
	// Stderr is like Stdout.
	Stderr
	// Failed says that the job cannot go on because of a rank. Code is the status, and Body completes a
	// sentence that begins with the rank.
	Failed
	// Finished is like Failed for a rank that ended after it had finalized, with any status.
	Finished
	// NeverJoined says that a rank exited with status 0 and had not used PMI.
	NeverJoined
	// Broken says that the agent cannot run its ranks, and Body why.
	Broken
	// Done says that all ranks have ended and their output has been sent.
	Done
	// Alive comes every HeartbeatTime, if the spec asks for it and the job is not suspended.
	Alive
	// Suspended answers Suspend.
	Suspended
)

// HeartbeatTime is between two Alive messages.
const HeartbeatTime = time.Second

// StdinWindow bounds the input that is on its way to rank 0.
const StdinWindow = 4

// MaxRanks bounds the ranks of one host.
const MaxRanks = 4096

// A Spec is one host's part of a job.
type Spec struct {
	Size    int // of the whole job
	Apps    []App
	Ranks   []Rank
	Mapping string // the value of PMI_process_mapping, if it has one
	Bind    bool   // each rank to one core
	Switch  Switch

	Heartbeat bool // the agent keeps sending Alive

	// Several hosts may be on one machine. It runs MachineRanks ranks, MachineOffset of them for earlier hosts.
	MachineRanks, MachineOffset int
}

// A Switch is a host's place among the Elbrus switches of a job. The zero value asks for none.
type Switch struct {
	ID, Count int
	Crowded   bool // it shares its machine with others
	Key       string
}

var errDamaged = errors.New("the description of the job is damaged")

// An App is a program and how to start it.
type App struct {
	Path   string         // on the launching host
	Digest program.Digest // empty if the agent sees the launcher's files
	Args   []string       // from argv[0]
	Env    []string       // NAME=VALUE, over the agent's own
	Dir    string
	AnyDir bool // a host that lacks Dir may use another

	// A shared library that goes with the program, if any. Its folder comes first in LD_LIBRARY_PATH.
	Library       string
	LibraryDigest program.Digest
}

// Files returns the paths of the apps' programs and libraries, as Want numbers them.
func Files(apps []App) (paths []string) {
	for _, app := range apps {
		paths = append(paths, app.Path, app.Library)
	}
	return paths
}

// A Rank is a process to start.
type Rank struct{ Number, App int }

// Message returns the Start message for the spec.
func (s Spec) Message() control.Message {
	var c codec
	s.code(&c)
	return control.Message{Kind: Start, Code: version, Body: c.data}
}

func parseSpec(m control.Message) (Spec, error) {
	var s Spec
	if m.Kind != Start || m.Code != version {
		return s, fmt.Errorf("the launcher speaks version %d of the agents' protocol, and this gorun version %d", m.Code, version)
	}
	c := codec{data: m.Body, reading: true}
	if s.code(&c); c.damaged || len(s.Ranks) > s.MachineRanks {
		return s, errDamaged
	}
	if len(s.Ranks) > MaxRanks {
		return s, fmt.Errorf("cannot run %d ranks on one host: the limit is %d", len(s.Ranks), MaxRanks)
	}
	for _, r := range s.Ranks {
		if r.App >= len(s.Apps) {
			return s, fmt.Errorf("rank %d has no program", r.Number)
		}
	}
	return s, nil
}
