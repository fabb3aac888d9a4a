package rig

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weftmpi/weft/launcher/program"
)

// Race reports whether the test runs under the race detector.
var Race = func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// isolatedVariable marks a process that Isolated has started, and holds the value of began.
const isolatedVariable = "WEFT_TEST_ISOLATED"

// began is when the go command started this test binary.
var began = func() time.Time {
	if outside, err := time.Parse(time.RFC3339Nano, os.Getenv(isolatedVariable)); err == nil {
		return outside
	}
	return time.Now()
}()

var builds sync.Map // folder to func() (string, error)

// Build compiles a main package, once per test binary, and returns its executable. The folder is relative
// to the module's root, as in "examples/cg". Under -race, so is the program.
func Build(t testing.TB, folder string) string {
	t.Helper()
	once, _ := builds.LoadOrStore(folder, sync.OnceValues(func() (string, error) {
		return build(filepath.Join(moduleRoot(), folder))
	}))
	path, err := once.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// build asks the go command only if no process has since the test binary began: even finding that nothing
// has changed costs more than most tests, and each isolated test is a process of its own.
func build(source string) (string, error) {
	folder, unlock, err := program.Lock("test\x00" + source + "\x00" + os.Getenv("GOFLAGS"))
	if err != nil {
		return "", err
	}
	defer unlock()
	note := filepath.Join(folder, "built")
	text, _ := os.ReadFile(note) // no note gives no time
	when, path, _ := strings.Cut(string(text), " ")
	now := time.Now()
	if asked, err := time.Parse(time.RFC3339Nano, when); err == nil && asked.After(began) && asked.Before(now) {
		return path, nil
	}
	if path, err = program.Resolve(source); err != nil {
		return "", err
	}
	return path, os.WriteFile(note, []byte(now.Format(time.RFC3339Nano)+" "+path), 0o600)
}

// addGoFlag leaves GOFLAGS alone if it has the flag, since programs are kept apart by its text.
func addGoFlag(flag string) {
	if flags := os.Getenv("GOFLAGS"); !slices.Contains(strings.Fields(flags), flag) {
		os.Setenv("GOFLAGS", flag+" "+flags)
	}
}

// moduleRoot also prepares this process for building.
var moduleRoot = sync.OnceValue(func() string {
	addGoFlag("-ldflags=-w") // as go test does: DWARF is much of a link's work
	if Race {
		addGoFlag("-race")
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
