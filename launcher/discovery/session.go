package discovery

import (
	"net"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// A session is a job at an agent. It lasts as long as both its connection and its launcher's claim.
type session struct {
	server *server
	conn   net.Conn
	owner  maintenance.HostID

	// The server's lock guards these.
	suspended bool // the launcher is stopped, so the agent renews the lease for it
	evicted   bool
}

// begin makes this the server's job, if its launcher has the claim and no job yet.
func (j *session) begin(serial maintenance.Serial) bool {
	s := j.server
	s.driver.Lock()
	defer s.driver.Unlock()
	s.review()
	if j.owner == 0 || j.owner != s.responder.Space(clock.Now()).Owner || serial != s.serial || s.session != nil {
		return false
	}
	s.session = j
	return true
}

// Began implements agent.Observer.
func (j *session) Began(spec agent.Spec) {
	var programs []string
	for _, app := range spec.Apps {
		programs = append(programs, app.Path)
	}
	j.server.log.Printf("a job of launcher %v at %v begins: %q, with %d of its %d ranks here", j.owner, j.conn.RemoteAddr(), programs, len(spec.Ranks), spec.Size)
}

// Suspended implements agent.Observer.
func (j *session) Suspended(suspended bool) {
	j.server.driver.Lock()
	defer j.server.driver.Unlock()
	j.suspended = suspended
	j.server.review()
}

// end frees the agent at once, so that a launcher which was killed does not hold it for the rest of its lease.
func (j *session) end() {
	s := j.server
	s.driver.Lock()
	defer s.driver.Unlock()
	if s.session == j {
		s.responder.Release(j.owner)
		s.session = nil
	}
	how := "has ended"
	if j.evicted {
		how = "has ended with its claim"
	}
	s.log.Printf("the job of launcher %v %s", j.owner, how)
}

// review keeps the claim of a suspended job, and ends a job whose claim has.
func (s *server) review() {
	j := s.session
	if j == nil {
		return
	}
	if j.suspended {
		s.responder.Serve(j.owner, maintenance.Write(maintenance.Lease, 0), clock.Now())
	}
	if s.responder.Space(clock.Now()).Owner != j.owner {
		j.conn.Close()
		j.evicted, s.session = true, nil
	}
}
