// Package emulate builds a private cluster on this machine, from network namespaces and virtual Ethernet,
// with an agent on each host. It needs no privilege and no other program, and leaves nothing behind.
package emulate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// NamespacesVariable tells ranks the paths of the cluster's network namespaces, with spaces between them:
// the switches' first, then each host's.
const NamespacesVariable = "WEFT_NAMESPACES"

// BuilderCommand is the subcommand by which gorun must call Build.
const BuilderCommand = "emulated-cluster"

// Limits on a cluster.
const (
	maxHosts = 512
	maxRails = 8
	minMTU   = 576
	maxMTU   = 65535
)

// A Config describes a cluster.
type Config struct {
	Shape string  // N hosts on a switch, ring:N or torus:AxB[xC]
	Rails int     // switches; each host has an interface on each
	MTU   int     // of every interface
	Loss  float64 // the percentage of frames that each cable or switch drops
}

// A layout is a parsed shape. A ring is a torus of one dimension.
type layout struct {
	hosts int
	sides []int // nil if the hosts are on switches
}

// A port is interface ethN of a host.
type port struct{ host, number int }

func (p port) name() string { return "eth" + strconv.Itoa(p.number) }

// Hosts checks the configuration and returns the names of its hosts.
func (c Config) Hosts() ([]string, error) {
	l, err := c.layout()
	if err != nil {
		return nil, err
	}
	names := make([]string, l.hosts)
	for i := range names {
		names[i] = hostName(i)
	}
	return names, nil
}

// Cabled reports whether the hosts are wired to each other, and not to switches.
func (c Config) Cabled() bool {
	l, _ := parseShape(c.Shape) // Hosts reports a bad one
	return l.sides != nil
}

func hostName(host int) string { return "host" + strconv.Itoa(host) }

func (c Config) layout() (layout, error) {
	l, err := parseShape(c.Shape)
	switch {
	case err != nil:
		return l, fmt.Errorf("--emulate %.40q: %w", c.Shape, err)
	case c.Rails < 1 || c.Rails > maxRails:
		return l, fmt.Errorf("--rails %d: want 1 to %d", c.Rails, maxRails)
	case c.Rails > 1 && l.sides != nil:
		return l, errors.New("--rails counts switches, and a ring or torus has none")
	case c.MTU < minMTU || c.MTU > maxMTU:
		return l, fmt.Errorf("--mtu %d: want %d to %d", c.MTU, minMTU, maxMTU)
	case c.Loss >= 0 && c.Loss <= 100:
		return l, nil
	}
	return l, fmt.Errorf("--loss %v: want a percentage from 0 to 100", c.Loss)
}

func parseShape(shape string) (layout, error) {
	kind, size, wired := strings.Cut(shape, ":")
	if !wired {
		size = kind
	}
	errShape := errors.New("want a number of hosts, ring:N, torus:AxB or torus:AxBxC")
	l := layout{hosts: 1}
	for text := range strings.SplitSeq(size, "x") {
		side, err := strconv.Atoi(text)
		switch {
		case err != nil || side < 1:
			return l, errShape
		case wired && side < 2:
			return l, errors.New("a ring, and each side of a torus, needs at least 2 hosts")
		case side > maxHosts/l.hosts:
			return l, fmt.Errorf("the limit is %d hosts", maxHosts)
		}
		l.hosts *= side
		l.sides = append(l.sides, side)
	}
	switch dimensions := len(l.sides); {
	case !wired && dimensions == 1:
		l.sides = nil
	case kind == "ring" && dimensions == 1, kind == "torus" && (dimensions == 2 || dimensions == 3):
	default:
		return l, errShape
	}
	return l, nil
}

// cables returns the wiring of a torus. Along dimension d, port 2d of a host leads to port 2d+1 of the
// next. The first dimension varies fastest in a host's number.
func (l layout) cables() [][2]port {
	var cables [][2]port
	stride := 1
	for d, side := range l.sides {
		for host := range l.hosts {
			at := host / stride % side
			next := host + ((at+1)%side-at)*stride
			cables = append(cables, [2]port{{host, 2 * d}, {next, 2*d + 1}})
		}
		stride *= side
	}
	return cables
}
