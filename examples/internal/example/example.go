// Package example holds the plumbing that the examples share: flags with limits, and a hash of a result.
package example

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/fnv"
	"os"
	"strconv"
)

// IntFlag defines a flag that sets *value to a number from least to most. The default is *value as it is.
func IntFlag(value *int, name string, least, most int, usage string) {
	flag.Func(name, fmt.Sprintf("%s (default %d)", usage, *value), func(text string) (err error) {
		if *value, err = strconv.Atoi(text); err != nil || *value < least || *value > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return nil
	})
}

// ParseFlags is [flag.Parse] for a program that takes nothing but flags.
func ParseFlags() {
	if flag.Parse(); flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "unexpected argument %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	}
}

// Hash returns a hash of every bit of values, by which two runs can be compared.
func Hash[T float64 | int64](values []T) uint64 {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, values) // a hash accepts every write
	return hash.Sum64()
}
