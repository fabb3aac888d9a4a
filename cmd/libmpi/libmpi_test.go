package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/launcher/cabi"
)

var install = sync.OnceValues(func() (cabi.Installation, error) { return cabi.Install(io.Discard) })

func library(t *testing.T) cabi.Installation {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the C library is for Linux")
	}
	rig.Tool(t, "cc")
	installed, err := install()
	require.NoError(t, err)
	return installed
}

func succeed(t *testing.T, r rig.Result) string {
	t.Helper()
	require.Equal(t, 0, r.Status, "%s%s", r.Stdout, r.Stderr)
	require.Empty(t, r.Stderr)
	return r.Stdout
}

func run(t *testing.T, env []string, path string, args ...string) string {
	t.Helper()
	cmd := rig.Command(t, path, args...)
	cmd.Env = append(cmd.Environ(), env...)
	return succeed(t, rig.Start(t, cmd)())
}

// compile returns the executable that a compiler makes of the files that match a pattern.
func compile(t *testing.T, pattern string, compiler ...string) string {
	t.Helper()
	sources, err := filepath.Glob(pattern)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "program")
	run(t, []string{"MPICH_CC=cc"}, compiler[0], append(append(compiler[1:], sources...), "-Wall", "-Werror", "-pthread", "-o", path)...)
	return path
}

func gorunCC(t *testing.T, pattern string) string {
	t.Helper()
	library(t)
	return compile(t, pattern, rig.Build(t, "cmd/gorun"), "cc")
}

// mpich returns the path of a file in the reference installation.
func mpich(t *testing.T, file string) string {
	t.Helper()
	prefix := os.Getenv("WEFT_TEST_MPICH")
	if prefix == "" {
		rig.Missing(t, "needs the prefix of MPICH 5 in WEFT_TEST_MPICH")
	}
	return filepath.Join(prefix, file)
}

const suite = "testdata/suite/*.c"

func TestSuite(t *testing.T) {
	t.Parallel()
	program := gorunCC(t, suite)
	want := succeed(t, rig.Gorun(t, "-n", "3", "--transport", "ships", program))
	require.Contains(t, want, "threads: done")
	for _, transport := range []string{"slurpoe", "clux", "elbrus"} {
		t.Run(transport, func(t *testing.T) {
			assert.Equal(t, want, succeed(t, rig.Gorun(t, "-n", "3", "--emulate", "3", "--transport", transport, program)))
		})
	}
	t.Run("eight ranks", func(t *testing.T) { succeed(t, rig.Gorun(t, "-n", "8", program)) })
	t.Run("on MPICH", func(t *testing.T) {
		env := []string{"LD_LIBRARY_PATH=" + mpich(t, "lib")}
		assert.Equal(t, want, run(t, env, mpich(t, "bin/mpiexec.gforker"), "-n", "3", program))
	})
	t.Run("built by MPICH", func(t *testing.T) {
		foreign := compile(t, suite, mpich(t, "bin/mpicc_abi"))
		assert.Equal(t, want, succeed(t, rig.Gorun(t, "-n", "3", foreign)))

		rig.Namespaces(t)
		// The other host is this one with an empty cache, and with the library's folder hidden.
		cache, shell := t.TempDir(), filepath.Join(t.TempDir(), "rsh")
		script := fmt.Sprintf("shift\nXDG_CACHE_HOME=%q exec %s -rm sh -c 'mount -t tmpfs none \"$0\" && eval \"$*\"' %q \"$@\"\n",
			cache, rig.Tool(t, "unshare"), library(t))
		require.NoError(t, os.WriteFile(shell, []byte(script), 0o600)) // it could be busy if run directly, as other tests fork
		assert.Equal(t, want, succeed(t, rig.Gorun(t, "--rsh", "sh "+shell, "-H", "elsewhere:3", foreign)))
		shipped, err := filepath.Glob(filepath.Join(cache, "weft/*/*", cabi.Name))
		require.NoError(t, err)
		assert.Len(t, shipped, 1)
	})
}

func TestCases(t *testing.T) {
	t.Parallel()
	program := gorunCC(t, "testdata/cases.c")
	for name, want := range map[string]rig.Result{
		"returned": {Stdout: `^55 .*MPI_File_open: Weft does not support this function
3 .*MPI_Sendrecv: .*int32.*float64.*
39 out of memory.*
50 .*MPI_Put: .*not open.*
48 .*bytes 4 to 12 are outside the 8 that rank 1 has.*
48 .*displacement 72057594037927936 is far outside the 8 bytes.*
cancelled 1, barriers 1
$`},
		"signals":     {Stdout: "^0 interrupted, 0 strays\n$"},
		"abort":       {Status: 7, Stdout: "last words"},
		"fatal":       {Status: 6, Stderr: `MPI_Send: rank 5 is not one of the communicator's 2 \(MPI_ERR_RANK\)`},
		"unsupported": {Status: 55, Stderr: `MPI_Open_port: .*\(MPI_ERR_UNSUPPORTED_OPERATION\)`},
		"disagree":    {Status: 40, Stderr: `MPI_Allreduce: ranks disagree.* of 2 int32.*\(MPI_ERR_NOT_SAME\)`},
		"crash":       {Status: 139, Stderr: "rank 1"},
		"leftover":    {Stderr: "warning: MPI_Finalize on rank 0: .*4 bytes with tag 3 from rank 1"},
		"early":       {Status: 16, Stderr: "MPI_Barrier: MPI_Init has not been called"},
		"late":        {Status: 16, Stderr: "MPI_Barrier: MPI_Finalize has been called"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := rig.Gorun(t, "-n", "2", program, name)
			assert.Equal(t, want.Status, got.Status, got.Stderr)
			assert.Regexp(t, want.Stdout, got.Stdout)
			assert.Regexp(t, want.Stderr, got.Stderr)
		})
	}
	t.Run("without a launcher", func(t *testing.T) { assert.Empty(t, run(t, nil, program, "nothing")) })
}

func TestCAndGoShareAWorld(t *testing.T) {
	t.Parallel()
	inC, inGo := gorunCC(t, "../../examples/mixed/c/mixed.c"), rig.Build(t, "examples/mixed")
	assert.ElementsMatch(t, []string{
		"rank 0, in C, got 9; its half has 10 of 14\n",
		"rank 1, in C, got 0; its half has 4 of 14\n",
		"rank 2, in Go, got 1; its half has 10 of 14\n",
		"rank 3, in Go, got 4; its half has 4 of 14\n",
	}, slices.Collect(strings.Lines(succeed(t, rig.Gorun(t, "-n", "2", inC, ":", "-n", "2", inGo)))))

	inC, inGo = gorunCC(t, "testdata/twins/c/twin.c"), rig.Build(t, "cmd/libmpi/testdata/twins")
	want := succeed(t, rig.Gorun(t, "-n", "3", inGo))
	assert.Equal(t, "[3 6 3 1 6 3 1 2 3 1 2 3 1 2 3 1 2 3]\n", want)
	assert.Equal(t, want, succeed(t, rig.Gorun(t, "-n", "1", inC, ":", "-n", "1", inGo, ":", "-n", "1", inC)))
	t.Run("on two hosts", func(t *testing.T) {
		assert.Equal(t, want, succeed(t, rig.Gorun(t, "--emulate", "2", "-n", "1", inGo, ":", "-n", "1", inC, ":", "-n", "1", inGo)))
	})
}
