package progress

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// counter is a source that copies a number which another goroutine raises.
type counter struct {
	offered atomic.Int64
	taken   int64
	bell    *Bell
	armed   chan struct{}
	polled  chan int64
}

func (c *counter) Poll() bool {
	before := c.taken
	if c.taken = c.offered.Load(); c.taken == before {
		return false
	}
	c.polled <- c.taken
	return true
}

func (c *counter) Arm(s *transport.Sleep) bool {
	s.Readable = append(s.Readable, c.bell.Descriptor())
	select {
	case c.armed <- struct{}{}:
	default:
	}
	return c.taken == c.offered.Load()
}

func (c *counter) Disarm() { c.bell.Clear() }

func (c *counter) raise() {
	c.offered.Add(1)
	c.bell.Ring()
}

type reached struct {
	*counter
	goal   int64
	stalls int
}

func (r *reached) Met() bool { return r.taken >= r.goal }
func (r *reached) Stall()    { r.stalls++ }

func eachPace(t *testing.T, test func(*testing.T, *Driver, *counter)) {
	for name, pace := range map[string]Pace{"alone": Alone, "crowded": Crowded, "in process": InProcess} {
		t.Run(name, func(t *testing.T) {
			bell, err := NewBell()
			require.NoError(t, err)
			defer bell.Close()
			c := &counter{bell: bell, armed: make(chan struct{}, 1), polled: make(chan int64, 1000)}
			d, err := Start(c, pace)
			require.NoError(t, err)
			defer d.Stop()
			test(t, d, c)
		})
	}
}

func TestBackgroundPollsWhileNobodyCalls(t *testing.T) {
	eachPace(t, func(t *testing.T, d *Driver, c *counter) {
		for want := range int64(5) {
			<-c.armed
			d.Lock() // dismisses the background, which has to come back by itself
			c.raise()
			d.Unlock()
			require.Equal(t, want+1, <-c.polled)
		}
	})
}

func TestLongWaitSleepsAndStallsOnce(t *testing.T) {
	eachPace(t, func(t *testing.T, d *Driver, c *counter) {
		d.Lock()
		defer d.Unlock()
		go func() {
			for range 4 {
				<-c.armed
				c.raise()
			}
		}()
		r := &reached{counter: c, goal: 4}
		d.Wait(r)
		require.Equal(t, 1, r.stalls)
	})
}

func TestEveryWaiterIsServed(t *testing.T) {
	eachPace(t, func(t *testing.T, d *Driver, c *counter) {
		const goroutines, rounds = 16, 20
		var wg sync.WaitGroup
		for g := range int64(goroutines) {
			wg.Go(func() {
				for round := range int64(rounds) {
					d.Lock()
					d.Wait(&reached{counter: c, goal: round*goroutines + g})
					d.Unlock()
					c.raise()
				}
			})
		}
		wg.Wait()
		require.EqualValues(t, goroutines*rounds, c.offered.Load())
	})
}

func TestWaitsEndWithoutYielding(t *testing.T) {
	eachPace(t, func(t *testing.T, d *Driver, c *counter) {
		d.Lock()
		defer d.Unlock()
		d.yields.spare = 1000
		for goal := range int64(20) {
			go c.raise()
			d.Wait(&reached{counter: c, goal: goal + 1})
			require.Equal(t, goal+1, c.taken)
		}
	})
}

// Each wait here is met after one poll, as when ranks take turns in perfect order.
func TestShortWaitsShowTheirSeat(t *testing.T) {
	eachPace(t, func(t *testing.T, d *Driver, c *counter) {
		seats := Seats{Cores: make([]atomic.Int32, 1), Moving: new(atomic.Bool), Warnings: new(atomic.Uint32)}
		d.Lock()
		defer d.Unlock()
		d.UseSeats(seats)
		c.raise()
		d.Wait(&reached{counter: c, goal: 1})
		require.Positive(t, seats.Cores[0].Load())
	})
}
