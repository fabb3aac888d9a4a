package ships

import "time"

// harbour is one rank's access to what the ranks of a host have in common: between processes a shared
// mapping, and within one process ordinary memory.
type harbour interface {
	// address is what the others need for join.
	address() []byte
	// join attaches to the others, whose addresses are indexed by local.
	join(addresses [][]byte, timeout time.Duration) error

	commons() *commons
	berth(of local) *berth
	ring(from, to local) []byte
	board(of local, slot BoardSlot) []byte
	// populate maps the pages of some of that memory in one go, which is far cheaper than a fault for each.
	populate(memory []byte)

	// bell is readable after another rank's wake, until hush. Any goroutine may call wake.
	bell() int
	wake(rank local)
	hush()

	// attachable reports whether copyDirect may be tried with a rank.
	attachable(rank local) bool
	// copyDirect moves bytes between buf and an address in the memory of a rank.
	copyDirect(rank local, buf []byte, address uint64, way direction) error

	// allocate makes a zeroed block, which every rank can map until it is discarded.
	allocate(size int) (Block, error)
	mapBlock(b Block) ([]byte, error)
	unmap(memory []byte)
	discard(b Block)

	close()
}

// direction is the way that data moves, seen from the rank that copies.
type direction uint32

const (
	inward direction = iota
	outward
)
