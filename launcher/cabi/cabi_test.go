package cabi

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	path := filepath.Join(folder, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func privateCache(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the C library is for Linux")
	}
	builds, err := rig.Command(t, "go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	t.Setenv("GOCACHE", strings.TrimSpace(string(builds)))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func TestTheLibraryFollowsItsSourceAndOutlivesIt(t *testing.T) {
	privateCache(t)
	rig.Tool(t, "cc")
	source := filepath.Join(t.TempDir(), "a checkout")
	t.Setenv(sourceVariable, source)
	write(t, source, "go.mod", "module "+module+"\n")
	write(t, source, "cmd/libmpi/main.go", "package main\nimport \"C\"\n//export answer\nfunc answer() C.int { return 42 }\nfunc main() {}\n")
	write(t, source, header, "int answer(void);\n")
	install := func() (Installation, string) {
		var progress strings.Builder
		installed, err := Install(&progress)
		require.NoError(t, err)
		return installed, progress.String()
	}
	installed, said := install()
	assert.Contains(t, said, "building")

	write(t, source, "main.c", "#include <mpi.h>\nint main(void) { return answer(); }\n")
	program := filepath.Join(source, "program")
	command := installed.Command([]string{filepath.Join(source, "main.c"), "-o", program})
	require.Equal(t, rig.Result{}, rig.Start(t, rig.Command(t, command[0], command[1:]...))())
	assert.Equal(t, rig.Result{Status: 42}, rig.Start(t, rig.Command(t, program))())
	assert.True(t, NeededBy("/bin/sh", "-v", program))
	assert.False(t, NeededBy("/bin/sh", "-v", source, filepath.Join(source, "main.c")))
	_, said = install()
	assert.Empty(t, said)

	write(t, source, "cmd/libmpi/main.go", "not Go")
	_, err := Install(io.Discard)
	require.ErrorContains(t, err, "main.go")

	require.NoError(t, os.RemoveAll(source))
	kept, _ := install()
	assert.FileExists(t, kept.Library())
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	privateCache(t)
	t.Setenv("CC", "no-such-compiler")
	_, err := Install(io.Discard)
	require.ErrorContains(t, err, "takes Go and a C compiler")

	t.Setenv(sourceVariable, t.TempDir())
	_, err = Install(io.Discard)
	require.ErrorContains(t, err, "set WEFT_SOURCE to a checkout")
}

func TestCommand(t *testing.T) {
	t.Setenv("CC", "ccache gcc")
	assert.Equal(t, []string{"ccache", "gcc", "-I/lib", "-c", "a.c"}, Installation("/lib").Command([]string{"-c", "a.c"}))
	t.Setenv("CC", "/bin/gorun cc")
	assert.Equal(t, "cc", Installation("/lib").Command(nil)[0])
}
