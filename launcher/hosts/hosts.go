// Package hosts reads lists of hosts, from flags, host files and a scheduler's allocation, and places
// ranks on them. It contacts nobody.
package hosts

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// Limits on a list.
const (
	maxHosts = 1 << 16
	maxSlots = 1 << 16 // of one host
	maxName  = 255
)

// A Host is a place with room for some ranks.
type Host struct {
	Name     string // or an IP address, without brackets
	User     string // empty for the remote shell's default
	Slots    int
	MaxSlots int // ranks that it must never exceed; 0 for no limit
}

// Destination returns the host as ssh takes it.
func (h Host) Destination() string {
	if h.User != "" {
		return h.User + "@" + h.Name
	}
	return h.Name
}

// A list gathers hosts in the order of their first mention. Later mentions add slots.
type list struct {
	hosts []Host
	index map[string]int
}

func (l *list) add(h Host) error {
	i, seen := l.index[h.Destination()]
	switch {
	case seen:
		l.hosts[i].Slots += h.Slots
		l.hosts[i].MaxSlots += h.MaxSlots
		if l.hosts[i].Slots > maxSlots {
			return fmt.Errorf("%s has more than %d slots", h.Name, maxSlots)
		}
		return nil
	case len(l.hosts) == maxHosts:
		return errTooManyHosts
	case l.index == nil:
		l.index = map[string]int{}
	}
	l.index[h.Destination()] = len(l.hosts)
	l.hosts = append(l.hosts, h)
	return nil
}

// ParseList reads [USER@]HOST[:SLOTS] entries with commas between them.
func ParseList(text string) ([]Host, error) {
	var l list
	for entry := range strings.SplitSeq(text, ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		h, err := parseEntry(entry)
		if err != nil {
			return nil, err
		}
		h.Slots = max(h.Slots, 1)
		if err := l.add(h); err != nil {
			return nil, err
		}
	}
	if len(l.hosts) == 0 {
		return nil, fmt.Errorf("%q names no host", text)
	}
	return l.hosts, nil
}

// parseEntry reads [USER@]HOST[:SLOTS]. An IPv6 address needs brackets only before a count. Slots is 0 if
// there is none.
func parseEntry(entry string) (h Host, err error) {
	rest := entry
	if i := strings.LastIndexByte(rest, '@'); i >= 0 {
		if h.User, rest = rest[:i], rest[i+1:]; !isName(strings.ReplaceAll(h.User, "@", "")) {
			return h, fmt.Errorf("%.80q is not a user's name", h.User)
		}
	}
	if isAddress(rest) {
		h.Name = rest
		return h, nil
	}
	if i := strings.LastIndexByte(rest, ':'); i > strings.LastIndexByte(rest, ']') {
		if h.Slots, err = parseSlots(rest[i+1:]); err != nil {
			return h, fmt.Errorf("%.80q: %w", entry, err)
		}
		rest = rest[:i]
	}
	if inner := strings.TrimSuffix(strings.TrimPrefix(rest, "["), "]"); len(inner) == len(rest)-2 && isAddress(inner) {
		rest = inner
	} else if !isName(rest) {
		return h, fmt.Errorf("%.80q is not a host's name or address", rest)
	}
	h.Name = rest
	return h, nil
}

func parseSlots(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > maxSlots {
		return 0, fmt.Errorf("want a number of slots from 1 to %d, not %.20q", maxSlots, text)
	}
	return n, nil
}

func isAddress(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && (address.Zone() == "" || isName(address.Zone()))
}

// isName admits nothing that a remote shell could take for an option or a command.
func isName(text string) bool {
	return text != "" && len(text) <= maxName && text[0] != '-' && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '.' && r != '-' && r != '_'
	})
}
