//go:build !linux

package ether

import (
	"errors"
	"net"

	"github.com/weftmpi/weft/transport/link"
)

func open(*net.Interface, uint16, uint16) (link.Link, error) {
	return nil, errors.New("raw Ethernet needs Linux")
}
