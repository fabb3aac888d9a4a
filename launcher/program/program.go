// Package program turns what a user typed into an executable, and keeps the executables that were built
// or shipped in a cache that only that user can write.
package program

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Digest identifies the content of a file: its SHA-256 in hexadecimal.
type Digest string

// ErrNotFound is the error for a name that stands for nothing.
var ErrNotFound = errors.New("no such program, folder or Go file")

// Resolve returns the absolute path of the executable for name, which is a file, a command on PATH, or a Go
// package's folder or import path or a .go file to build. A bare name is looked up on PATH first, as a shell would.
func Resolve(name string) (string, error) {
	if !strings.Contains(name, "/") {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && isImportPath(name):
		return build(strings.TrimSuffix(path, name), name)
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w", name, ErrNotFound)
	case err != nil:
		return "", err
	case info.IsDir():
		return build(path, ".")
	case filepath.Ext(path) == ".go":
		return build(filepath.Dir(path), filepath.Base(path))
	case info.Mode()&0o111 == 0:
		return "", fmt.Errorf("%s is not executable", name)
	}
	return path, nil
}

// isImportPath reports whether a name begins with a domain that is no folder here.
func isImportPath(name string) bool {
	domain, _, nested := strings.Cut(name, "/")
	_, err := os.Stat(domain)
	return nested && err != nil && strings.Index(domain, ".") > 0 && domain[0] != '-' && name == filepath.Clean(name)
}

// DigestOf reads a file and returns its digest.
func DigestOf(path string) (Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return digest(f)
}

func digest(r io.Reader) (Digest, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, r)
	return Digest(hex.EncodeToString(hash.Sum(nil))), err
}
