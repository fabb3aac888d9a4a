package cabi

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/weftmpi/weft/launcher/internal/child"
	"github.com/weftmpi/weft/launcher/program"
)

// SourceVariable names a folder with Weft's source.
const SourceVariable = "WEFT_SOURCE"

const (
	module = "github.com/weftmpi/weft"
	header = "cmd/libmpi/include/mpi.h"
	// linkFlags keep Go's runtime from sending SIGURG, which would interrupt the program's system calls, and
	// from shrinking the stack on which its signal handlers may run. No //go:debug line can set these two.
	linkFlags = "-ldflags=-w -extldflags=-Wl,-soname," + Name + " -X=runtime.godebugDefault=asyncpreemptoff=1,gcshrinkstackoff=1"
)

// Install returns the library for this gorun, having built it if it is missing or its source has changed.
// It says so on progress.
func Install(progress io.Writer) (Installation, error) {
	if runtime.GOOS != "linux" {
		return "", errors.New("the C library needs Linux")
	}
	origin := cmp.Or(os.Getenv(SourceVariable), builtFrom())
	folder, err := program.Folder(Name + "\x00" + runtime.GOARCH + "\x00" + origin)
	if err != nil {
		return "", err
	}
	lock, err := os.Open(folder)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	_ = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX) // without it, as on some network file systems, two may build

	installed, stampPath := Installation(folder), filepath.Join(folder, "stamp")
	stamp, _ := os.ReadFile(stampPath) // no stamp is the wrong stamp
	if _, err := os.Stat(installed.Library()); err != nil {
		stamp = nil
	}
	source := origin
	if !isSource(source) {
		if stamp != nil {
			return installed, nil
		}
		if source, err = download(); err != nil {
			return "", fmt.Errorf("the C library is built from Weft's source, which is not at %s: set %s to a checkout (%w)", origin, SourceVariable, err)
		}
	}
	current, err := fingerprint(source)
	if err != nil || current == string(stamp) {
		return installed, err
	}
	fmt.Fprintf(progress, "gorun: building %s from %s\n", Name, source)
	if err := installed.build(source); err != nil {
		return "", err
	}
	return installed, os.WriteFile(stampPath, []byte(current), 0o600)
}

// builtFrom returns the folder that this program was built from or, after -trimpath, the module and its version.
func builtFrom() string {
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) {
		return release()
	}
	return filepath.Join(file, "../../..")
}

func release() string {
	info, _ := debug.ReadBuildInfo()
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module {
			return module + "@" + m.Version
		}
	}
	return module
}

func isSource(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, header))
	return err == nil
}

// download returns this program's version of the module.
func download() (string, error) {
	if os.Getenv(SourceVariable) != "" {
		return "", fmt.Errorf("the folder has no %s", header)
	}
	if version := release(); !strings.Contains(version, "@v") || strings.HasSuffix(version, "+dirty") {
		return "", errors.New("this gorun is of no version that could be downloaded")
	}
	cmd := exec.Command("go", "mod", "download", "-json", release())
	cmd.Dir = os.TempDir() // outside the user's module
	output, err := cmd.Output()
	var result struct{ Dir, Error string }
	if json.Unmarshal(output, &result) != nil || result.Dir == "" {
		return "", fmt.Errorf("go mod download: %s", cmp.Or(result.Error, fmt.Sprint(err)))
	}
	return result.Dir, nil
}

// fingerprint changes when a file that the library may be built from does. Asking the go command instead
// would add a good part of a second to every launch.
func fingerprint(source string) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(os.DirFS(source), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		top, _, _ := strings.Cut(path, "/")
		if entry.IsDir() && (entry.Name() == "testdata" || !slices.Contains([]string{".", "cmd", "collectives", "internal", "mpi", "transport"}, top)) {
			return fs.SkipDir
		}
		inRoot := top == path && path != "go.mod"
		if inRoot || strings.HasSuffix(path, "_test.go") || !slices.Contains([]string{".go", ".s", ".c", ".h", ".mod"}, filepath.Ext(path)) {
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// build replaces the files whole, since running programs have the old library mapped.
func (i Installation) build(source string) error {
	for _, tool := range []string{"go", compiler()[0]} {
		if _, err := exec.LookPath(tool); err != nil {
			return fmt.Errorf("building the C library takes Go and a C compiler (CC names one): %w", err)
		}
	}
	work, err := os.MkdirTemp(string(i), ".build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	cmd := exec.Command("go", "build", "-buildmode=c-shared", "-buildvcs=false", linkFlags, "-o", filepath.Join(work, Name), "./cmd/libmpi")
	cmd.Dir = source
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=1", "GOOS=linux", "GOARCH="+runtime.GOARCH, "GOFLAGS=-race=false", "GOWORK=off", "CC="+libraryCompiler())
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building the C library: %w%s", err, child.Indent(output))
	}
	declarations, err := os.ReadFile(filepath.Join(source, header))
	if err != nil {
		return err
	}
	err = errors.Join(os.WriteFile(filepath.Join(work, "mpi.h"), declarations, 0o644), os.Symlink(Name, filepath.Join(work, "libmpi_abi.so")))
	for _, name := range []string{"mpi.h", "libmpi_abi.so", Name} {
		if err == nil {
			err = os.Rename(filepath.Join(work, name), filepath.Join(string(i), name))
		}
	}
	return err
}

// libraryCompiler is the program's compiler, unless that is for C++.
func libraryCompiler() string {
	if name := strings.Join(compiler(), " "); !strings.Contains(name, "++") {
		return name
	}
	return "cc"
}
