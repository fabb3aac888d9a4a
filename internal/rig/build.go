package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/weftmpi/weft/launcher/program"
)

// Race reports whether the test runs under the race detector.
var Race = slices.Contains(buildSettings(), debug.BuildSetting{Key: "-race", Value: "true"})

func buildSettings() []debug.BuildSetting {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Settings
	}
	return nil
}

var builds sync.Map // folder to func() (string, error)

// Build returns the executable of a main package, which it compiles if any source has changed. The folder
// is relative to the module's root, as in "examples/cg". Under -race, so is the program.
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

// build asks the go command only if no process has since the source changed: even finding that nothing
// has costs more than most tests, and each isolated test is a process of its own.
func build(source string) (string, error) {
	stamp, err := sourceStamp()
	if err != nil {
		return "", err
	}
	folder, unlock, err := program.Lock("test\x00" + source + "\x00" + os.Getenv("GOFLAGS"))
	if err != nil {
		return "", err
	}
	defer unlock()
	note := filepath.Join(folder, "built")
	text, _ := os.ReadFile(note) // no note has no stamp
	if path, current := strings.CutPrefix(string(text), stamp); current {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	path, err := program.Resolve(source)
	if err != nil {
		return "", err
	}
	return path, os.WriteFile(note, []byte(stamp+path), 0o600)
}

// sourceStamp changes with all that programs are made from. Since it lists the folders, so does the key
// under which the go command caches the test's result.
var sourceStamp = sync.OnceValues(func() (string, error) {
	files, err := program.Fingerprint(moduleRoot(), func(string) bool { return true })
	variables := slices.DeleteFunc(buildSettings(), func(s debug.BuildSetting) bool {
		return !strings.HasPrefix(s.Key, "GO") && !strings.HasPrefix(s.Key, "CGO")
	})
	return fmt.Sprintln(files, runtime.Version(), variables), err
})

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
	return filepath.Join(file, "../../..")
})
