package hosts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func describe(hosts []Host) string {
	var parts []string
	for _, h := range hosts {
		parts = append(parts, fmt.Sprintf("%s*%d", h.Destination(), h.Slots))
	}
	return strings.Join(parts, " ")
}

var files = map[string]string{
	"a slots=4\nb slots = 2 max_slots=8\nc max-slots=3": "a*4 b*2 c*3",
	"a:4\nb\n":  "a*4 b*1",
	"a\nb\na\n": "a*2 b*1",
	"\ufeff# rack 1\r\n\r\n\ta\tslots=2 # new\r\nb:3 \r\n": "a*2 b*3",
	"a\rb\r":                          "a*1 b*1",
	"\xff\xfea\x00:\x002\x00\n\x00":   "a*2",
	"me@a:2\nb user=you\nme@realm@c":  "me@a*2 you@b*1 me@realm@c*1",
	"[::1]:4\nfe80::1%eth0 slots=2\n": "::1*4 fe80::1%eth0*2",
	"me@[2001:db8::2]\n10.0.0.1:2":    "me@2001:db8::2*1 10.0.0.1*2",
}

func TestHostFiles(t *testing.T) {
	for text, want := range files {
		hosts, err := parseFile("f", strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, describe(hosts))
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\nb slots=four":            `f:3: want a number of slots from 1 to 65536, not "four"`,
		"a\r\nb:0":                     `f:2: "b:0": want a number`,
		"a b":                          `f:1: "b" after the host`,
		"a:2 slots=3":                  "f:1: the slots of a are given twice",
		"a slot=2":                     `f:1: unknown setting "slot"`,
		"-v":                           `f:1: "-v" is not a host's name`,
		"a;b":                          `f:1: "a;b" is not a host's name`,
		"a:65536\na":                   "f:2: a has more than",
		"# nothing":                    "f: the file names no host",
		strings.Repeat("#\n", maxFile): "16 MiB at most",
	} {
		_, err := parseFile("f", strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestSlurmAllocations(t *testing.T) {
	hosts, err := parseSlurm("n[08-10,7],r[1-2]x[3]b,login", "2(x4),1,8(x2)")
	require.NoError(t, err)
	assert.Equal(t, "n08*2 n09*2 n10*2 n7*2 r1x3b*1 r2x3b*8 login*8", describe(hosts))
	for _, bad := range [][2]string{{"n[1-999999999]", ""}, {"[1-300][1-300]", ""}, {"n[2-1]", ""}, {"n[1", ""}, {"n", "1(x2)"}, {"n", "x"}} {
		_, err := parseSlurm(bad[0], bad[1])
		assert.Error(t, err, bad)
	}
}

func TestPlacementFillsEverySlotBeforeGoingRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var hosts []Host
		for _, slots := range rapid.SliceOfN(rapid.IntRange(1, 5), 1, 6).Draw(t, "slots") {
			hosts = append(hosts, Host{Slots: slots})
		}
		ranks := rapid.IntRange(1, 70).Draw(t, "ranks")
		placed, err := Place(hosts, ranks, rapid.SampledFrom([]Order{BySlot, ByNode}).Draw(t, "order"))
		require.NoError(t, err)
		require.Len(t, placed, ranks)
		load := make([]int, len(hosts))
		for _, i := range placed {
			load[i]++
		}
		rounds := ranks / Slots(hosts)
		for i, h := range hosts {
			assert.GreaterOrEqual(t, load[i], rounds*h.Slots)
			assert.LessOrEqual(t, load[i], (rounds+1)*h.Slots)
		}
	})
}

func TestMaxSlotsIsNeverExceeded(t *testing.T) {
	hosts := []Host{{Slots: 1, MaxSlots: 1}, {Slots: 1, MaxSlots: 3}}
	placed, err := Place(hosts, 4, BySlot)
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1, 1, 1}, placed)
	_, err = Place(hosts, 5, BySlot)
	assert.ErrorContains(t, err, "5 ranks are too many: the hosts' max_slots add up to 4")
}

func FuzzHostLists(f *testing.F) {
	for text := range files {
		f.Add(text, "")
	}
	f.Add("n[01-03,7],m", "2(x4),1")
	f.Fuzz(func(t *testing.T, text, tasks string) {
		check := func(hosts []Host, _ error) {
			for _, h := range hosts {
				require.Regexp(t, `^[\w.:@][\w.:%@-]*$`, h.Destination())
				require.Positive(t, h.Slots)
			}
		}
		check(parseFile("f", strings.NewReader(text)))
		check(ParseList(text))
		check(parseSlurm(text, tasks))
	})
}
