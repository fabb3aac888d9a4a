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

// Resolve returns the absolute path of the executable for name, which is a file, a command on PATH, or a
// Go package's folder or a .go file to build. A bare name is looked up on PATH first, as a shell would.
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
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: no such program, folder or Go file: %w", name, fs.ErrNotExist)
	case err != nil:
		return "", err
	case info.IsDir():
		return build(path, ".")
	case filepath.Ext(path) == ".go":
		return build(filepath.Dir(path), filepath.Base(path))
	case info.Mode()&0o111 == 0:
		return "", fmt.Errorf("%s is not executable: %w", name, fs.ErrPermission)
	}
	return path, nil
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
