package launcher

import (
	"fmt"
	"strings"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
)

// A verdict works out, from what the ranks do, whether a job must end and whose fault that is.
type verdict struct {
	fatal   *Failure // the job cannot go on
	byAbort bool     // fatal is a rank's own complaint, which another's death may have caused
	late    *Failure // a rank failed after Finalize, which harms no other

	joined bool   // some rank waits for all the others
	absent string // the first rank that exited without joining
	ended  int    // ranks that have exited or wait to be killed
}

// hear takes a message about the rank that who names.
func (v *verdict) hear(m control.Message, who string) {
	switch m.Kind {
	case agent.Joined:
		v.joined = true
	case agent.NeverJoined:
		v.ended++
		if v.absent == "" {
			v.absent = who
		}
	case agent.Finished:
		v.ended++
		if m.Code != 0 && v.late == nil {
			v.late = &Failure{m.Code, who + " " + string(m.Body)}
		}
	case agent.Failed:
		v.ended++
		if v.byAbort {
			v.fatal, v.byAbort = nil, false
		}
		v.blame(m.Code, who+" "+string(m.Body))
	case control.Abort:
		v.ended++
		text := fmt.Sprintf("%s aborted with status %d", who, m.Code)
		if reason := strings.TrimSpace(string(m.Body)); reason != "" {
			text += ": " + reason
		}
		v.byAbort = v.byAbort || v.fatal == nil
		v.blame(m.Code, text)
	}
	if v.joined && v.absent != "" {
		v.blame(1, v.absent+" exited without calling Init, while others wait for it there")
	}
}

// blame records a reason to end the job, unless there is one already.
func (v *verdict) blame(status int, text string) {
	if v.fatal == nil {
		v.fatal = &Failure{status, text}
	}
}

func (v *verdict) result() error {
	switch {
	case v.fatal != nil && v.late != nil:
		return &Failure{v.late.Status, v.late.Text + "; also, " + v.fatal.Text}
	case v.fatal != nil:
		return v.fatal
	case v.late != nil:
		return v.late
	}
	return nil
}
