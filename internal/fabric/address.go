package fabric

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport/link"
)

const (
	saltLen = 16
	// minMTU leaves room for the longest head with some data, and for the longest report.
	minMTU = 256
	// An address is the version, a byte that is 1 for encryption, the salt, the number of links,
	// and an offer for each.
	addressPrefix = 2 + saltLen
	// An offer is the kind, a byte that is 1 for loopback, port, MTU, window, and the host's length,
	// followed by the host without its trailing zeros.
	offerPrefix = 9
)

var errAddress = errors.New("has a malformed address")

// address is a node's links. It has none if the rank could not open the fabric.
type address []offer

// offer is what peers know about a link.
type offer struct {
	addr     link.Addr
	mtu      int
	window   int // frames that can wait there
	loopback bool
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// Address returns what peers need in order to reach this node. It starts with the wire version, so a
// backend that has more to tell appends it.
func (n *Node) Address() []byte {
	buf := append([]byte{frame.Version, bit(n.cfg.Encrypt)}, n.salt[:]...)
	buf = append(buf, byte(len(n.ports)))
	for _, port := range n.ports {
		info := port.info
		buf = append(buf, byte(info.Addr.Kind), bit(info.Loopback))
		for _, field := range []int{int(info.Addr.Port), info.MTU, max(1, min(info.Capacity/info.MTU, reliable.MaxWindow))} {
			buf = binary.BigEndian.AppendUint16(buf, uint16(field))
		}
		host := bytes.TrimRight(info.Addr.Host[:], "\x00")
		buf = append(append(buf, byte(len(host))), host...)
	}
	return buf
}

// parseAddress reads an address, and ignores what follows it. Its errors complete "rank N ...".
func parseAddress(buf []byte, encrypt bool) (address, error) {
	switch {
	case len(buf) == 0:
		return nil, nil
	case buf[0] != frame.Version:
		return nil, fmt.Errorf("speaks wire version %d, and this rank version %d: build all ranks with the same Weft",
			buf[0], frame.Version)
	case len(buf) <= addressPrefix || buf[addressPrefix] > reliable.MaxLanes:
		return nil, errAddress
	case buf[1] != bit(encrypt):
		return nil, errors.New("and this rank differ in whether they encrypt")
	}
	offers := make(address, buf[addressPrefix])
	buf = buf[addressPrefix+1:]
	for i := range offers {
		if len(buf) < offerPrefix {
			return nil, errAddress
		}
		o := offer{
			addr:     link.Addr{Kind: link.Kind(buf[0]), Port: binary.BigEndian.Uint16(buf[2:])},
			loopback: buf[1] != 0,
			mtu:      int(binary.BigEndian.Uint16(buf[4:])),
			window:   int(binary.BigEndian.Uint16(buf[6:])),
		}
		end := offerPrefix + int(buf[offerPrefix-1])
		if len(buf) < end || o.mtu < minMTU || o.window == 0 {
			return nil, errAddress
		}
		copy(o.addr.Host[:], buf[offerPrefix:end])
		offers[i], buf = o, buf[end:]
	}
	return offers, nil
}

// find returns the link of an address that is on the same interface as a.
func (offers address) find(a link.Addr) (offer, bool) {
	for _, o := range offers {
		if o.addr.Kind == a.Kind && o.addr.Host == a.Host {
			return o, true
		}
	}
	return offer{}, false
}
