package collectives

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"
)

// network is the ports of ranks that are goroutines. It is as strict as the contract allows: every send
// waits for its receive.
type network struct {
	sync.Mutex
	unmatched map[route][]transfer
}

type route struct {
	from, to int
	isSend   bool
}

type transfer struct {
	buf   []byte
	owner *testPort
	round int
}

// cost is what a rank spent on the port.
type cost struct {
	rounds             int // the longest chain of messages that ends here
	sends, receives    int
	bytesOut, bytesIn  int
	bytesFromElsewhere int // from other hosts
}

type testPort struct {
	*network
	cost
	rank    int
	hosts   []int
	pending sync.WaitGroup
	err     error
	reached int // rounds, once the pending messages have arrived
}

var errLength = errors.New("lengths differ")

func (p *testPort) Send(buf []byte, to int) {
	p.sends++
	p.bytesOut += len(buf)
	p.start(buf, route{p.rank, to, true})
}

func (p *testPort) Recv(buf []byte, from int) {
	p.receives++
	p.bytesIn += len(buf)
	if p.hosts[from] != p.hosts[p.rank] {
		p.bytesFromElsewhere += len(buf)
	}
	p.start(buf, route{from, p.rank, false})
}

func (p *testPort) start(buf []byte, r route) {
	if r.from == r.to || min(r.from, r.to) < 0 || max(r.from, r.to) >= len(p.hosts) {
		panic(fmt.Sprintf("a message from rank %d to rank %d", r.from, r.to))
	}
	p.pending.Add(1)
	p.Lock()
	defer p.Unlock()
	own, opposite := transfer{buf, p, p.rounds}, route{r.from, r.to, !r.isSend}
	queue := p.unmatched[opposite]
	if len(queue) == 0 {
		p.unmatched[r] = append(p.unmatched[r], own)
		return
	}
	if p.unmatched[opposite] = queue[1:]; len(queue) == 1 {
		delete(p.unmatched, opposite)
	}
	send, recv := own, queue[0]
	if !r.isSend {
		send, recv = recv, send
	}
	if copy(recv.buf, send.buf); len(recv.buf) != len(send.buf) {
		recv.owner.err = errLength
	}
	recv.owner.reached = max(recv.owner.reached, send.round+1)
	send.owner.pending.Done()
	recv.owner.pending.Done()
}

func (p *testPort) Wait() error {
	p.pending.Wait()
	p.rounds = p.reached
	return p.err
}

// wall is the boards of ranks that are goroutines. It spoils a post as soon as the contract lets it.
type wall struct {
	sync.Mutex
	changed  sync.Cond
	capacity int
	posts    [][][]byte // by rank and step
	shelves  []byte
	spoiled  int // steps
}

type testBoard struct {
	*wall
	rank  int
	space []byte
}

func (b *testBoard) Capacity() int { return b.capacity }

func (b *testBoard) Shelf(rank int) []byte {
	return b.shelves[rank*b.capacity:][:b.capacity:b.capacity]
}

func (b *testBoard) Begin(n int) ([]byte, error) {
	if n > b.capacity {
		panic(fmt.Sprintf("a post of %d bytes on a board of %d", n, b.capacity))
	}
	b.space = bytes.Repeat([]byte{0xbb}, n+16)[:n:n]
	return b.space, nil
}

func (b *testBoard) Post() {
	b.Lock()
	defer b.Unlock()
	b.posts[b.rank] = append(b.posts[b.rank], bytes.Clone(b.space))
	b.changed.Broadcast()
	for _, posts := range b.posts {
		if len(posts) < b.spoiled+2 {
			return
		}
	}
	for _, posts := range b.posts {
		clear(posts[b.spoiled])
	}
	b.spoiled++
}

func (b *testBoard) PostCopy(data []byte) error {
	space, err := b.Begin(len(data))
	copy(space, data)
	b.Post()
	return err
}

func (b *testBoard) Await(rank int) ([]byte, error) {
	b.Lock()
	defer b.Unlock()
	step := len(b.posts[b.rank]) - 1
	for len(b.posts[rank]) <= step {
		b.changed.Wait()
	}
	post := b.posts[rank][step]
	return post[:len(post):len(post)], nil
}

// cluster is a test's ranks.
type cluster struct {
	Placement
	capacity int // of the board, or zero for none
}

func (c cluster) String() string {
	return fmt.Sprintf("hosts %v, crowded %t, board of %d", c.Hosts, c.Crowded, c.capacity)
}

func oneHost(ranks, capacity int, crowded bool) cluster {
	return cluster{Placement{Hosts: make([]int, ranks), Crowded: crowded}, capacity}
}

func spread(ranks int, hostOf func(rank int) int) cluster {
	c := oneHost(ranks, 0, false)
	for rank := range c.Hosts {
		c.Hosts[rank] = hostOf(rank)
	}
	return c
}

func inBlocks(ranks, perHost int) cluster {
	return spread(ranks, func(rank int) int { return rank / perHost })
}

// run calls f on every rank. It returns what each spent on the port, and the steps that all took on the board.
func (c cluster) run(t require.TestingT, f func(g *Group) error) (costs []cost, steps int) {
	ranks := len(c.Hosts)
	net := &network{unmatched: map[route][]transfer{}}
	w := &wall{capacity: c.capacity, posts: make([][][]byte, ranks), shelves: make([]byte, ranks*c.capacity)}
	w.changed.L = w
	costs = make([]cost, ranks)
	results := make(chan error, ranks)
	for rank := range ranks {
		go func() {
			port := &testPort{network: net, rank: rank, hosts: c.Hosts}
			var board Board
			if c.capacity > 0 {
				board = &testBoard{wall: w, rank: rank}
			}
			err := f(NewGroup(rank, c.Placement, port, board))
			if costs[rank] = port.cost; err != nil {
				err = fmt.Errorf("rank %d: %w", rank, err)
			}
			results <- err
		}()
	}
	timeout := time.After(2 * time.Minute) // thousands of ranks take many seconds on a busy machine
	for range ranks {
		select {
		case err := <-results:
			require.NoError(t, err, c)
		case <-timeout:
			require.FailNow(t, "the ranks hang", c)
		}
	}
	require.Empty(t, net.unmatched, c)
	for _, posts := range w.posts {
		require.Len(t, posts, len(w.posts[0]), "all ranks must take the same steps")
	}
	return costs, len(w.posts[0])
}

// mixer is an operation on elements of any size that is neither commutative nor associative, so that its result
// shows both the order of the operands and the shape of the tree.
type mixer struct{}

func (mixer) Reduce(dst, a, b []byte) {
	if len(a) != len(dst) || len(b) != len(dst) {
		panic("operands of different lengths")
	}
	for i := range dst {
		x := a[i]*5 + 1
		dst[i] = x ^ x>>3 + b[i]*3
	}
}

// wholeMixer is a mixer that insists on whole, aligned elements.
type wholeMixer int

func (size wholeMixer) Reduce(dst, a, b []byte) {
	alignment := uintptr(min(8, size&-size))
	for _, operand := range [][]byte{dst, a, b} {
		if len(operand)%int(size) != 0 || uintptr(unsafe.Pointer(unsafe.SliceData(operand)))%alignment != 0 {
			panic("an operand is not whole, aligned elements")
		}
	}
	mixer{}.Reduce(dst, a, b)
}

func mixing(elementSize int) Reduction { return Reduction{wholeMixer(elementSize), elementSize} }

// reference is the reduction as its definition states it.
func reference(operands [][]byte) []byte {
	if len(operands) == 1 {
		return operands[0]
	}
	split := 1
	for 2*split < len(operands) {
		split *= 2
	}
	result := make([]byte, len(operands[0]))
	mixer{}.Reduce(result, reference(operands[:split]), reference(operands[split:]))
	return result
}

func TestReferenceShowsTheShapeOfTheTree(t *testing.T) {
	operands := trial{count: 8, element: 1}.inputs(3, 8)
	rightFirst := reference([][]byte{operands[0], reference(operands[1:])})
	require.NotEqual(t, reference(operands), rightFirst)
	require.NotEqual(t, reference(operands[:2]), reference([][]byte{operands[1], operands[0]}))
}
