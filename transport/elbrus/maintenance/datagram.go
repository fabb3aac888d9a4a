package maintenance

import (
	"crypto/rand"
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/internal/frame"
)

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

// The types of frame.
const (
	typeRequest frame.Type = iota + 1
	typeReply
)

const envelopeWords = 4

// Seal authenticates and hides requests and replies under a cluster's key.
type Seal struct{ sealer *frame.Sealer }

// NewSeal derives the key of the frames from the cluster's.
func NewSeal(key []byte) (Seal, error) {
	sealer, err := frame.NewSealer(key, nil, "elbrus maintenance", true)
	return Seal{sealer}, err
}

// Request returns the frame for a request.
func (s Seal) Request(q Request) []byte { return s.close(typeRequest, q.Envelope, q.Append(nil)) }

// Reply returns the frame for a reply.
func (s Seal) Reply(r Reply) []byte {
	words := r.Space.Words()
	return s.close(typeReply, r.Envelope, appendWords(nil, words[:]))
}

// OpenRequest returns false unless the frame, which it overwrites, is an authentic request.
func (s Seal) OpenRequest(buf []byte) (Request, bool) {
	e, body := s.open(typeRequest, buf)
	op, ok := ParseOperation(body)
	return Request{e, op}, ok
}

// OpenReply is like OpenRequest.
func (s Seal) OpenReply(buf []byte) (Reply, bool) {
	e, body := s.open(typeReply, buf)
	if len(body) != SpaceSize*wordLen {
		return Reply{}, false
	}
	var words [SpaceSize]uint64
	fill(words[:], body)
	return Reply{e, SpaceOf(words)}, true
}

// close draws the nonce at random, since all who ever hold the key share it.
func (s Seal) close(kind frame.Type, e Envelope, body []byte) []byte {
	var nonce [16]byte
	_, _ = rand.Read(nonce[:]) // documented never to fail
	be := binary.BigEndian
	h := frame.Header{Type: kind, Source: be.Uint32(nonce[:]) >> 8, Dest: be.Uint32(nonce[4:]) >> 8, Counter: be.Uint64(nonce[8:]) >> 16}
	payload := append(appendWords(nil, []uint64{uint64(e.Host), uint64(e.Sent), uint64(e.Serial), e.Stamp}), body...)
	buf := make([]byte, frame.Overhead+len(payload))
	return buf[:s.sealer.Seal(buf, &h, 0, payload)]
}

func (s Seal) open(kind frame.Type, buf []byte) (e Envelope, body []byte) {
	var h frame.Header
	payload, err := s.sealer.Open(buf, &h)
	if err != nil || h.Type != kind || len(payload) < envelopeWords*wordLen {
		return e, nil
	}
	var words [envelopeWords]uint64
	fill(words[:], payload)
	return Envelope{HostID(words[0]), Time(words[1]), Serial(words[2]), words[3]}, payload[envelopeWords*wordLen:]
}
