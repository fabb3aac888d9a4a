package launcher

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
)

// output takes the ranks' standard output and error to where the job wants them.
type output struct {
	stdout, stderr sink

	writing atomic.Int32
	wrote   atomic.Bool
}

type sink struct {
	lines *merger
	files []*os.File // by rank, if output is kept
}

func newOutput(j *Job, size int) (*output, error) {
	o := &output{
		stdout: sink{lines: newMerger(j.Stdout, j.TagOutput)},
		stderr: sink{lines: newMerger(j.Stderr, j.TagOutput)},
	}
	if j.OutputFolder == "" {
		return o, nil
	}
	for rank := range size {
		folder := filepath.Join(j.OutputFolder, fmt.Sprint("rank.", rank))
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, errors.Join(err, o.close())
		}
		for name, s := range map[string]*sink{"stdout": &o.stdout, "stderr": &o.stderr} {
			f, err := os.Create(filepath.Join(folder, name))
			if err != nil {
				return nil, errors.Join(err, o.close())
			}
			s.files = append(s.files, f)
		}
	}
	return o, nil
}

// write takes an agent's Stdout or Stderr message.
func (o *output) write(m control.Message) error {
	o.writing.Add(1)
	defer o.writing.Add(-1)
	defer o.wrote.Store(true)
	s := &o.stdout
	if m.Kind == agent.Stderr {
		s = &o.stderr
	}
	if s.files != nil {
		if _, err := s.files[m.Rank].Write(m.Body); err != nil {
			return err
		}
	}
	return s.lines.write(m.Rank, m.Body)
}

// active reports whether output is being written, or was since the last call.
func (o *output) active() bool { return o.wrote.Swap(false) || o.writing.Load() > 0 }

func (o *output) close() error {
	var errs []error
	for _, s := range []sink{o.stdout, o.stderr} {
		errs = append(errs, s.lines.flush())
		for _, f := range s.files {
			errs = append(errs, f.Close())
		}
	}
	return errors.Join(errs...)
}
