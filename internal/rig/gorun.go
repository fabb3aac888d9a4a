package rig

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/weftmpi/weft/launcher/program"
)

// jobLimit ends a job that hangs, well before the test binary's own timeout would.
const jobLimit = 2 * time.Minute

var builds sync.Map // folder to func() (string, error)

// Build compiles a main package, once per test binary, and returns its executable. The folder is relative
// to the module's root, as in "examples/cg". Under -race, so is the program.
func Build(t testing.TB, folder string) string {
	t.Helper()
	build, _ := builds.LoadOrStore(folder, sync.OnceValues(func() (string, error) {
		return program.Resolve(filepath.Join(moduleRoot(), folder))
	}))
	path, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Race reports whether the test runs under the race detector.
var Race = func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// moduleRoot also prepares this process for building.
var moduleRoot = sync.OnceValue(func() string {
	if Race {
		os.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -race")
		os.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
	}
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(file, "../../..")
	// A cached result of the test is used until a file that the test itself looked at changes.
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		switch filepath.Ext(path) {
		case ".git":
			if info, err := os.Lstat(path); err == nil && info.IsDir() {
				return fs.SkipDir
			}
		case ".go", ".s":
			_, _ = os.Stat(path)
		}
		return nil
	})
	return root
})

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

// GorunCommand is Command for gorun.
func GorunCommand(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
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
