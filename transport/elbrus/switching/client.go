package switching

import (
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/weftmpi/weft/internal/frame"
)

// client is an endpoint's connection to its switch.
type client struct {
	*socket
	self   address
	mtu    int    // of a packet's payload
	routed []byte // by ID
	inbox  []byte
}

// dial connects to a switch once that has a route to every other, or patience has run out.
func dial(name string, self endpoint, patience time.Duration) (*client, error) {
	conn, err := net.DialUnix(network, nil, &net.UnixAddr{Name: name, Net: network})
	if err != nil {
		return nil, fmt.Errorf("this host's switch does not answer: %w", err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(patience + knockPatience))
	// If this fails, so does the read.
	_, _ = conn.Write(be.AppendUint32(be.AppendUint32([]byte{frame.Version}, uint32(self)), uint32(patience.Milliseconds())))
	answer := make([]byte, welcomePrefix+maxSwitches+1)
	switch n, err := conn.Read(answer); {
	case err != nil:
		return nil, fmt.Errorf("this host's switch takes no connection, as from another user: %w", err)
	case answer[0] == taken:
		return nil, errors.New("this host's switch has this endpoint already")
	case answer[0] != welcomed || n < welcomePrefix:
		return nil, errors.New("this host's switch speaks another wire version: build gorun and the program with the same Weft")
	default:
		answer = answer[:n]
	}
	c := &client{
		self: address{ID(be.Uint16(answer[1:])), self}, mtu: int(be.Uint16(answer[3:])) - frame.Overhead - headerLen,
		routed: answer[welcomePrefix:], inbox: make([]byte, batchBytes),
	}
	c.socket, err = newSocket(conn, new(pool))
	return c, err
}
