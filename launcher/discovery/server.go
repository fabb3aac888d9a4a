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

	"github.com/weftmpi/weft/internal/clock"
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

// keepAlive finds out that the machine of a suspended launcher has gone, which no lease can tell.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: maintenance.LeaseTime, Interval: time.Second, Count: 8}

// A server is an agent that waits to be claimed. Its driver's lock guards it.
type server struct {
	*station
	driver    *progress.Driver
	log       *log.Logger
	serial    maintenance.Serial
	responder *maintenance.Responder
	surveys   int

	session *session   // of the job that runs
	running sync.Mutex // held until that job's ranks are gone
}

// Serve makes this machine an agent until the context ends. It runs one job at a time, for whoever has
// claimed it, and ends the job when the claim does.
func (n Network) Serve(ctx context.Context, logger *log.Logger) error {
	st, err := n.open(agentPort)
	if err != nil {
		return err
	}
	defer st.close()
	control := netip.AddrPortFrom(st.ip, agentPort)
	listener, err := (&net.ListenConfig{Control: confineTo(st.ifi), KeepAliveConfig: keepAlive}).Listen(ctx, "tcp", st.scoped(control))
	if err != nil {
		return err
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { listener.Close() })()

	name, _ := os.Hostname()
	space := maintenance.Space{
		Type: maintenance.Agent, Abilities: maintenance.RunsPrograms, Name: cmp.Or(name, st.ip.String()),
		Cores: runtime.GOMAXPROCS(0), Memory: memory(), Architecture: architecture, Control: control,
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
	if binary.Read(stream, binary.BigEndian, &g) != nil || !keep() {
		return
	}
	job := &session{server: s, conn: conn, owner: g.Host}
	if !job.begin(g.Serial) {
		return
	}
	defer job.end()
	s.running.Lock()
	defer s.running.Unlock()
	if _, err := stream.Write([]byte{1}); err == nil {
		agent.ServeObserved(stream, job)
	}
}

// Poll implements progress.Source.
func (s *server) Poll() bool {
	s.review()
	defer s.review()
	return s.receive(s.respond)
}

func (s *server) respond(frame []byte, back path) {
	request, ok := s.seal.OpenRequest(frame)
	if !ok {
		return
	}
	reply, ok := s.responder.Respond(request, clock.Now())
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
	if s.session != nil && s.session.suspended {
		sleep.Until(time.Now().Add(time.Second))
	} else if s.session != nil {
		sleep.Until(time.Now().Add(s.responder.Space(clock.Now()).Lease))
	}
	return s.arm(sleep)
}
