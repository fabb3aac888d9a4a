package bench

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/weftmpi/weft/bench/native"
	"github.com/weftmpi/weft/bench/record"
)

// A Turn is what one job measures. The Go and C programs take it as the same arguments, and rank 0 of
// either prints a line for each batch: see ParseBatch.
type Turn struct {
	Batch   time.Duration // how long each should last
	Batches int           // for each case
	Probe   string        // a file of ProbeFileSize that ranks 0 and 1 can both map, or empty
	Cases   []record.Case
	Native  *native.API // if set, it moves the data in place of MPI; it is not among the arguments
}

// Census is a case that measures nothing. It prints the numbers of ranks and of hosts in place of a batch's
// two figures, which shows whether a launcher did as it was told.
var Census = record.Case{Test: "census"}

// noProbe stands for an empty argument, which not every launcher passes on.
const noProbe = "-"

// Args returns the arguments of the ranks.
func (t Turn) Args() []string {
	args := []string{strconv.FormatInt(t.Batch.Microseconds(), 10), strconv.Itoa(t.Batches), noProbe}
	if t.Probe != "" {
		args[2] = t.Probe
	}
	for _, c := range t.Cases {
		args = append(args, spell(c))
	}
	return args
}

// ParseTurn undoes Turn.Args.
func ParseTurn(args []string) (Turn, error) {
	var t Turn
	if len(args) < 3 {
		return t, errors.New("want MICROSECONDS BATCHES PROBE_FILE [TEST:BYTES]")
	}
	if _, err := fmt.Sscan(args[0]+" "+args[1], &t.Batch, &t.Batches); err != nil {
		return t, fmt.Errorf("the length and number of batches: %w", err)
	}
	t.Batch *= time.Microsecond
	if args[2] != noProbe {
		t.Probe = args[2]
	}
	for _, arg := range args[3:] {
		c, ok := parseCase(arg)
		if !ok {
			return t, fmt.Errorf("%.40q is not TEST:BYTES", arg)
		}
		t.Cases = append(t.Cases, c)
	}
	return t, nil
}

func spell(c record.Case) string { return fmt.Sprintf("%s:%d", c.Test, int64(c.Bytes)) }

func parseCase(text string) (record.Case, bool) {
	name, digits, _ := strings.Cut(text, ":")
	bytes, err := strconv.ParseUint(digits, 10, 32)
	return record.Case{Test: name, Bytes: record.Size(bytes)}, err == nil
}

// ParseBatch reads a line of "TEST:BYTES SECONDS PROBE". A library may print other lines among them.
func ParseBatch(line string) (c record.Case, b record.Batch, ok bool) {
	var name string
	if _, err := fmt.Sscan(line, &name, &b.Seconds, &b.Probe); err != nil {
		return c, b, false
	}
	c, ok = parseCase(name)
	return c, b, ok && b.Seconds > 0 && b.Probe >= 0 && !math.IsInf(b.Seconds+b.Probe, 0)
}
