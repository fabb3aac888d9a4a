package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/bench/report"
)

// outputs are the files that a run is written to.
type outputs struct {
	files []output
	plot  string
}

type output struct {
	path  *string // empty if it is not wanted
	write func(io.Writer, *record.Run) error
}

func addOutputs(flags *pflag.FlagSet) *outputs {
	o := &outputs{}
	flags.StringVar(&o.plot, "plot", "", "")
	o.files = []output{
		{flags.String("json", "", ""), func(w io.Writer, run *record.Run) error { return run.Write(w) }},
		{flags.String("csv", "", ""), report.CSV},
		{flags.String("html", "", ""), report.HTML},
		{flags.String("svg", "", ""), func(w io.Writer, run *record.Run) error { return report.SVG(w, run, o.plot) }},
	}
	return o
}

// check finds, before anything is measured, the files that could not be written or would replace an input or
// each other.
func (o *outputs) check(inputs ...string) error {
	taken := inputs
	for _, f := range o.files {
		path := *f.path
		if path == "" {
			continue
		}
		if slices.ContainsFunc(taken, func(other string) bool { return sameFile(path, other) }) {
			return fmt.Errorf("%s is named twice, and would be overwritten", path)
		}
		taken = append(taken, path)
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = unix.Access(filepath.Dir(path), unix.W_OK)
		case err == nil && info.IsDir():
			err = unix.EISDIR
		case err == nil:
			err = unix.Access(path, unix.W_OK)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// write leaves the files alone if nothing was measured. They come before the table, whose reader may quit.
func (o *outputs) write(run *record.Run) error {
	var errs []error
	for _, f := range o.files {
		if *f.path != "" && len(run.Stages) > 0 {
			var content bytes.Buffer
			err := f.write(&content, run)
			if err == nil {
				err = os.WriteFile(*f.path, content.Bytes(), 0o666)
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(append(errs, report.Table(os.Stdout, run))...)
}
