// Package peer finds the other MPI libraries on a machine, compiles the suite's C twin with them, and knows
// the settings with which each does best.
package peer

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed twin
var source embed.FS

type family string

const (
	openMPI family = "openmpi"
	mpich   family = "mpich"
)

var signatures = []struct {
	family  family
	version *regexp.Regexp // in the output of mpiexec --version
}{
	{openMPI, regexp.MustCompile(`\((?:Open MPI|OpenRTE)\) (\d[\w.]*)`)},
	{mpich, regexp.MustCompile(`HYDRA build details:\s+Version:\s+(\d[\w.]*)`)},
}

// A Peer is an installed library.
type Peer struct {
	family             family
	version            string
	compiler, launcher string
	twin               string // the executable, after Build
}

// Name returns the library with its version, as in "mpich-4.0.2".
func (p *Peer) Name() string { return string(p.family) + "-" + p.version }

// Find returns the libraries under the prefixes, each of which must have one, and then those in the folders
// of path. A version that is installed twice counts once.
func Find(ctx context.Context, prefixes []string, path string) ([]*Peer, error) {
	var peers []*Peer
	for _, prefix := range prefixes {
		found := slices.Concat(findIn(ctx, filepath.Join(prefix, "bin")), findIn(ctx, prefix))
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no mpicc and mpiexec of Open MPI or MPICH, in it or in its bin", prefix)
		}
		peers = append(peers, found...)
	}
	for _, folder := range filepath.SplitList(path) {
		if filepath.IsAbs(folder) {
			peers = append(peers, findIn(ctx, folder)...)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(peers, func(p *Peer) bool {
		defer func() { seen[p.Name()] = true }()
		return seen[p.Name()]
	}), nil
}

// findIn tries Debian's suffixed names first: there the plain mpicc and mpiexec may be of different libraries.
func findIn(ctx context.Context, folder string) (peers []*Peer) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil
	}
	for _, suffix := range []string{".openmpi", ".mpich", ""} {
		compiler, launcher := filepath.Join(folder, "mpicc"+suffix), filepath.Join(folder, "mpiexec"+suffix)
		if _, err := exec.LookPath(compiler); err != nil {
			continue
		}
		banner, _ := exec.CommandContext(ctx, launcher, "--version").Output() // one that fails matches no signature
		for _, s := range signatures {
			if match := s.version.FindSubmatch(banner); match != nil {
				peers = append(peers, &Peer{family: s.family, version: string(match[1]), compiler: compiler, launcher: launcher})
			}
		}
	}
	return peers
}

// Build compiles the twin in a new folder under parent.
func (p *Peer) Build(ctx context.Context, parent string) error {
	folder := filepath.Join(parent, p.Name())
	files, err := fs.Sub(source, "twin")
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		return err
	}
	p.twin = filepath.Join(folder, "twin")
	libraries := filepath.Join(p.compiler, "..", "..", "lib")
	cmd := exec.CommandContext(ctx, p.compiler, "-O2", "measure.c", "-o", "twin", "-Xlinker", "-rpath", "-Xlinker", libraries)
	// A packaged mpicc may name a compiler that only its packager had.
	cc := cmp.Or(os.Getenv("CC"), "cc")
	cmd.Dir, cmd.Env = folder, append([]string{"OMPI_CC=" + cc, "MPICH_CC=" + cc}, os.Environ()...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", p.compiler, err, strings.TrimSpace(string(output)))
	}
	return nil
}
