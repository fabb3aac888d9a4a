package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Size is a number of bytes.
type Size int64

// Multiples of a byte.
const (
	KiB Size = 1 << 10
	MiB Size = 1 << 20
)

// String gives the size as ParseSizes reads it.
func (s Size) String() string {
	switch {
	case s >= MiB && s%MiB == 0:
		return fmt.Sprintf("%dMiB", s/MiB)
	case s >= KiB && s%KiB == 0:
		return fmt.Sprintf("%dKiB", s/KiB)
	}
	return fmt.Sprintf("%dB", int64(s))
}

var multiples = map[string]Size{"": 1, "b": 1, "k": KiB, "kb": KiB, "kib": KiB, "m": MiB, "mb": MiB, "mib": MiB}

// ParseSizes reads sizes such as 8, 4K and 1MiB, and ranges such as 8..1M, which double. It returns them in
// order. Each must be a multiple of 8 bytes, up to most.
func ParseSizes(items []string, most Size) ([]Size, error) {
	var sizes []Size
	for _, item := range items {
		first, last, isRange := strings.Cut(item, "..")
		if !isRange {
			last = first
		}
		from, to := parseSize(first), parseSize(last)
		if from == 0 || from%8 != 0 || to < from || to > most {
			return nil, fmt.Errorf("size %.40q: want a multiple of 8 bytes up to %v, such as 64, 4K or 1M, or a range such as 8..1M", item, most)
		}
		for s := from; s <= to; s *= 2 {
			sizes = append(sizes, s)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

// parseSize returns 0 for what is not a size.
func parseSize(text string) Size {
	text = strings.ToLower(strings.TrimSpace(text))
	suffix := strings.TrimLeft(text, "0123456789")
	number, err := strconv.ParseUint(strings.TrimSuffix(text, suffix), 10, 32)
	if err != nil {
		return 0
	}
	return Size(number) * multiples[strings.TrimSpace(suffix)]
}
