package hosts

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFile = 16 << 20

// ReadFile reads a host file in the form of Open MPI ("h slots=4"), MPICH ("h:4") or PBS (a line for each slot).
func ReadFile(path string) ([]Host, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer f.Close()
	return parseFile(path, f)
}

func parseFile(path string, r io.Reader) ([]Host, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s: a host file may hold %d MiB at most", path, maxFile>>20)
	}
	var l list
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		number++
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(strings.ReplaceAll(line, "=", " = "))
		if len(words) == 0 {
			continue
		}
		h, err := parseLine(words)
		if err == nil {
			err = l.add(h)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if len(l.hosts) == 0 {
		return nil, fmt.Errorf("%s: the file names no host", path)
	}
	return l.hosts, nil
}

// parseLine reads an entry, and then NAME, "=" and VALUE for each of its settings.
func parseLine(words []string) (Host, error) {
	h, err := parseEntry(words[0])
	for rest := words[1:]; err == nil && len(rest) > 0; rest = rest[3:] {
		if len(rest) < 3 || rest[1] != "=" {
			return h, fmt.Errorf("%.80q after the host: want slots=N, and one host on a line", rest[0])
		}
		err = h.set(rest[0], rest[2])
	}
	h.Slots = cmp.Or(h.Slots, h.MaxSlots, 1)
	return h, err
}

func (h *Host) set(name, value string) (err error) {
	switch strings.ToLower(name) {
	case "slots", "cpu", "count":
		if h.Slots != 0 {
			return fmt.Errorf("the slots of %s are given twice", h.Name)
		}
		h.Slots, err = parseSlots(value)
	case "max_slots", "max-slots":
		h.MaxSlots, err = parseSlots(value)
	case "user", "username":
		if h.User = value; !isName(value) {
			return fmt.Errorf("%.80q is not a user's name", value)
		}
	default:
		return fmt.Errorf("unknown setting %.80q: want slots, max_slots or user", name)
	}
	return err
}
