package maintenance

import (
	"crypto/rand"
	"encoding/binary"

	"github.com/weftmpi/weft/internal/frame"
)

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
