package maintenance

import "github.com/weftmpi/weft/internal/fifo"

// Serial tells elements apart before they have IDs. Each draws a random one when it starts.
type Serial uint64

// Everyone addresses all the elements of a network.
const Everyone Serial = 0

// Envelope is what an operation needs in order to cross a network that loses, repeats and is overheard.
type Envelope struct {
	Host HostID
	// Sent is the host's clock, which differs for each of its requests. The reply repeats it.
	Sent   Time
	Serial Serial
	// Stamp changes with every write that the element takes, and a write has to quote it. So none is
	// taken twice, whatever the element has forgotten and whatever the clocks say.
	Stamp uint64
}

// Request is an operation outside any job.
type Request struct {
	Envelope
	Operation
}

// Reply answers a request with the configuration space as it is afterwards.
type Reply struct {
	Envelope
	Space Space
}

// maxHosts bounds the hosts whose last request is remembered.
const maxHosts = 1024

// Responder answers the requests for one element.
type Responder struct {
	*Element
	serial Serial
	stamp  uint64
	latest map[HostID]Time
	hosts  fifo.Queue[HostID] // the keys of latest, oldest first
}

// NewResponder takes a serial that no element of the network has had before.
func NewResponder(e *Element, serial Serial) *Responder {
	return &Responder{Element: e, serial: serial, latest: map[HostID]Time{}}
}

// Respond serves a request, unless it is for another element, or no newer than one that its host made before.
func (r *Responder) Respond(q Request, now Time) (Reply, bool) {
	latest, known := r.latest[q.Host]
	if q.Serial != r.serial && q.Serial != Everyone || known && q.Sent <= latest {
		return Reply{}, false
	}
	if r.latest[q.Host] = q.Sent; !known {
		if r.hosts.Push(q.Host); r.hosts.Len() > maxHosts {
			delete(r.latest, r.hosts.Pop())
		}
	}
	if q.Count == 0 && q.Serial == r.serial && q.Stamp == r.stamp && r.Serve(q.Host, q.Operation, now).Refusal == 0 {
		r.stamp++
	}
	return Reply{Envelope{q.Host, q.Sent, r.serial, r.stamp}, r.Space(now)}, true
}
