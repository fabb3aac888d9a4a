package elbrus

import (
	"cmp"
	"os"
	"slices"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/elbrus/switching"
	"github.com/weftmpi/weft/transport/link"
)

// Name is the name under which the transport is registered.
const Name = "elbrus"

func init() {
	transport.Register(Name, func(cfg transport.Config) (transport.Transport, error) {
		if name := os.Getenv(switching.Variable); name != "" && slices.Max(cfg.Hosts) > 0 {
			return Through(name)(cfg)
		}
		return Over(fabric.System(0))(cfg)
	})
}

const (
	mpiMailbox Mailbox = 0
	eagerLimit         = 32 << 10
)

// Over returns the transport on links that reach every peer directly, such as those of a simulated network.
func Over(links link.Source) transport.Opener { return opener(links, "", MaxTransfer) }

// Through returns the transport on the switch of that name.
func Through(switchName string) transport.Opener { return opener(nil, switchName, MaxTransfer) }

func opener(links link.Source, switchName string, longest int) transport.Opener {
	return func(cfg transport.Config) (transport.Transport, error) {
		a := &adapter{handler: cfg.Handler, longest: longest}
		if err := a.open(cfg, links, switchName, a); err != nil {
			return nil, err
		}
		return a, nil
	}
}

// adapter carries MPI's messages as Messages to one mailbox, and its transfers as Puts and Gets.
type adapter struct {
	nic
	handler transport.Handler
	longest int // of one exchange
}

// whole is a transfer that takes several exchanges.
type whole struct {
	left int
	err  error
}

func (a *adapter) Send(to transport.Peer, header, payload []byte, urgency transport.Urgency) bool {
	room := a.Room(to)
	if room {
		a.notify(to, mpiMailbox, header, payload, urgency)
	}
	return room
}

func (a *adapter) Put(to transport.Peer, src []byte, dst transport.Remote, token transport.Token) {
	a.split(Put, to, src, dst, token)
}

func (a *adapter) Get(from transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	a.split(Get, from, dst, src, token)
}

func (a *adapter) split(what Exchange, peer transport.Peer, local []byte, remote transport.Remote, token transport.Token) {
	if len(local) <= a.longest {
		a.transfer(a.begin(what, peer, token), piece{local: local, remote: remote})
		return
	}
	w := new(whole)
	for part := range slices.Chunk(local, a.longest) {
		x := a.begin(what, peer, token)
		x.whole = w
		w.left++
		a.transfer(x, piece{local: part, remote: remote})
		remote = advance(remote, len(part))
	}
}

func (a *adapter) Limits() transport.Limits {
	return transport.Limits{Message: MaxMessage, Eager: eagerLimit}
}

func (a *adapter) ended(x *exchange) {
	err := x.Err
	if w := x.whole; w != nil {
		w.err = cmp.Or(w.err, err)
		if w.left--; w.left > 0 {
			return
		}
		err = w.err
	}
	a.handler.Complete(x.Token, err)
}

func (a *adapter) mail(from transport.Peer, _ *packet, data []byte) { a.handler.Receive(from, data) }
func (a *adapter) lost(peer transport.Peer, err error)              { a.handler.Lost(peer, err) }

// maintain refuses: no rank is system software.
func (*adapter) maintain(transport.Peer, maintenance.Operation) maintenance.Answer {
	return maintenance.Answer{Refusal: maintenance.ErrNotSystem}
}
