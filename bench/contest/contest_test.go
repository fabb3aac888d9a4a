package contest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/transport"
)

func TestATransportCompetesOnceItIsRegistered(t *testing.T) {
	if _, err := transport.Lookup("pigeon"); err != nil {
		transport.Register("pigeon", func(transport.Config) (transport.Transport, error) { return nil, err })
	}
	one, two := fmt.Sprint((&Plan{Encrypt: true}).settings(1)), fmt.Sprint((&Plan{}).settings(2))
	assert.Regexp(t, `^\[ships .*pigeon/ether pigeon/udp .*pigeon/udp\+encrypt`, one)
	assert.NotContains(t, one, "ships+encrypt")
	assert.Regexp(t, `^\[auto .*pigeon/ether pigeon/udp`, two)
	assert.NotContains(t, two, "ships")
}

func TestNativeAndEncryptedSettingsFollowThePlainOnes(t *testing.T) {
	list, err := ParseSettings([]string{"auto", "ships", "clux/udp"})
	require.NoError(t, err)
	assert.Equal(t, "[auto ships clux/udp ships+native clux/udp+native clux/udp+encrypt clux/udp+native+encrypt]",
		fmt.Sprint((&Plan{Transports: list, Native: true, Encrypt: true}).settings(1)))
}

func TestParseSettings(t *testing.T) {
	list, err := ParseSettings([]string{"slurpoe", " slurpoe/udp", "auto/udp+encrypt", "ships"})
	require.NoError(t, err)
	assert.Equal(t, "[slurpoe/ether slurpoe/udp auto/udp+encrypt ships]", fmt.Sprint(list))
	assert.Equal(t, []string{"WEFT_TRANSPORT=ships,slurpoe", "WEFT_LINK=udp", "WEFT_ENCRYPT=false"}, list[1].environment(2))
	for _, bad := range []string{"tcp", "slurpoe/tcp", "ships/udp", ""} {
		_, err := ParseSettings([]string{bad})
		assert.ErrorContains(t, err, fmt.Sprintf("%q", bad))
	}
}

func FuzzParseSettings(f *testing.F) {
	f.Add("auto,slurpoe/auto,slurpoe+encrypt,clux+native+encrypt")
	f.Add("/+encrypt")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := ParseSettings(strings.Split(text, ","))
		for _, s := range list {
			again, err := ParseSettings([]string{s.String()})
			require.NoError(t, err)
			assert.Equal(t, []Setting{s}, again)
		}
	})
}

func TestTestsForAPairKeepTwoRanks(t *testing.T) {
	t.Setenv("SLURM_JOB_ID", "")
	tests, err := bench.Select([]string{"latency", "barrier", "startup"})
	require.NoError(t, err)
	stages, err := (&Plan{Cluster: launch.Unspecified, Tests: tests, Ranks: []int{5}, Sizes: []record.Size{64}}).stages()
	require.NoError(t, err)
	var got []string
	for _, s := range stages {
		got = append(got, fmt.Sprint(&s.Stage, s.cases))
	}
	assert.Equal(t, []string{
		"2 ranks on one host [latency 64B]", "5 ranks on one host [barrier startup]",
		"2 ranks on 2 emulated hosts [latency 64B]", "5 ranks on 2 emulated hosts [barrier]",
	}, got)
}

// standIn is a contender whose job runs body before it prints each case's batches, with the given probe.
func standIn(name string, peer bool, probe, body string) *entrant {
	script := `shift 3; for c; do ` + body + `; echo noise; for i in 1 2 3; do echo "$c 1e-6 ` + probe + `"; done; done`
	return &entrant{
		Contender: record.Contender{Name: name, Peer: peer}, batches: batches{},
		command: launch.Command{Args: []string{"sh", "-c", script, "sh"}},
	}
}

func play(t *testing.T, entrants ...*entrant) (*contest, *stage) {
	c := &contest{Plan: &Plan{Rounds: 2, Silence: time.Minute}, run: &record.Run{}}
	s := &stage{entrants: entrants, cases: []record.Case{{Test: "a"}, {Test: "b"}, {Test: "c"}}}
	for _, e := range entrants {
		e.cases = slices.Clone(s.cases)
	}
	c.measure(t.Context(), s, time.Hour, func(float64, string) {})
	return c, s
}

func TestAFailureCostsOnlyItsOwnCase(t *testing.T) {
	const fails = `[ $c != b:0 ] || { echo "$c 1e-9 0"; echo wrong data >&2; exit 3; }`
	c, s := play(t, standIn("good", false, "0", ":"), standIn("peer", true, "0", fails))
	assert.Empty(t, c.failed)
	require.Len(t, c.run.Notes, 1)
	assert.Contains(t, c.run.Notes[0], "peer failed at b: exit status 3: wrong data")
	for i, want := range []int{6, 0, 6} {
		assert.Len(t, s.Rows[i].Batches["good"], 6)
		assert.Len(t, s.Rows[i].Batches["peer"], want)
	}

	c, _ = play(t, standIn("weft", false, "0", `[ $c != c:0 ] || exit 0`))
	require.Len(t, c.failed, 1)
	assert.ErrorContains(t, c.failed[0], "weft failed at c")
}

func TestCasesThatMetDifferentMoodsGetMoreRounds(t *testing.T) {
	_, s := play(t, standIn("near", false, "5e-8", ":"), standIn("moody", true, "$p", `p=5e-8; [ $c != b:0 ] || p=3e-7`))
	for i, want := range []int{6, 18, 6} {
		assert.Len(t, s.Rows[i].Batches["near"], want)
	}
}

func TestAForeignJobMayHangOnce(t *testing.T) {
	hangsOnce := []string{"sh", "-c", `[ -e "$0" ] || { touch "$0"; exec sleep 60; }`, t.TempDir() + "/tried"}
	_, err := take(t.Context(), launch.Command{Args: hangsOnce, Foreign: true}, bench.Turn{}, 2*time.Second)
	assert.NoError(t, err)
}

func TestASilentJobIsEnded(t *testing.T) {
	_, err := take(t.Context(), launch.Command{Args: []string{"sh", "-c", "exec sleep 60"}}, bench.Turn{}, 10*time.Millisecond)
	assert.ErrorContains(t, err, "no result in 10ms")
}
