package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestInputReachesOnlyRankZero(t *testing.T) {
	data := noise(10 << 20)
	everyWay(t, func(t *testing.T, w way) {
		cmd := w.command(t, "-n", "2", probe(t), "0@nap=100", "digest")
		cmd.Stdin = bytes.NewReader(data)
		assert.Equal(t, []string{
			fmt.Sprintf("0 %d %x", len(data), sha256.Sum256(data)),
			fmt.Sprintf("1 0 %x", sha256.Sum256(nil)),
		}, succeeded(t, rig.Start(t, cmd)()))

		cmd = w.command(t, "-n", "2", probe(t), "nap=50")
		cmd.Stdin = bytes.NewReader(data)
		succeeded(t, rig.Start(t, cmd)())
	})
}

func TestBinaryOutputIsUnchanged(t *testing.T) {
	data := noise(2 << 20)
	everyWay(t, func(t *testing.T, w way) {
		cmd := w.command(t, "-n", "2", "cat")
		cmd.Stdin = bytes.NewReader(data)
		assert.True(t, rig.Start(t, cmd)().Stdout == string(data))
	})
}

func TestLinesWrittenInPiecesStayWhole(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		lines := succeeded(t, w.run(t, "-n", "3", probe(t), "pieces"))
		require.Equal(t, 9, len(lines))
		for i, line := range lines {
			assert.True(t, line == strings.Repeat(fmt.Sprint(i/3), 100_000), "line %d", i)
		}
	})
}

func TestAPromptIsVisible(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		cmd := w.command(t, "-n", "2", probe(t), "0@print=name?", "0@echo")
		input, err := cmd.StdinPipe()
		require.NoError(t, err)
		s := converse(t, cmd)
		prompt, err := s.ReadString('?')
		require.NoError(t, err)
		assert.Equal(t, "name?", prompt)
		_, _ = io.WriteString(input, "Weft\n")
		assert.Equal(t, []string{"got Weft"}, s.lines(1))
		assert.Zero(t, s.wait().Status)
	})
}

func TestLastWordsAreNotLost(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		r := w.run(t, "-n", "2", probe(t), "join", "1@print=last words", "1@abort=3", "barrier")
		assert.Equal(t, "last words", r.Stdout)
	})
}

func TestAJobEndsWhenItsReaderDoes(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		s := converse(t, w.command(t, "-n", "2", "sh", "-c", "exec yes $$"))
		pids := s.lines(1)
		s.pipe.Close()
		assert.NotZero(t, s.wait().Status)
		assertGone(t, pids)
	})
}

func TestOutputThatCannotBeWrittenFailsTheJob(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	require.NoError(t, err)
	defer full.Close()
	cmd := rig.GorunCommand(t, "-n", "1", "echo", "result")
	cmd.Stdout = full
	r := rig.Start(t, cmd)()
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "no space left")
}

func TestOutputIsTaggedAndKept(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	r := rig.Gorun(t, "-n", "2", "-l", "--output-filename", folder, "sh", "-c", "echo out$PMI_RANK; echo err$PMI_RANK >&2")
	assert.Equal(t, []string{"[0] out0", "[1] out1"}, succeeded(t, r))
	assert.Contains(t, r.Stderr, "[1] err1\n")
	for name, want := range map[string]string{"rank.0/stdout": "out0\n", "rank.1/stderr": "err1\n"} {
		got, err := os.ReadFile(folder + "/" + name)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}

func TestArgumentsAndVariablesArriveUnchanged(t *testing.T) {
	awkward := []string{"two words", `'single' "double"`, "$HOME `id` \\", "new\nline", "", "-n", "*", "\xff\xfe"}
	value := strings.Join(awkward, "|")
	everyWay(t, func(t *testing.T, w way) {
		folder := t.TempDir()
		cmd := w.command(t, slices.Concat([]string{
			"-n", "2", "-x", "A", "-x", "B=" + value, "-env", "C", value, "-genv", "D", value, "-wdir", folder,
			"sh", "-c", `printf "%s|" "$A" "$B" "$C" "$D" "$WEFT_X" "$@" >$PMI_RANK`, "sh"}, awkward)...)
		cmd.Env = append(os.Environ(), "A="+value, "WEFT_X="+value)
		succeeded(t, rig.Start(t, cmd)())
		for _, rank := range []string{"0", "1"} {
			got, err := os.ReadFile(folder + "/" + rank)
			require.NoError(t, err)
			assert.Equal(t, strings.Repeat(value+"|", 6), string(got))
		}
	})
}

func TestATraceReplacesOnlyATrace(t *testing.T) {
	t.Parallel()
	path := t.TempDir() + "/file"
	for range 2 {
		verified(t, rig.Gorun(t, append([]string{"-n", "1", "--trace", path}, cg(t)...)...))
	}
	require.NoError(t, os.WriteFile(path, []byte("package main"), 0o644))
	r := rig.Gorun(t, "--trace", path, "true")
	assert.Equal(t, 2, r.Status)
	assert.Contains(t, r.Stderr, "exists and is no timeline")
	kept, _ := os.ReadFile(path)
	assert.Equal(t, "package main", string(kept))
}
