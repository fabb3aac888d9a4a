package hosts

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errTooManyHosts = fmt.Errorf("more than %d hosts", maxHosts)

// Allocation returns the hosts that Slurm or PBS has given to this job, or none outside an allocation.
func Allocation(getenv func(name string) string) ([]Host, error) {
	if nodes := getenv("SLURM_JOB_NODELIST"); nodes != "" {
		tasks := getenv("SLURM_TASKS_PER_NODE")
		hosts, err := parseSlurm(nodes, tasks)
		if err != nil {
			return nil, fmt.Errorf("SLURM_JOB_NODELIST=%.80q, SLURM_TASKS_PER_NODE=%.80q: %w", nodes, tasks, err)
		}
		return hosts, nil
	}
	if path := getenv("PBS_NODEFILE"); path != "" {
		hosts, err := ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("PBS_NODEFILE: %w", err)
		}
		return hosts, nil
	}
	return nil, nil
}

// parseSlurm reads nodes such as "n[01-03],gpu7" with their tasks, such as "2(x3),1".
func parseSlurm(nodes, tasks string) ([]Host, error) {
	var hosts []Host
	for _, pattern := range splitOutsideBrackets(nodes) {
		names, err := expand(pattern, maxHosts-len(hosts))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if !isName(name) {
				return nil, fmt.Errorf("%.80q is not a host's name", name)
			}
			hosts = append(hosts, Host{Name: name, Slots: 1})
		}
	}
	if tasks == "" {
		return hosts, nil
	}
	next := 0
	for run := range strings.SplitSeq(tasks, ",") {
		count, repeat, repeated := strings.Cut(strings.TrimSuffix(run, ")"), "(x")
		slots, err := parseSlots(count)
		times := 1
		if err == nil && repeated {
			times, err = parseSlots(repeat)
		}
		if err != nil {
			return nil, err
		}
		if next+times > len(hosts) {
			return nil, errors.New("there are tasks for more nodes than are listed")
		}
		for range times {
			hosts[next].Slots = slots
			next++
		}
	}
	return hosts[:next], nil // inside a step, only its own nodes have tasks
}

func splitOutsideBrackets(text string) []string {
	inside := false
	var parts []string
	start := 0
	for i, r := range text {
		switch {
		case r == '[' || r == ']':
			inside = r == '['
		case r == ',' && !inside:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// expand returns the names, up to limit, that a pattern such as "r[1-2]n[01-08,12]" stands for.
func expand(pattern string, limit int) ([]string, error) {
	names := []string{""}
	for {
		literal, rest, more := strings.Cut(pattern, "[")
		numbers := []string{""}
		if more {
			ranges, after, closed := strings.Cut(rest, "]")
			if !closed {
				return nil, errors.New("a bracket is not closed")
			}
			var err error
			if numbers, err = expandRanges(ranges, limit); err != nil {
				return nil, err
			}
			pattern = after
		}
		if len(names)*len(numbers) > limit {
			return nil, errTooManyHosts
		}
		longer := make([]string, 0, len(names)*len(numbers))
		for _, name := range names {
			for _, number := range numbers {
				if len(name)+len(literal)+len(number) > maxName {
					return nil, fmt.Errorf("a name is longer than %d bytes", maxName)
				}
				longer = append(longer, name+literal+number)
			}
		}
		if names = longer; !more {
			return names, nil
		}
	}
}

func expandRanges(ranges string, limit int) ([]string, error) {
	var numbers []string
	for span := range strings.SplitSeq(ranges, ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.ParseUint(from, 10, 31)
		high, highErr := strconv.ParseUint(to, 10, 31)
		if lowErr != nil || highErr != nil || low > high || len(from) > maxName {
			return nil, fmt.Errorf("%.20q is not a range of numbers", span)
		}
		if len(numbers)+int(high-low) >= limit {
			return nil, errTooManyHosts
		}
		for n := low; n <= high; n++ {
			numbers = append(numbers, fmt.Sprintf("%0*d", len(from), n))
		}
	}
	return numbers, nil
}
