package program

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/weftmpi/weft/launcher/internal/child"
)

// build compiles target, a package or a file as seen from dir. The result has a lasting place for each target and
// GOFLAGS, so the go command links it again only when it has changed.
func build(dir, target string) (string, error) {
	source := filepath.Join(dir, target)
	folder, unlock, err := Lock(source + "\x00" + os.Getenv("GOFLAGS"))
	if err != nil {
		return "", err
	}
	defer unlock()

	path := filepath.Join(folder, strings.TrimSuffix(filepath.Base(source), ".go"))
	cmd := exec.Command("go", "build", "-buildmode=exe", "-o", path, target)
	cmd.Dir = dir
	name := source
	if strings.Contains(target, "/") {
		name = target
	}
	switch output, err := cmd.CombinedOutput(); {
	case err != nil && bytes.Contains(output, []byte("requires exactly one main package")):
		return "", fmt.Errorf("%s is no program: it is not package main", name)
	case err != nil:
		return "", fmt.Errorf("building %s: %w%s", name, err, child.Indent(output))
	}
	return path, nil
}
