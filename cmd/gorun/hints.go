package main

import (
	"fmt"
	"regexp"
	"strconv"
)

// unknownFlag suggests a flag of the usage text that differs by a slip of the hand.
func unknownFlag(typed, name string) error {
	for _, known := range regexp.MustCompile(`--([a-z-]{4,})`).FindAllStringSubmatch(usage, -1) {
		if nearlyEqual(name, known[1]) {
			return fmt.Errorf("unknown flag %s: did you mean %s?", typed, known[0])
		}
	}
	return fmt.Errorf("unknown flag %s: see gorun --help", typed)
}

// nearlyEqual reports whether one letter is missing, extra or wrong, or two have changed places.
func nearlyEqual(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}

// programHint goes after the error for a program that does not exist.
func programHint(name string) string {
	if _, err := strconv.Atoi(name); err == nil {
		return "; for that many ranks, write -n " + name
	}
	if name == "run" {
		return `; gorun needs no "run" before the program`
	}
	return ""
}
