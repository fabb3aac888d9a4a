package cabi

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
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
