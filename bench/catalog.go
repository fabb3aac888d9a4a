// Package bench is the tests of the benchmark suite, and the program that runs them on each rank. Package
// peer holds the same tests in C, package native lets some of them use the transports' own APIs, package contest
// lets the contenders take turns, package record keeps the outcome and package report shows it. Command weftbench
// joins them.
package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weftmpi/weft/bench/record"
)

// A Group names related tests.
type Group string

// The groups.
const (
	messages    Group = "messages"
	oneSided    Group = "one-sided"
	collectives Group = "collectives"
	nonBlocking Group = "non-blocking"
	kernels     Group = "kernels"
	launching   Group = "launching"
)

// Startup is the test that is timed from outside: it is a job with no rows.
const Startup = "startup"

// MaxBytes is the largest size of any test.
const MaxBytes = 256 * mib

const (
	kib = record.KiB
	mib = record.MiB
	// word is the size of the tests' elements.
	word record.Size = 8
)

// A Test is one kind of work.
type Test struct {
	record.Test
	Group Group

	sizes   sizes
	gauge   gauge
	prepare func(*rank) (work, error)
	native  nativeTest
}

// sizes are those that a test takes: the multiples of unit up to most. Without a unit it has one fixed size.
type sizes struct {
	usual      []record.Size
	unit, most record.Size
}

func usually(usual ...record.Size) sizes { return sizes{usual, word, MaxBytes} }

func (s sizes) within(unit, most record.Size) sizes { return sizes{s.usual, unit, most} }

var (
	noData   = sizes{usual: []record.Size{0}}
	oneWord  = sizes{usual: []record.Size{word}}
	standard = usually(word, 4*kib, 256*kib)
)

// Pair reports whether the test is for exactly two ranks.
func (t Test) Pair() bool { return t.Group == messages || t.Group == oneSided }

// Sizes returns those of the wanted sizes that the test takes, or its usual ones if none is wanted.
func (t Test) Sizes(wanted []record.Size) []record.Size {
	if len(wanted) == 0 || t.sizes.unit == 0 {
		return t.sizes.usual
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(s record.Size) bool {
		return s <= 0 || s > t.sizes.most || s%t.sizes.unit != 0
	})
}

func define(group Group, name, about string, s sizes, prepare func(*rank) (work, error)) Test {
	return Test{Test: record.Test{Name: name, About: about, Unit: record.Time}, Group: group, sizes: s, gauge: mean, prepare: prepare}
}

func (t Test) or(n nativeTest) Test {
	t.native = n
	return t
}

func (t Test) in(unit record.Unit, g gauge) Test {
	t.Unit, t.gauge = unit, g
	return t
}

// Tests returns the whole suite.
func Tests() []Test {
	return []Test{
		define(messages, "latency", "Half of the median round trip",
			usually(word, 128, 2*kib, 16*kib, 256*kib, 4*mib), pingPong).in(record.Time, median).or(nativePingPong),
		define(messages, "latency-p99", "Half of the 99th percentile of round trips",
			usually(word, 2*kib), pingPong).in(record.Time, tail).or(nativePingPong),
		define(messages, "bandwidth", "Bursts of messages, one way", usually(kib, 16*kib, 256*kib, 2*mib), stream).in(record.Bandwidth, mean),
		define(messages, "bibandwidth", "Bursts of messages both ways at once, summed",
			usually(kib, 16*kib, 256*kib), streamBothWays).in(record.Bandwidth, mean),
		define(messages, "rate", "Bursts of short messages, one way", usually(word, 64, 512).within(word, 4*kib), stream).in(record.Rate, mean),
		define(messages, "cpu", "Processor time of both ranks during bandwidth", usually(16*kib, 256*kib), stream).in(record.Cost, processor),
		define(messages, "overlap", "Isend, a fixed computation, Wait and the receiver's answer", usually(64*kib, mib), overlap),
		define(messages, "column", "Half a round trip of single elements, 128 bytes apart",
			usually(128, 4*kib, 64*kib).within(word, 16*mib), stridedPingPong(1, 16)),
		define(messages, "face", "Half a round trip of 256-byte blocks, 1 KiB apart",
			usually(kib, 16*kib, 256*kib).within(256, 64*mib), stridedPingPong(32, 128)),
		define(messages, "object", "Half a round trip of a record whose size the receiver does not know", usually(word, 2*kib, 64*kib), objectPingPong),

		define(oneSided, "put", "Put and Flush", standard, put).or(nativePut),
		define(oneSided, "get", "Get and Flush", standard, get).or(nativeGet),
		define(oneSided, "put-get", "Half of putting fresh data and getting it back", standard, putGet),
		define(oneSided, "accumulate", "Accumulate a sum, and Flush", standard, accumulate),
		define(oneSided, "fetch-add", "FetchAndOp on one integer", oneWord, fetchAdd),
		define(oneSided, "compare-swap", "CompareAndSwap on one integer", oneWord, compareSwap),

		define(collectives, "barrier", "Barrier", noData, barrier(blocking)),
		define(collectives, "bcast", "Bcast from each rank in turn", standard, bcast(blocking)),
		define(collectives, "reduce", "Reduce a sum to each rank in turn", standard, reduce),
		define(collectives, "allreduce", "Allreduce a sum", usually(word, kib, 16*kib, mib), allreduce(blocking)),
		define(collectives, "reduce-scatter", "ReduceScatter a sum, of this size for each rank", standard, reduceScatter),
		define(collectives, "scan", "Scan a sum", standard, scan),
		define(collectives, "exscan", "Exscan a sum", standard, exscan),
		define(collectives, "gather", "Gather this size from every rank to each in turn", standard, gather(even)),
		define(collectives, "gatherv", "Gatherv, with every other part halved", standard, gather(uneven)),
		define(collectives, "scatter", "Scatter this size to every rank from each in turn", standard, scatter(even)),
		define(collectives, "scatterv", "Scatterv, with every other part halved", standard, scatter(uneven)),
		define(collectives, "allgather", "Allgather this size from every rank", standard, allgather(even)),
		define(collectives, "allgatherv", "Allgatherv, with every other part halved", standard, allgather(uneven)),
		define(collectives, "alltoall", "Alltoall, of this size between any two ranks", standard, alltoall(even, blocking)),
		define(collectives, "alltoallv", "Alltoallv, with every other part halved", standard, alltoall(uneven, blocking)),

		define(nonBlocking, "ibarrier", "Ibarrier and Wait", noData, barrier(started)),
		define(nonBlocking, "ibcast", "Ibcast and Wait", standard, bcast(started)),
		define(nonBlocking, "iallreduce", "Iallreduce and Wait", standard, allreduce(started)),
		define(nonBlocking, "ialltoall", "Ialltoall and Wait", standard, alltoall(even, started)),

		define(kernels, "cg", "Allgatherv a vector of this size in place, then two sums of one number", usually(8*kib, 64*kib, 512*kib), cg),
		define(kernels, "ft", "Transpose a grid with this size on each rank", usually(16*kib, 256*kib, 2*mib), ft),
		define(kernels, "heat", "Swap the four edges, of this size, of each rank's tile, then take a maximum",
			usually(256, kib, 4*kib).within(word, 32*kib), heat),

		define(launching, Startup, "Start the job, meet at a barrier and exit", noData, nil),
	}
}

// testOf returns the test that has the case.
func testOf(c record.Case) (Test, bool) {
	for _, t := range Tests() {
		if t.Name == c.Test {
			return t, slices.Contains(t.Sizes([]record.Size{c.Bytes}), c.Bytes)
		}
	}
	return Test{}, false
}

// Select returns the tests that have one of the names or are in a group that has, or all if there are no names.
func Select(names []string) ([]Test, error) {
	tests := Tests()
	var known []string
	for _, t := range tests {
		if !slices.Contains(known, string(t.Group)) {
			known = append(known, string(t.Group))
		}
		known = append(known, t.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no test or group is called %.40q: there are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(tests, func(t Test) bool {
		return len(names) > 0 && !slices.Contains(names, t.Name) && !slices.Contains(names, string(t.Group))
	}), nil
}
