package contest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/record"
)

const (
	keptErrors  = 600 // bytes of a job's error output
	longestLine = 4096
	lingerTime  = 3 * time.Second
)

// batches are the results of jobs.
type batches map[record.Case][]record.Batch

var errSilent = errors.New("no result")

// take runs one job, and returns what it printed, even if it then failed.
func take(ctx context.Context, command launch.Command, turn bench.Turn, silence time.Duration) (batches, error) {
	got, err := takeOnce(ctx, command, turn, silence)
	if command.Foreign && errors.Is(err, errSilent) {
		return takeOnce(ctx, command, turn, silence)
	}
	return got, err
}

func takeOnce(ctx context.Context, command launch.Command, turn bench.Turn, silence time.Duration) (batches, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silence, func() { cancel(fmt.Errorf("%w in %v", errSilent, silence)) })
	defer watchdog.Stop()

	got := batches{}
	missing := len(turn.Cases) * turn.Batches
	// MPICH over TCP often hangs in MPI_Finalize, when its results are all in.
	lingers := func() bool { return command.Foreign && len(got) > 0 && missing == 0 }
	var complaints head
	cmd := command.With(ctx, turn.Args()...)
	cmd.Stderr = &complaints
	cmd.Stdout = &lines{each: func(line string) {
		if c, b, ok := bench.ParseBatch(line); ok {
			got[c] = append(got[c], b)
			missing--
			if watchdog.Reset(silence); lingers() {
				watchdog.Reset(min(silence, lingerTime))
			}
		}
	}}
	err := cmd.Run()
	if lingers() && errors.Is(context.Cause(ctx), errSilent) {
		err = nil
	} else if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("%w, after %d of %d cases", context.Cause(ctx), len(got), len(turn.Cases))
	}
	for _, c := range turn.Cases {
		if err == nil && len(got[c]) < turn.Batches {
			err = errors.New("the job ended without its results")
		}
	}
	if said := strings.Join(strings.Fields(string(complaints)), " "); err != nil && said != "" {
		err = fmt.Errorf("%w: %s", err, said)
	}
	return got, err
}

// head keeps the beginning of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), keptErrors-len(*h))]...)
	return len(p), nil
}

// lines passes on each line that is written to it.
type lines struct {
	each    func(line string)
	partial []byte
}

func (l *lines) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		l.partial = append(l.partial, piece[:min(len(piece), longestLine-len(l.partial))]...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			l.each(string(l.partial))
			l.partial = l.partial[:0]
		}
	}
	return len(p), nil
}
