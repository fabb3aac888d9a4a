package discovery

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"log"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
)

const (
	// A connection that has not proved itself is closed after handshakeTime, or once maxHandshakes later ones have come.
	handshakeTime = 30 * time.Second
	maxHandshakes = 64
	acceptPause   = 50 * time.Millisecond
)

// A server is an agent that waits to be claimed. Its driver's lock guards it.
type server struct {
	*station
	driver    *progress.Driver
	log       *log.Logger
	serial    maintenance.Serial
	responder *maintenance.Responder
	surveys   int

	session net.Conn // of the job that runs
	owner   maintenance.HostID
	running sync.Mutex // held until that job's ranks are gone
}

// Serve makes this machine an agent until the context ends. It runs one job at a time, for whoever has
// claimed it, and ends the job when the claim does.
func (n Network) Serve(ctx context.Context, logger *log.Logger) error {
	st, err := n.open(Port)
	if err != nil {
		return err
	}
	defer st.close()
	control := netip.AddrPortFrom(st.ip, Port)
	listener, err := (&net.ListenConfig{Control: confineTo(st.ifi)}).Listen(ctx, "tcp", st.scoped(control))
	if err != nil {
		return err
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { listener.Close() })()

	name, _ := os.Hostname()
	space := maintenance.Space{
		Type: maintenance.Agent, Abilities: maintenance.RunsPrograms, Name: cmp.Or(name, st.ip.String()),
		Cores: runtime.GOMAXPROCS(0), Memory: memory(), Architecture: Architecture, Control: control,
	}
	s := &server{station: st, log: logger, serial: maintenance.Serial(rand.Uint64() | 1)}
	s.responder = maintenance.NewResponder(maintenance.NewElement(space, nil), s.serial)
	if s.driver, err = progress.Start(s, progress.Crowded); err != nil {
		return err
	}
	defer s.driver.Stop()
	logger.Printf("agent %s waits on %s at %v, with %d cores", space.Name, n.Interface, control, space.Cores)
	s.accept(ctx, listener)
	return nil
}

func (s *server) accept(ctx context.Context, listener net.Listener) {
	var served sync.WaitGroup
	defer served.Wait()
	var giveUp [maxHandshakes]context.CancelFunc
	for i := 0; ; i = (i + 1) % maxHandshakes {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(acceptPause)
			continue
		}
		if giveUp[i] != nil {
			giveUp[i]()
		}
		handshake, cancel := context.WithTimeout(ctx, handshakeTime)
		giveUp[i] = cancel
		served.Go(func() {
			defer conn.Close()
			defer cancel()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			s.serve(handshake, conn)
		})
	}
}

// serve says nothing to a stranger, and logs nothing of one.
func (s *server) serve(handshake context.Context, conn net.Conn) {
	stream := tls.Server(conn, s.tls)
	keep := context.AfterFunc(handshake, func() { conn.Close() })
	var g greeting
	if binary.Read(stream, binary.BigEndian, &g) != nil || !keep() || !s.begin(g, conn) {
		return
	}
	defer s.end(conn)
	s.running.Lock()
	defer s.running.Unlock()
	if _, err := stream.Write([]byte{1}); err == nil {
		s.log.Printf("a job of %v at %v begins", g.Host, conn.RemoteAddr())
		agent.Serve(stream)
		s.log.Printf("the job of %v has ended", g.Host)
	}
}

func (s *server) begin(g greeting, conn net.Conn) bool {
	s.driver.Lock()
	defer s.driver.Unlock()
	s.evict()
	if g.Host == 0 || g != (greeting{s.responder.Space(now()).Owner, s.serial}) || s.session != nil {
		return false
	}
	s.session, s.owner = conn, g.Host
	return true
}

// end frees the agent at once, so that a launcher which was killed does not hold it for the rest of its lease.
func (s *server) end(conn net.Conn) {
	s.driver.Lock()
	defer s.driver.Unlock()
	if s.session == conn {
		s.responder.Release(s.owner)
		s.session = nil
	}
}

// evict ends a job whose claim has.
func (s *server) evict() {
	if s.session != nil && s.responder.Space(now()).Owner != s.owner {
		s.session.Close()
		s.session = nil
	}
}

// Poll implements progress.Source.
func (s *server) Poll() bool {
	defer s.evict()
	return s.receive(s.respond)
}

func (s *server) respond(frame []byte, back path) {
	request, ok := s.seal.OpenRequest(frame)
	if !ok {
		return
	}
	reply, ok := s.responder.Respond(request, now())
	if !ok {
		return
	}
	// A lost ARP frame holds up direct replies for longer than a survey lasts, so some go to everybody.
	if request.Serial == maintenance.Everyone && back.to.Kind != link.Ether {
		if s.surveys++; s.surveys%2 == 0 {
			back = broadcast(back.link, back.to.Port)
		}
	}
	back.send(s.seal.Reply(reply))
}

// Arm implements progress.Source.
func (s *server) Arm(sleep *transport.Sleep) bool {
	if s.session != nil {
		sleep.Until(time.Now().Add(s.responder.Space(now()).Lease))
	}
	return s.arm(sleep)
}
