package link

import (
	"time"

	"github.com/weftmpi/weft/transport"
)

// Config describes one endpoint of a group that uses a fabric's native API, without MPI.
type Config struct {
	ID    transport.Peer   // this endpoint's place in the group
	Hosts []transport.Host // the host of each endpoint, so its length is the size of the group
	Key   transport.JobKey // a random secret that the group shares

	Port        uint16         // the endpoint's number on its host; zero to be assigned one
	Link        transport.Link // empty for auto
	Interfaces  []string       // empty: loopback if the group has one host, else all that are up
	Links       Source         // if set, replaces the three above
	Encrypt     bool
	PeerTimeout time.Duration // zero for a minute
}
