package ships

// A short step costs what it takes to move its cache lines between cores. This file moves fewer of them, or moves
// them early. It goes by what the member did in earlier steps, and a wrong guess costs only time.
//
// A board of two has two more lines, the shuttles, in which a member that has read the other's last post leaves
// a copy of its next. They change hands at each step, so a member writes to the line that it has just read,
// where a line of its own would first have to come back from the reader.

const (
	// shuttleLooks is about how often a shuttle can be looked at while a line crosses between distant cores and back.
	shuttleLooks = 2048
	// streamSteps in one direction are taken for a stream. A writer claims its lines that far ahead,
	// unless a shuttle keeps them from being read.
	streamSteps = 8
)

// habits are the last steps in which a member did certain things.
type habits struct {
	read     Step // read another's post
	listened Step // read data, and posted none
	paused   Step // did anything but listen to a post that was there already
}

// shuttle returns the line that a member may write to in this member's last step.
func (b *Board) shuttle(member int) *post { return &b.members[(member+int(b.step))&1].head.shuttle }

// sendAhead must come before the stamp of the post, on seeing which the other may write to the same shuttle.
func (b *Board) sendAhead(p *post, label Label) {
	switch {
	case b.last.read == b.step-1 && len(b.members) == 2:
		s := b.shuttle(b.self)
		// To copy the post as a whole would wait for its stores to drain.
		s.length, s.history, s.label = p.length, p.history, label
		copy(s.inline[:], p.inline[:min(b.length, inlineBytes)])
		release(&s.stamp, b.stamp())
	case b.step > b.last.read+streamSteps || len(b.members) > 2:
		claimLines(bytesOf(b.postAt(b.self, b.step+streamSteps)))
	}
}

// Arrives spins briefly for a member's post in this member's last step, if it is likely to come by shuttle,
// and else looks once.
func (b *Board) Arrives(member int) bool {
	if len(b.members) == 2 && member != b.self && b.last.listened != b.step-1 {
		s, stamp := b.shuttle(member), b.stamp()
		for range shuttleLooks {
			if s.stamp.Load() == stamp {
				return true
			}
		}
	}
	if b.Posted(member, b.step) {
		return true
	}
	b.last.paused = b.step
	return false
}

// latest returns a member's post in this member's last step, or its copy.
func (b *Board) latest(member int) *post {
	p := b.postAt(member, b.step)
	if member == b.self {
		return p
	}
	if len(b.members) == 2 && b.last.listened != b.step-1 && b.shuttle(member).stamp.Load() == b.stamp() {
		p = b.shuttle(member)
	}
	listens := b.length == 0 && p.length > 0
	if !listens || b.last.listened+1 < b.step {
		b.last.paused = b.step
	} else if b.step > b.last.paused+streamSteps/2 {
		fetchLine(&b.postAt(member, b.step+streamSteps/2).inline[0])
	}
	if b.last.read = b.step; listens {
		b.last.listened = b.step
	}
	return p
}
