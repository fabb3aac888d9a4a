package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/contest"
	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/peer"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/shell"
)

const maxRounds = 1000

func measure(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	plan, out, err := readPlan(ctx, args)
	if err != nil {
		return err
	}
	bar := newBar(os.Stderr)
	plan.Progress = bar.show
	run, err := plan.Run(ctx)
	bar.clear()
	if run == nil {
		return err
	}
	run.Command = shell.Quote(append([]string{"weftbench"}, args...)...)
	return errors.Join(err, out.write(run))
}

func readPlan(ctx context.Context, args []string) (*contest.Plan, *outputs, error) {
	p, flags := &contest.Plan{Cluster: launch.Unspecified}, newFlags()
	p.Cluster.AddFlags(flags)
	out := addOutputs(flags)
	tests, sizes, transports := flags.StringSlice("tests", nil, ""), flags.StringSlice("sizes", nil, ""), flags.StringSlice("transports", nil, "")
	onPath, prefixes := flags.Bool("peers", false, ""), flags.StringArray("peer-prefix", nil, "")
	flags.IntSliceVarP(&p.Ranks, "ranks", "n", nil, "")
	flags.BoolVar(&p.Encrypt, "encrypt", false, "")
	flags.BoolVar(&p.Native, "native", false, "")
	flags.IntVar(&p.Rounds, "rounds", 3, "")
	flags.DurationVar(&p.Time, "time", time.Minute, "")
	flags.DurationVar(&p.Silence, "timeout", 30*time.Second, "")
	if err := parse(flags, args); err != nil {
		return nil, nil, err
	}
	for i, name := range *tests {
		(*tests)[i] = strings.TrimSpace(name)
	}
	var errs [4]error
	p.Tests, errs[0] = bench.Select(*tests)
	p.Sizes, errs[1] = record.ParseSizes(*sizes, bench.MaxBytes)
	p.Transports, errs[2] = contest.ParseSettings(*transports)
	errs[3] = out.check()
	if err := errors.Join(errs[:]...); err != nil {
		return nil, nil, misuse{err}
	}
	if p.Rounds < 1 || p.Rounds > maxRounds || p.Time <= 0 || p.Silence <= 0 {
		return nil, nil, misuse{fmt.Errorf("--rounds must be from 1 to %d, and --time and --timeout above zero", maxRounds)}
	}
	if name, _, _ := strings.Cut(out.plot, "@"); name != "" && !slices.ContainsFunc(p.Tests, func(t bench.Test) bool { return t.Name == name }) {
		return nil, nil, misuse{fmt.Errorf("--plot %.40q is not among the tests", name)}
	}
	path := ""
	if *onPath {
		path = os.Getenv("PATH")
	}
	var err error
	if p.Peers, err = peer.Find(ctx, *prefixes, path); err != nil {
		return nil, nil, misuse{err}
	}
	if *onPath && len(p.Peers) == 0 {
		return nil, nil, errors.New("--peers: PATH has no mpicc and mpiexec of Open MPI or MPICH; install one, or name its folder with --peer-prefix")
	}
	return p, out, nil
}
