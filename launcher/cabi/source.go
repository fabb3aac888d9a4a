package cabi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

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
	if os.Getenv(sourceVariable) != "" {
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

// inLibrary reports whether the library may be built from the files of a folder.
func inLibrary(folder string) bool {
	top, _, _ := strings.Cut(folder, "/")
	return filepath.Base(folder) != "testdata" && slices.Contains([]string{"cmd", "collectives", "internal", "mpi", "transport"}, top)
}
