package program

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Fingerprint changes when a source file of the module at root does, tests aside. It looks in the folders
// that wanted accepts, by their paths from root. Asking the go command instead takes a good part of a second.
func Fingerprint(root string, wanted func(folder string) bool) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || !wanted(name)):
			return fs.SkipDir
		case entry.IsDir() || !isSource(name):
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// isSource takes any kind of file, since it may be embedded, but not what a user keeps at the top of a checkout.
func isSource(name string) bool {
	return name == "go.mod" || strings.Contains(name, "/") && !strings.HasSuffix(name, "_test.go")
}
