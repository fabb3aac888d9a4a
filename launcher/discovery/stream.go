package discovery

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"

	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// A greeting opens a control channel, and the agent answers it with one byte if it fits its claim.
type greeting struct {
	Host   maintenance.HostID
	Serial maintenance.Serial
}

// dial opens the control channel to an agent that has been claimed. The stream breaks if the claim is lost.
func (c *cluster) dial(ctx context.Context, a maintenance.Found) (io.ReadWriteCloser, error) {
	address := c.state.scoped(a.Control)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("its agent answers Maintenance, but not on its control channel: %w", err)
	}
	s := &stream{Conn: tls.Client(conn, c.state.tls), raw: conn}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	if err = binary.Write(s.Conn, binary.BigEndian, greeting{c.id, a.Serial}); err == nil {
		_, err = io.ReadFull(s.Conn, make([]byte, 1))
	}
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("the agent at %s did not take the job: %w", address, err)
	}
	c.driver.Lock()
	defer c.driver.Unlock()
	c.state.streams[a.Serial] = s
	return s, nil
}

// A stream is the launcher's end of a control channel.
type stream struct {
	*tls.Conn
	raw    net.Conn
	lapsed atomic.Bool
}

// Close does not wait to say farewell to an agent that may be gone.
func (s *stream) Close() error { return s.raw.Close() }

func (s *stream) Read(buffer []byte) (int, error) {
	n, err := s.Conn.Read(buffer)
	switch {
	case err == nil:
		return n, nil
	case s.lapsed.Load():
		return n, fmt.Errorf("the claim on its agent has ended, as it does after %v without contact", maintenance.LeaseTime)
	case errors.Is(err, io.EOF):
		return n, fmt.Errorf("its agent has stopped, or has had no word from gorun for %v", maintenance.LeaseTime)
	}
	return n, fmt.Errorf("lost the connection to its agent: %w", err)
}
