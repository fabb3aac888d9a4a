// Package settings reads the WEFT_* variables, which configure ranks under any launcher and are the
// defaults of gorun's flags. It imports only package transport.
package settings

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/weftmpi/weft/transport"
)

// The names of the variables.
const (
	Transport     = "WEFT_TRANSPORT"
	Link          = "WEFT_LINK"
	Iface         = "WEFT_IFACE"
	Encrypt       = "WEFT_ENCRYPT"
	PeerTimeout   = "WEFT_PEER_TIMEOUT"
	Synchronous   = "WEFT_SYNCHRONOUS"
	OnDeadlock    = "WEFT_ON_DEADLOCK"
	DeadlockAfter = "WEFT_DEADLOCK_AFTER"
	Profile       = "WEFT_PROFILE"
	Trace         = "WEFT_TRACE"
)

// Settings are the values of the variables.
type Settings struct {
	Transports  []string // in order of preference; empty for auto
	Link        transport.Link
	Interfaces  []string
	Encrypt     bool
	PeerTimeout time.Duration
	Synchronous bool // every Send waits for its receive

	AbortOnDeadlock bool
	DeadlockAfter   time.Duration // how long all ranks must have been blocked
	Profile         bool
	Trace           string // the path of the timeline, if one is wanted
}

// Default returns the settings of an empty environment.
func Default() Settings {
	return Settings{Link: transport.LinkAuto, PeerTimeout: time.Minute, DeadlockAfter: 10 * time.Second}
}

// Read parses the variables that getenv returns. An empty one counts as unset.
func Read(getenv func(name string) string) (Settings, error) {
	s := Default()
	var errs []error
	read := func(name, want string, parse func(value string) bool) {
		if value := strings.TrimSpace(getenv(name)); value != "" && !parse(value) {
			errs = append(errs, fmt.Errorf("%s=%q: %w", name, value, wanted(want)))
		}
	}
	flag := func(name string, to *bool) {
		read(name, "1 or 0", func(value string) bool {
			on, err := strconv.ParseBool(value)
			*to = on
			return err == nil
		})
	}
	read(Transport, "auto, or names with commas between them", func(value string) bool {
		if value != "auto" {
			s.Transports = list(value)
		}
		return value == "auto" || len(s.Transports) > 0
	})
	read(Link, "auto, ether or udp", func(value string) bool {
		s.Link = transport.Link(value)
		return s.Link == transport.LinkAuto || s.Link == transport.LinkEther || s.Link == transport.LinkUDP
	})
	read(Iface, "interface names with commas between them", func(value string) bool {
		s.Interfaces = list(value)
		return len(s.Interfaces) > 0
	})
	duration := func(name string, to *time.Duration) {
		read(name, "seconds, or a duration such as 90s or 2h, above zero", func(value string) bool {
			d, err := ParseDuration(value)
			*to = d
			return err == nil && d > 0
		})
	}
	duration(PeerTimeout, &s.PeerTimeout)
	duration(DeadlockAfter, &s.DeadlockAfter)
	read(OnDeadlock, "report or abort", func(value string) bool {
		s.AbortOnDeadlock = value == "abort"
		return s.AbortOnDeadlock || value == "report"
	})
	s.Trace = getenv(Trace)
	flag(Profile, &s.Profile)
	flag(Encrypt, &s.Encrypt)
	flag(Synchronous, &s.Synchronous)
	return s, errors.Join(errs...)
}

// wanted is the error that says which values a variable takes.
type wanted string

func (w wanted) Error() string { return "want " + string(w) }

// Check says what is wrong with a value for a variable, and names neither.
func Check(variable, value string) error {
	_, err := Read(func(name string) string { return map[string]string{variable: value}[name] })
	if want, ok := errors.AsType[wanted](err); ok {
		return want
	}
	return nil
}

// ParseDuration takes a bare number as seconds.
func ParseDuration(value string) (time.Duration, error) {
	if strings.Trim(value, "0123456789.") == "" {
		value += "s"
	}
	return time.ParseDuration(value)
}

func list(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
}
