package native

import "github.com/weftmpi/weft/transport/clux"

type cluxEnd struct {
	*pair
	*clux.Endpoint
}

func openClux(p *pair) (End, error) {
	e, err := clux.Open(p.config)
	if err != nil {
		return nil, err
	}
	return cluxEnd{p, e}, p.connect(e)
}

func (e cluxEnd) Send() error { return e.Endpoint.Send(forever, e.other, e.out) }

// Receive names the sender on rank 0 and takes any on rank 1, as a client and its server would.
func (e cluxEnd) Receive() (err error) {
	if e.config.ID == 0 {
		_, err = e.Endpoint.Receive(forever, e.other, e.in)
	} else {
		_, _, err = e.ReceiveAny(forever, e.in)
	}
	return err
}
