package switching

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// repeatTime is how long a console waits for an answer before it asks again.
const repeatTime = 50 * time.Millisecond

// Console carries Maintenance to any switch of a network, through the one on this host. It is used by
// one goroutine at a time, of the user who runs that switch.
type Console struct {
	*client
	number uint32 // of the last operation
}

// OpenConsole connects to the switch of that name, as [Attach] does.
func OpenConsole(name string) (*Console, error) {
	c, err := dial(name, 1+rand.N[endpoint](1<<31-1), routeTime)
	if err != nil {
		return nil, err
	}
	return &Console{client: c}, nil
}

// Host returns the ID with which the console claims switches.
func (c *Console) Host() maintenance.HostID { return hostAt(c.self) }

// Do carries an operation out on a switch, and returns what it read. It repeats it until the context ends.
func (c *Console) Do(ctx context.Context, at ID, op maintenance.Operation) ([]uint64, error) {
	if at == 0 || int(at) >= len(c.routed) {
		return nil, fmt.Errorf("there is no switch %d: they are numbered from 1 to %d", at, len(c.routed)-1)
	}
	c.number++
	request := appendPacket(nil, Maintenance, address{at: at}, c.self, op.Append(be.AppendUint32(nil, c.number)))
	for ctx.Err() == nil {
		c.push(request)
		c.write()
		for end := time.Now().Add(repeatTime); time.Now().Before(end); {
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLIN}}, int(time.Until(end).Milliseconds())+1)
			batch, open := c.read(c.inbox)
			if !open {
				return nil, errors.New("this host's switch has stopped")
			}
			if answer, ok := c.answerIn(batch); ok {
				return answer.Values, answer.Err()
			}
		}
	}
	return nil, fmt.Errorf("switch %d does not answer: %w", at, ctx.Err())
}

func (c *Console) answerIn(batch []byte) (maintenance.Answer, bool) {
	for p, rest := cutPacket(batch); p != nil; p, rest = cutPacket(rest) {
		if body := p.payload(); len(body) > numberLen && be.Uint32(body) == c.number {
			return maintenance.ParseAnswer(body[numberLen:])
		}
	}
	return maintenance.Answer{}, false
}

// Close ends the connection. Claims end with their leases; routes that were written stay.
func (c *Console) Close() error { return c.close() }
