package rig

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"
)

// jobLimit ends a job that hangs, well before the test binary's own timeout would.
const jobLimit = 2 * time.Minute

// A Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Status         int // -1 if a signal killed it
}

// Command returns a command that is killed if it hangs or outlasts the test.
func Command(t testing.TB, path string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), jobLimit)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// Gorun runs gorun to its end.
func Gorun(t testing.TB, args ...string) Result {
	t.Helper()
	return Start(t, GorunCommand(t, args...))()
}

// GorunCommand is Command for gorun. With --emulate it needs Namespaces.
func GorunCommand(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	if slices.Contains(args, "--emulate") {
		Namespaces(t)
	}
	return Command(t, Build(t, "cmd/gorun"), args...)
}

// Start starts a command, and returns a function that waits for it. Output that the command does not
// send elsewhere is in the result.
func Start(t testing.TB, cmd *exec.Cmd) (wait func() Result) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return sync.OnceValue(func() Result {
		if err := cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			t.Errorf("%v: %v", cmd, err)
		}
		return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	})
}
