package native

import "github.com/weftmpi/weft/transport/ships"

type shipsEnd struct {
	*pair
	*ships.Port
}

func openShips(p *pair) (End, error) {
	port, err := ships.Listen(p.config.ID, len(p.config.Hosts), p.config.Key)
	if err != nil {
		return nil, err
	}
	return shipsEnd{p, port}, p.connect(port)
}

// Send is one Write, which takes the whole of a buffer while the queue has room.
func (e shipsEnd) Send() error {
	_, err := e.Write(e.other, e.out)
	return err
}

func (e shipsEnd) Receive() error {
	for rest := e.in; len(rest) > 0; {
		n, err := e.Read(e.other, rest)
		if err != nil {
			return err
		}
		rest = rest[n:]
	}
	return e.Flush(e.other)
}
