package program

import (
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// CacheFolder is where programs are kept, below the user's cache folder, each as DIGEST/NAME.
const CacheFolder = "weft/programs-v1"

// unusedFor is how long an entry outlives its last use.
const unusedFor = 30 * 24 * time.Hour

// Find returns this host's copy of the program that is at path on the launching host: the file at the
// same path if that has the same content or belongs to the system, or else one that Store kept.
func Find(path string, want Digest) (string, bool) {
	if strings.HasPrefix(path, "/usr/bin/") || strings.HasPrefix(path, "/bin/") {
		if _, err := os.Stat(path); err == nil {
			return path, true
		}
	}
	if got, err := DigestOf(path); err == nil && got == want {
		return path, true
	}
	folder, err := entry(want)
	if err != nil {
		return "", false
	}
	cached := filepath.Join(folder, filepath.Base(path))
	_, err = os.Stat(cached)
	return cached, err == nil
}

// Store keeps a shipped program for Find, and returns where it is.
func Store(path string, want Digest, content io.Reader) (string, error) {
	folder, err := entry(want)
	if err != nil {
		return "", err
	}
	f, err := os.CreateTemp(folder, ".part")
	if err != nil {
		return "", err
	}
	defer os.Remove(f.Name())
	defer f.Close()
	if got, err := digest(io.TeeReader(content, f)); err != nil {
		return "", err
	} else if got != want {
		return "", fmt.Errorf("%s changed while it was being shipped", path)
	}
	if err := f.Chmod(0o700); err != nil {
		return "", err
	}
	if err := f.Close(); err != nil {
		return "", err
	}
	cached := filepath.Join(folder, filepath.Base(path))
	// Hosts may share the folder, and replacing a file that another runs would break it there.
	if _, err := os.Stat(cached); err == nil {
		return cached, nil
	}
	return cached, os.Rename(f.Name(), cached)
}

// entry returns the folder for a digest, marked as just used. Making a new one clears out the unused.
func entry(d Digest) (string, error) {
	if _, err := hex.DecodeString(string(d)); err != nil || d == "" {
		return "", fmt.Errorf("%q is no digest", d)
	}
	root, err := cacheRoot()
	if err != nil {
		return "", fmt.Errorf("no cache for programs (XDG_CACHE_HOME says where it goes): %w", err)
	}
	folder := filepath.Join(root, string(d))
	if now := time.Now(); os.Chtimes(folder, now, now) == nil {
		return folder, nil
	}
	entries, _ := os.ReadDir(root)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(root, e.Name())) // the next new entry tries again
		}
	}
	return folder, os.MkdirAll(folder, 0o700)
}

func cacheRoot() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	root := filepath.Join(base, CacheFolder)
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	info, err := os.Stat(root)
	if err != nil {
		return "", err
	}
	if int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() || info.Mode()&0o022 != 0 {
		return "", fmt.Errorf("%s can be written by another user", root)
	}
	return root, nil
}
