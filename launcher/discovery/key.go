package discovery

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weftmpi/weft/internal/shell"
)

// keyVariable names the variable that holds the path of the key file, where that is not the usual one.
const keyVariable = "WEFT_KEY_FILE"

// A key file is three words: keyLabel, the format's version, and the key in hexadecimal.
const (
	keyLabel   = "weft-cluster-key"
	keyVersion = "1"
	maxKeyFile = 4096
)

// A Key is a cluster's secret. Whoever has it can run programs on every agent.
type Key [32]byte

// KeyPath returns path, or if that is empty the file that the variable or the user's configuration folder gives.
func KeyPath(path string) (string, error) {
	if path == "" {
		path = os.Getenv(keyVariable)
	}
	if path != "" {
		return path, nil
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no place for the cluster key (--key names one): %w", err)
	}
	return filepath.Join(folder, "weft", "cluster.key"), nil
}

// CreateKey writes a new key to a file that only this user can read. It never replaces one.
func CreateKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and agents may be using it: remove it first, or name another file with --key", path)
	} else if err != nil {
		return err
	}
	var key Key
	_, _ = rand.Read(key[:]) // documented never to fail
	_, err = fmt.Fprintf(f, "%s %s %x\n", keyLabel, keyVersion, key[:])
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// ReadKey reads the key file that [KeyPath] gives. It refuses one that another user could read or change.
func ReadKey(path string) (Key, error) {
	path, err := KeyPath(path)
	if err != nil {
		return Key{}, err
	}
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Key{}, fmt.Errorf(`no cluster key at %s: make one with "gorun keygen", and copy it to every machine`, path)
	} else if err != nil {
		return Key{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	quoted := shell.Quote(path)
	switch {
	case err != nil:
		return Key{}, err
	case info.IsDir():
		return Key{}, fmt.Errorf("%s is a folder, not a cluster key", path)
	case int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid():
		return Key{}, fmt.Errorf("the cluster key belongs to another user: use a copy of your own, or run: chown %d %s", os.Geteuid(), quoted)
	case info.Mode()&0o077 != 0:
		return Key{}, fmt.Errorf("the cluster key is open to other users (mode %04o): run: chmod 600 %s", info.Mode().Perm(), quoted)
	}
	key, err := parseKey(f)
	if err != nil {
		return Key{}, fmt.Errorf("%s: %w", path, err)
	}
	return key, nil
}

// parseKey quotes nothing that might be part of a secret.
func parseKey(r io.Reader) (key Key, err error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxKeyFile+1))
	switch words := strings.Fields(string(text)); {
	case err != nil:
		return key, err
	case len(text) > maxKeyFile || len(words) < 2 || words[0] != keyLabel:
		return key, errors.New(`not a cluster key, as "gorun keygen" writes it`)
	case words[1] != keyVersion && len(words[1]) <= 4:
		return key, fmt.Errorf("the key has format version %q, and this gorun reads version %s", words[1], keyVersion)
	case len(words) == 3 && words[1] == keyVersion && len(words[2]) == hex.EncodedLen(len(key)):
		if _, err := hex.Decode(key[:], []byte(words[2])); err == nil {
			return key, nil
		}
	}
	return Key{}, errors.New("the key is damaged: copy it again")
}
