package program

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func privateCache(t *testing.T) string {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	root, err := cacheRoot()
	require.NoError(t, err)
	return root
}

func store(content string) (string, error) {
	d, _ := digest(strings.NewReader(content))
	return Store("/there/solver", d, strings.NewReader(content))
}

func TestAStaleCopyAtTheSamePathIsNotUsed(t *testing.T) {
	privateCache(t)
	path := filepath.Join(t.TempDir(), "solver")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o700))
	want, _ := digest(strings.NewReader("new"))
	_, found := Find(path, want)
	assert.False(t, found)

	_, err := Store(path, want, strings.NewReader("ne"))
	require.ErrorContains(t, err, "changed while")
	kept, err := Store(path, want, strings.NewReader("new"))
	require.NoError(t, err)
	got, found := Find(path, want)
	assert.True(t, found)
	assert.Equal(t, kept, got)
}

func TestACacheThatOthersCanWriteIsRefused(t *testing.T) {
	require.NoError(t, os.Chmod(privateCache(t), 0o777))
	_, err := store("new")
	assert.ErrorContains(t, err, "can be written by another user")
}

func TestUnusedProgramsAreClearedOut(t *testing.T) {
	privateCache(t)
	old, err := store("old")
	require.NoError(t, err)
	recent, err := store("recent")
	require.NoError(t, err)
	then := time.Now().Add(-unusedFor - time.Hour)
	require.NoError(t, os.Chtimes(filepath.Dir(old), then, then))
	_, err = store("new")
	require.NoError(t, err)
	assert.NoFileExists(t, old)
	assert.FileExists(t, recent)
}
