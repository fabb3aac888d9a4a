package collectives

// Each two ranks of a board have two trays, and each holds one at a time. In a swap they fill theirs, take a step,
// and hold the other's as soon as they have seen its post. So a rank writes to the very cache lines that it has just
// read, where a post would first have to take its lines back from their readers.
//
// After a swap, every rank must await every other before the call ends.

const cacheLine = 64

// trayWidth is the size of the trays on a board of some capacity, in whole cache lines. It may be zero.
func trayWidth(capacity, ranks int) int { return capacity / (ranks - 1) &^ (cacheLine - 1) }

// tray returns the one that this rank holds for a peer.
func (g *Group) tray(peer int) []byte {
	home, other := g.rank, peer
	if g.swapped {
		home, other = other, home
	}
	return g.board.Shelf(home)[slot(home, other)*g.trayWidth:][:g.trayWidth]
}

// fillTrays gives every other rank's tray the piece at offset of its part.
func (g *Group) fillTrays(parts *blocks, offset, width int) {
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		copy(g.tray(peer), cut(parts.at(peer), offset, width))
	}
}

// handOver gives up the trays with this rank's next post.
func (g *Group) handOver() { g.swapped = !g.swapped }

// swap takes a step that does nothing but hand over the trays.
func (g *Group) swap() error {
	g.handOver()
	return g.board.PostCopy(nil)
}

// awaitTray returns the tray that a peer has filled.
func (g *Group) awaitTray(peer int) ([]byte, error) {
	_, err := g.board.Await(peer)
	return g.tray(peer), err
}
