package slurpoe

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

func init() { transport.Register(protocol.Name, Over(fabric.System(0))) }

const (
	// Each rank has a ring for every other. They shrink in a large job, to keep within ringBudget.
	ringBudget = 2 << 20
	maxRing    = fabric.LongRecord
	minRing    = 1 << 10
	ringAlign  = 64

	eagerLimit = 256 << 10
	keyLen     = 8
)

// Over returns the transport that is registered as "slurpoe", but on other links, such as those of a
// simulated network.
func Over(links link.Source) transport.Opener {
	return func(cfg transport.Config) (transport.Transport, error) {
		a := &adapter{handler: cfg.Handler, self: cfg.Self}
		if err := a.open(cfg, links, a); err != nil {
			return nil, err
		}
		a.ringSize = min(max(ringBudget/len(cfg.Hosts), minRing), maxRing) &^ (ringAlign - 1)
		a.transit = a.Register(make([]byte, a.ringSize*len(cfg.Hosts)), transport.Write)
		return a, nil
	}
}

// adapter makes messages out of RDMA writes into a ring at the peer. Such writes land in order, and
// each is handed on as it lands, so a ring needs no credits: the next write finds it empty.
// The rings here are the nic's transit region, in the order of the ranks that write to them.
type adapter struct {
	nic
	handler  transport.Handler
	self     transport.Peer
	ringSize int
	rings    []ring // this rank's, at each peer
}

type ring struct {
	key  transport.Key
	tail int
}

func (a *adapter) Address() []byte {
	return binary.BigEndian.AppendUint64(a.nic.Address(), uint64(a.transit))
}

func (a *adapter) Connect(addresses [][]byte) error {
	a.rings = make([]ring, len(addresses))
	for peer, address := range addresses {
		if at := len(address) - keyLen; at >= 0 {
			a.rings[peer].key = transport.Key(binary.BigEndian.Uint64(address[at:]))
		}
	}
	return a.nic.Connect(addresses)
}

func (a *adapter) Send(to transport.Peer, header, payload []byte, urgency transport.Urgency) bool {
	if !a.Room(to) {
		return false
	}
	r, length := &a.rings[to], len(header)+len(payload)
	if r.tail+length > a.ringSize {
		r.tail = 0
	}
	dst := transport.Remote{Key: r.key, Offset: uint64(int(a.self)*a.ringSize + r.tail)}
	r.tail += (length + ringAlign - 1) &^ (ringAlign - 1)
	a.writeInline(to, header, payload, dst, urgency)
	return true
}

func (a *adapter) Put(to transport.Peer, src []byte, dst transport.Remote, token transport.Token) {
	a.start(operation{event: Written, peer: to, token: token, local: src}, dst, false)
}

func (a *adapter) Get(from transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	a.start(operation{event: Read, peer: from, token: token, local: dst}, src, false)
}

func (a *adapter) Limits() transport.Limits {
	return transport.Limits{Message: a.ringSize, Eager: eagerLimit}
}

func (a *adapter) completed(op *operation, err error)        { a.handler.Complete(op.token, err) }
func (a *adapter) notified(from transport.Peer, data []byte) { a.handler.Receive(from, data) }
func (a *adapter) lost(peer transport.Peer, err error)       { a.handler.Lost(peer, err) }
