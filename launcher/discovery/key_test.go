package discovery

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample(t testing.TB) string {
	text, err := os.ReadFile("testdata/sample-v1.key")
	require.NoError(t, err)
	return strings.TrimSpace(string(text))
}

func readSaved(t *testing.T, text string, mode os.FileMode) (Key, error) {
	path := filepath.Join(t.TempDir(), "it's a key")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	require.NoError(t, os.Chmod(path, mode))
	return ReadKey(path)
}

func TestAVersion1KeyOpensAsPeopleSaveIt(t *testing.T) {
	var want Key
	for i := range want {
		want[i] = byte(i)
	}
	for _, form := range []string{"%s\n", "%s", "%s\r\n", "\ufeff%s\r\n\r\n", "  %s \n\n"} {
		key, err := readSaved(t, fmt.Sprintf(form, sample(t)), 0o400)
		require.NoError(t, err, form)
		assert.Equal(t, want, key)
	}
}

func TestBadKeyFilesNameTheCause(t *testing.T) {
	good := sample(t)
	for text, want := range map[string]string{
		"":                                     "not a cluster key",
		"ssh-ed25519 AAAA":                     "not a cluster key",
		good + strings.Repeat(" ", maxKeyFile): "not a cluster key",
		strings.Replace(good, " 1 ", " 2 ", 1): `version "2"`,
		strings.Replace(good, " 1 ", " ", 1):   "damaged",
		good[:len(good)-2]:                     "damaged",
		good[:len(good)-1] + "g":               "damaged",
		good + "\n" + good:                     "damaged",
	} {
		_, err := readSaved(t, text, 0o600)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "0a0b0c")
	}
	_, err := readSaved(t, good, 0o640)
	assert.ErrorContains(t, err, "chmod 600 '/")
	assert.ErrorContains(t, err, `/it'\''s a key'`)
}

func TestANewKeyIsPrivateAndNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "weft", "cluster.key")
	require.NoError(t, CreateKey(path))
	first, err := ReadKey(path)
	require.NoError(t, err)
	assert.NotZero(t, first)
	assert.ErrorContains(t, CreateKey(path), "exists")
	again, err := ReadKey(path)
	require.NoError(t, err)
	assert.Equal(t, first, again)
}

func FuzzParseKey(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Add([]byte("\xff\xfew\x00"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if key, err := parseKey(bytes.NewReader(text)); err != nil {
			assert.Zero(t, key)
		}
	})
}
