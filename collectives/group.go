package collectives

// Group is one rank's end of a set of ranks that make the same collective calls in the same order.
// It runs one call at a time.
//
// The caller checks lengths and overlap. A call is in place if send and recv are the same slice or, where
// their lengths differ, the shorter is this rank's own block of the longer. A buffer that only the root
// uses may be nil elsewhere. Every reduction follows one tree: the ranks are split at the largest power of
// two below their number, recursively.
type Group struct {
	rank, size int
	placement  Placement
	port       Port
	board      Board
	capacity   int // of the board
	trayWidth  int
	swapped    bool // this rank holds the trays from the others' shelves
	spareLists [][][]byte
	hostMap    *hostMap // made on first use
}

// NewGroup returns a rank's end of a group. The board is nil unless all ranks share memory.
// The group keeps placement.Hosts, and never changes it.
func NewGroup(rank int, placement Placement, port Port, board Board) *Group {
	g := &Group{rank: rank, size: len(placement.Hosts), placement: placement, port: port}
	if g.size > 1 && board != nil {
		g.board, g.capacity = board, board.Capacity()
		g.trayWidth = trayWidth(g.capacity, g.size)
	}
	return g
}

// Barrier returns when all ranks have called it.
func (g *Group) Barrier() error { return g.chooseBarrier()(g) }

// Bcast copies the root's buf to every other rank's.
func (g *Group) Bcast(buf []byte, root int) error { return g.chooseBcast(len(buf))(g, buf, root) }

// Reduce combines every rank's send into the root's recv.
func (g *Group) Reduce(send, recv []byte, r Reduction, root int) error {
	return g.chooseReduce(len(send), r.ElementSize)(g, send, recv, r, root)
}

// Allreduce combines every rank's send into every rank's recv.
func (g *Group) Allreduce(send, recv []byte, r Reduction) error {
	return g.chooseAllreduce(len(send), r.ElementSize)(g, send, recv, r)
}

// ReduceScatter combines every rank's send, and leaves the i-th run of the result, which has counts[i]
// elements, in rank i's recv.
func (g *Group) ReduceScatter(send, recv []byte, counts []int, r Reduction) error {
	shares := g.borrowList(g.size)
	defer g.returnList(shares)
	rest := send
	for i, count := range counts {
		shares[i], rest = rest[:count*r.ElementSize], rest[count*r.ElementSize:]
	}
	return g.chooseReduceScatter(len(send), r.ElementSize)(g, send, listed(shares), recv, r)
}

// Scan leaves in each rank's recv what Reduce would give for the ranks up to and including it.
func (g *Group) Scan(send, recv []byte, r Reduction) error {
	return g.chooseScan(len(send), r.ElementSize)(g, send, recv, r, inclusive)
}

// Exscan leaves in each rank's recv what Reduce would give for the ranks below it. Rank 0's is untouched.
func (g *Group) Exscan(send, recv []byte, r Reduction) error {
	return g.chooseScan(len(send), r.ElementSize)(g, send, recv, r, exclusive)
}

// Gather copies rank i's send to the i-th block of the root's recv.
func (g *Group) Gather(send, recv []byte, root int) error {
	return g.chooseGather(len(send))(g, send, equal(recv, len(send)), root)
}

// Gatherv copies rank i's send to the root's recv[i].
func (g *Group) Gatherv(send []byte, recv [][]byte, root int) error {
	return g.chooseGatherv()(g, send, listed(recv), root)
}

// Scatter copies the i-th block of the root's send to rank i's recv.
func (g *Group) Scatter(send, recv []byte, root int) error {
	return g.chooseScatter(len(recv))(g, equal(send, len(recv)), recv, root)
}

// Scatterv copies the root's send[i] to rank i's recv.
func (g *Group) Scatterv(send [][]byte, recv []byte, root int) error {
	return g.chooseScatterv()(g, listed(send), recv, root)
}

// Allgather copies rank i's send to the i-th block of every rank's recv.
func (g *Group) Allgather(send, recv []byte) error {
	return g.chooseAllgather(len(send))(g, repeated(send), equal(recv, len(send)))
}

// Allgatherv copies rank i's send to every rank's recv[i].
func (g *Group) Allgatherv(send []byte, recv [][]byte) error {
	return g.chooseAllgatherv()(g, repeated(send), listed(recv))
}

// Alltoall copies the j-th block of rank i's send to the i-th block of rank j's recv.
func (g *Group) Alltoall(send, recv []byte) error {
	block := len(send) / g.size
	return g.chooseAlltoall(block)(g, equal(send, block), equal(recv, block))
}

// Alltoallv copies rank i's send[j] to rank j's recv[i]. Any send[j] may be the same slice as recv[j].
func (g *Group) Alltoallv(send, recv [][]byte) error {
	return g.chooseAlltoallv()(g, listed(send), listed(recv))
}
