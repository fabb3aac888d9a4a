// Package pmi speaks PMI-1.1, the line protocol by which the ranks of a job find each other under
// gorun, Slurm, Hydra and Flux. It imports only the standard library.
package pmi

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The variables by which a launcher tells a rank how to reach it: an inherited socket with the rank and
// the job's size, or an address with a number to present there.
const (
	FDVariable   = "PMI_FD"
	RankVariable = "PMI_RANK"
	SizeVariable = "PMI_SIZE"
	PortVariable = "PMI_PORT"
	IDVariable   = "PMI_ID"
)

// MaxValue is the longest value that every launcher takes. They advertise 1,024 bytes, but Slurm
// counts the rest of the line against that.
const MaxValue = 900

// maxLine bounds a request or a reply.
const maxLine = 4096

// A Pair is an entry of the job's store. Neither part holds white space, and a key holds no '='.
type Pair struct{ Key, Value string }

// A line is a request or a reply: name=value fields in any order, with spaces between them.
type line string

// readLine takes the next line from a reader whose buffer holds maxLine bytes.
func readLine(r *bufio.Reader) (line, error) {
	text, err := r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return "", fmt.Errorf("a PMI line is longer than %d bytes", maxLine)
	} else if err != nil {
		return "", err
	}
	return line(text[:len(text)-1]), nil
}

// field returns the value of the first field of that name, or "".
func (l line) field(name string) string {
	for field := range strings.SplitSeq(string(l), " ") {
		if key, value, _ := strings.Cut(field, "="); key == name {
			return value
		}
	}
	return ""
}

func (l line) number(name string) (int, error) {
	n, err := strconv.Atoi(l.field(name))
	if err != nil {
		return 0, fmt.Errorf("the PMI line %q has no number in %q", l, name)
	}
	return n, nil
}
