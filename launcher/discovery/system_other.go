//go:build !linux

package discovery

import (
	"errors"
	"net"
	"syscall"
)

func confineTo(*net.Interface) func(network, address string, c syscall.RawConn) error {
	return func(string, string, syscall.RawConn) error { return errors.New("an agent that listens needs Linux") }
}

func memory() uint64 { return 0 }
