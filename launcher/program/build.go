package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/weftmpi/weft/launcher/internal/child"
)

// build compiles target, a package or a file in dir. The result has a lasting place for each target and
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
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w%s", source, err, child.Indent(output))
	}
	return path, nil
}
