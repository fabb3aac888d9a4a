package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/weftmpi/weft/launcher/internal/child"
)

// build compiles target, a package or a file in dir. The result has a lasting place for each target and
// GOFLAGS, so the go command links it again only when it has changed.
func build(dir, target string) (string, error) {
	source := filepath.Join(dir, target)
	key, _ := digest(strings.NewReader(source + "\x00" + os.Getenv("GOFLAGS")))
	folder, err := entry(key)
	if err != nil {
		return "", err
	}
	lock, err := os.Open(folder)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	// Two builds of one target must not write it at once. Some network file systems cannot lock a folder.
	_ = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)

	path := filepath.Join(folder, strings.TrimSuffix(filepath.Base(source), ".go"))
	cmd := exec.Command("go", "build", "-buildmode=exe", "-o", path, target)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w%s", source, err, child.Indent(output))
	}
	return path, nil
}
