package switching

import (
	"crypto/rand"
	"errors"
	"net"
	"time"

	"github.com/weftmpi/weft/internal/frame"
)

// A connection starts with the wire version, the endpoint and the milliseconds that it will wait for
// routes. The switch answers with a verdict, its ID, the network's MTU, and a byte for each ID that is 1
// if there is a route.
const (
	knockLen      = 9
	welcomePrefix = 5
	knockPatience = 10 * time.Second
	acceptPause   = 10 * time.Millisecond
	network       = "unixpacket"
)

// The verdicts.
const (
	welcomed = iota
	otherVersion
	taken
)

// listen takes an abstract name, which leaves nothing behind and is private to the network namespace.
func listen() (*net.UnixListener, error) {
	return net.ListenUnix(network, &net.UnixAddr{Name: "@weft/elbrus/" + rand.Text(), Net: network})
}

func (s *Switch) accept() {
	for {
		switch conn, err := s.listener.AcceptUnix(); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptPause)
		case !sameUser(conn):
			conn.Close()
		default:
			s.serving.Go(func() { s.welcome(conn) })
		}
	}
}

// welcome leaves it to the endpoint to report a connection that fails.
func (s *Switch) welcome(conn *net.UnixConn) {
	defer conn.Close()
	var knock [knockLen]byte
	_ = conn.SetReadDeadline(time.Now().Add(knockPatience))
	if n, _ := conn.Read(knock[:]); n != knockLen || knock[0] != frame.Version {
		_, _ = conn.Write([]byte{otherVersion})
		return
	}
	select {
	case <-s.complete:
	case <-time.After(time.Duration(be.Uint32(knock[5:])) * time.Millisecond):
	case <-s.closing:
		return
	}
	name := endpoint(be.Uint32(knock[1:]))
	s.driver.Lock()
	defer s.driver.Unlock()
	defer s.driver.Hurry()
	if s.attached[name] != nil {
		_, _ = conn.Write([]byte{taken})
		return
	}
	answer := be.AppendUint16(be.AppendUint16([]byte{welcomed}, uint16(s.id)), uint16(s.mtu))
	for _, d := range s.router.distances {
		if answer = append(answer, 0); d != unreachable {
			answer[len(answer)-1] = 1
		}
	}
	_, _ = conn.Write(answer)
	if a, err := newSocket(conn, &s.pool); err == nil {
		s.attached[name] = a
	}
}
