package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// planOf takes a command line that may begin with variables, as in a shell.
func planOf(line string) (*plan, error) {
	words, env := strings.Fields(line), map[string]string{}
	for len(words) > 0 && strings.Contains(words[0], "=") && words[0][0] != '-' {
		name, value, _ := strings.Cut(words[0], "=")
		env[name], words = value, words[1:]
	}
	o, err := parseOptions(words, func(name string) string { return env[name] })
	if err != nil || o.help || o.version {
		return nil, err
	}
	return makePlan(o)
}

func TestPlacement(t *testing.T) {
	for line, want := range map[string]string{
		"-H a,b:2 p":                                              "a b b",
		"-host a:2,b:2 -np 6 p":                                   "a a b b a a",
		"-hosts a:2,b -n5 --map-by node p":                        "a b a a b",
		"--host=a,b -N 2 p":                                       "a a b b",
		"-hosts a,b -ppn 2 -n 3 p":                                "a a b",
		"-H a,a,b --oversubscribe --allow-run-as-root p -n 9":     "a a b",
		"-n 1 -H a,b p : -n 2 -host c q : -n 1 r":                 "a c c b",
		"-hostfile testdata/hosts p":                              "a a b b b",
		"-machinefile testdata/hosts -n 3 p":                      "a a b",
		"-f testdata/hosts -map-by node -n 3 p":                   "a b a",
		"--emulate 3 -n 7 p":                                      "host0 host0 host0 host1 host1 host2 host2",
		"--emulate ring:4 -n 2 p":                                 "host0 host1",
		"--emulate 2 -n 4 --map-by node p":                        "host0 host1 host0 host1",
		"--emulate torus:2x2 p":                                   "host0 host1 host2 host3",
		"SLURM_JOB_NODELIST=n[1-2] SLURM_TASKS_PER_NODE=2,1 p":    "n1 n1 n2",
		"SLURM_JOB_NODELIST=n[1-2] SLURM_TASKS_PER_NODE=2 -H a p": "a",
	} {
		p, err := planOf(line)
		require.NoError(t, err, line)
		var names []string
		for _, s := range p.ranks {
			names = append(names, s.Name)
		}
		assert.Equal(t, want, strings.Join(names, " "), line)
	}
}

func TestBadCommandLinesNameTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"-n 2":                         "no program",
		"-n":                           "-n needs a value",
		"-n 0 p":                       "-n 0: want a number from 1",
		"-n 5000 p":                    "more than 4096 ranks",
		"-H a:65536,b:65536 p":         "65536 ranks at most",
		"--mca btl tcp p":              "unknown flag --mca",
		"-env A":                       "needs a name and a value",
		"--encrypt=0 p":                "takes no value",
		"--map-by socket p":            "want slot or node",
		"--link tcp p":                 "--link tcp: want auto, ether or udp",
		"WEFT_LINK=tcp p":              `WEFT_LINK="tcp": want`,
		"--trace ./p":                  "no program to run: ./p is the value of --trace",
		"--profil p":                   "did you mean --profile?",
		"--tarnsport x p":              "did you mean --transport?",
		"-f absent p":                  "-f absent: no such file",
		"--timeout soon p":             "want seconds",
		"MPIEXEC_TIMEOUT=soon p":       "MPIEXEC_TIMEOUT=soon",
		"--loss 5 p":                   "need --emulate",
		"--emulate 2 --loss NaN p":     "want a percentage",
		"--emulate 2 -H a p":           "makes its own hosts",
		"--emulate torus:4 p":          "torus:AxB",
		"--emulate torus:9x9x9 p":      "512 hosts",
		"--emulate ring:4 --rails 2 p": "has none",
		"-H a -f testdata/hosts p":     "given twice",
		"-H -oProxyCommand p":          "not a host's name",
		"-n 1 p : q":                   "q needs its own -n",
	} {
		_, err := planOf(line)
		assert.ErrorContains(t, err, want, line)
	}
}

func TestTheTimeoutFlagOverridesItsVariable(t *testing.T) {
	for line, want := range map[string]time.Duration{"MPIEXEC_TIMEOUT=90 p": 90 * time.Second, "MPIEXEC_TIMEOUT=90 --timeout 2h p": 2 * time.Hour} {
		p, err := planOf(line)
		require.NoError(t, err)
		assert.Equal(t, want, p.timeout)
	}
}

func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{"-n4 -H a:2,b p : -n 1 -env A B q", "--emulate torus:2x3 --loss 1% -N 2 p", "- -- -= -x ="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "/") {
			t.Skip("it could name any file")
		}
		if p, _ := planOf(line); p != nil {
			total := 0
			for _, s := range p.sites {
				total += len(s.ranks)
			}
			assert.Positive(t, total)
			assert.Len(t, p.ranks, total)
		}
	})
}
