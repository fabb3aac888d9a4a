package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
)

// version is that of the format that Write uses. Parse reads it and all before it.
const version = 1

// Limits on a saved run.
const (
	maxFile       = 256 * MiB
	maxTests      = 1024
	maxContenders = 256
	minSeconds    = 1e-15
	maxSeconds    = 1e6
)

// Write saves the run as JSON.
func (r *Run) Write(w io.Writer) error {
	saved := *r
	saved.Version = version
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(saved)
}

// Load reads a saved run.
func Load(path string) (*Run, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	errLong := fmt.Errorf("%s: a saved run has at most %v", path, maxFile)
	if info, err := f.Stat(); err == nil && Size(info.Size()) > maxFile {
		return nil, errLong
	}
	data, err := io.ReadAll(io.LimitReader(f, int64(maxFile)+1))
	if err != nil {
		return nil, err
	}
	if Size(len(data)) > maxFile { // a pipe has no size
		return nil, errLong
	}
	r, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Parse undoes Write.
func Parse(data []byte) (*Run, error) {
	var r Run
	// Unmarshal fills what it can, so the version is known even if other fields have changed their types.
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &r)
	switch {
	case r.Version > version:
		return nil, fmt.Errorf("the run is in version %d of the format, and this weftbench reads up to %d", r.Version, version)
	case err != nil:
		return nil, fmt.Errorf("not a run saved by weftbench --json: %w", err)
	case r.Version < 1:
		return nil, errors.New(`not a run saved by weftbench --json: it has no "weftbench" version`)
	}
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("the run is damaged: %w", err)
	}
	return &r, nil
}

// isName reports whether text can head a row or a column.
func isName(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsControl) }

func (r *Run) check() error {
	if len(r.Tests) > maxTests {
		return fmt.Errorf("it has more than %d tests", maxTests)
	}
	units := map[string]Unit{}
	for _, t := range r.Tests {
		if !isName(t.Name) || units[t.Name] != "" || !slices.Contains([]Unit{Time, Bandwidth, Rate, Cost}, t.Unit) {
			return fmt.Errorf("test %.40q needs a name of its own and a known unit", t.Name)
		}
		units[t.Name] = t.Unit
	}
	for i, s := range r.Stages {
		if s == nil || !isName(s.Where) {
			return fmt.Errorf("stage %d does not say where it ran", i+1)
		}
		if err := s.check(units); err != nil {
			return fmt.Errorf("%v: %w", s, err)
		}
	}
	return nil
}

func (s *Stage) check(units map[string]Unit) error {
	if len(s.Contenders) > maxContenders {
		return fmt.Errorf("more than %d contenders", maxContenders)
	}
	known := map[string]bool{}
	for _, c := range s.Contenders {
		if !isName(c.Name) || known[c.Name] {
			return fmt.Errorf("contender %.40q needs a name of its own", c.Name)
		}
		known[c.Name] = true
	}
	for _, row := range s.Rows {
		unit := units[row.Test]
		if unit == "" || row.Bytes < 0 || row.Bytes == 0 && (unit == Bandwidth || unit == Cost) || len(row.Batches) == 0 {
			return fmt.Errorf("row %.40q needs a listed test, a size and batches", row.Case)
		}
		for name, batches := range row.Batches {
			if !known[name] || len(batches) == 0 || slices.ContainsFunc(batches, func(b Batch) bool {
				return b.Seconds < minSeconds || b.Seconds > maxSeconds || b.Probe < 0
			}) {
				return fmt.Errorf("%v: %.40q must be a listed contender, with positive times", row.Case, name)
			}
		}
	}
	return nil
}
