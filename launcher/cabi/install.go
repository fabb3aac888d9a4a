package cabi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/weftmpi/weft/launcher/internal/child"
	"github.com/weftmpi/weft/launcher/program"
)

// sourceVariable names a folder with Weft's source.
const sourceVariable = "WEFT_SOURCE"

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
	origin := cmp.Or(os.Getenv(sourceVariable), builtFrom())
	folder, unlock, err := program.Lock(Name + "\x00" + runtime.GOARCH + "\x00" + origin)
	if err != nil {
		return "", err
	}
	defer unlock()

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
			return "", fmt.Errorf("the C library is built from Weft's source, which is not at %s: set %s to a checkout (%w)", origin, sourceVariable, err)
		}
	}
	current, err := program.Fingerprint(source, inLibrary)
	if err != nil || current == string(stamp) {
		return installed, err
	}
	fmt.Fprintf(progress, "gorun: building %s from %s\n", Name, source)
	if err := installed.build(source); err != nil {
		return "", err
	}
	return installed, os.WriteFile(stampPath, []byte(current), 0o600)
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
