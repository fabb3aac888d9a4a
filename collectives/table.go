package collectives

// This file is the selection table: for each collective, the first row that holds names the algorithm.
// A row may use only what is the same on all ranks.
//
// In the algorithms' cost formulas p is the number of ranks and n the bytes of a buffer, or of one block where
// there is one per rank. A message costs α, and a byte β to send and γ to reduce. A step is one on the board.

const (
	kib = 1 << 10
	mib = 1 << 20

	// messageWorth is α/β on a network: the bytes that take as long as one more message.
	messageWorth = 8 * kib
	// boardRanks is the most ranks with cores of their own for which reading every post beats lg p rounds.
	boardRanks = 32
	// fewRanks is the most ranks for which a message to each beats a tree that copies.
	fewRanks = 4
)

// flow is the way that data crosses the board. Its value is the best length of a piece.
type flow int

const (
	oneWay   flow = 16 * kib // short pieces let readers start while the writer goes on
	bothWays flow = 64 * kib // every rank is busy anyway, so a piece need only stay in its cache
)

type (
	barrierAlgorithm       func(g *Group) error
	bcastAlgorithm         func(g *Group, buf []byte, root int) error
	reduceAlgorithm        func(g *Group, send, recv []byte, r Reduction, root int) error
	allreduceAlgorithm     func(g *Group, send, recv []byte, r Reduction) error
	reduceScatterAlgorithm func(g *Group, send []byte, shares blocks, recv []byte, r Reduction) error
	scanAlgorithm          func(g *Group, send, recv []byte, r Reduction, kind scanKind) error
	gatherAlgorithm        func(g *Group, send []byte, recv blocks, root int) error
	scatterAlgorithm       func(g *Group, send blocks, recv []byte, root int) error
	exchangeAlgorithm      func(g *Group, send, recv blocks) error
)

func (g *Group) chooseBarrier() barrierAlgorithm {
	switch {
	case g.readsAll():
		return barrierBoard
	case g.clustered():
		return barrierHosts
	}
	return barrierDissemination
}

func (g *Group) chooseBcast(n int) bcastAlgorithm {
	switch {
	case g.board != nil:
		return bcastBoard
	case g.clustered():
		return bcastHosts
	case bcastInShares(n, g.size):
		return bcastShares
	}
	return bcastBinomial
}

func (g *Group) chooseReduce(n, element int) reduceAlgorithm {
	switch {
	case g.readsAll() && g.holds(element) && (g.placement.Crowded || g.size <= fewRanks || n <= kib):
		return reduceBoard
	case g.size > 2 && n >= g.size*4*messageWorth:
		return reduceShares
	}
	return reduceBinomial
}

func (g *Group) chooseAllreduce(n, element int) allreduceAlgorithm {
	switch {
	case g.size == 2 && n <= inlineBytes && g.board != nil:
		return allreducePairInline
	case g.size == 2 && g.traysHold(element):
		return allreducePair
	case g.readsAll() && g.holds(element) && n <= int(bothWays) && n*(g.size-2) <= g.stepWorth():
		return allreduceBoard
	case g.traysHold(element) && (g.readsAll() || n >= g.size*kib):
		return allreduceTrays
	case g.size == 2 && n <= 8*messageWorth:
		return allreduceDoubling
	case g.hosts().span > 1 && n < 16*messageWorth:
		return allreduceHosts
	case g.hosts().span <= 1 && !isPowerOfTwo(g.size) && n >= g.size*messageWorth:
		return allreduceShares
	case n >= 4*messageWorth:
		return allreduceHalving
	case doublingIsEven(g.size):
		return allreduceDoubling
	}
	return allreduceBinomial
}

func (g *Group) chooseReduceScatter(n, element int) reduceScatterAlgorithm {
	switch {
	case g.readsAll() && n <= inlineBytes:
		return reduceScatterWhole
	case g.traysHold(element) && (g.readsAll() || n >= g.size*kib):
		return reduceScatterTrays
	case g.size > fewRanks && n < g.size*messageWorth/4:
		return reduceScatterWhole
	}
	return reduceScatterDirect
}

func (g *Group) chooseScan(n, element int) scanAlgorithm {
	if g.readsAll() && g.holds(element) && (g.size <= 2*fewRanks || n*g.size <= g.stepWorth()) {
		return scanBoard
	}
	if g.size <= 4*fewRanks {
		return scanFanning
	}
	return scanDoubling
}

func (g *Group) chooseGather(n int) gatherAlgorithm {
	switch {
	case g.board != nil:
		return gatherBoard
	case g.size > 2*fewRanks && n <= messageWorth/4:
		return gatherBinomial
	}
	return gatherDirect
}

func (g *Group) chooseScatter(n int) scatterAlgorithm {
	switch {
	case g.slotsPay(n):
		return scatterBoard
	case g.size > fewRanks && n <= messageWorth/4:
		return scatterBinomial
	}
	return scatterDirect
}

func (g *Group) chooseAllgather(n int) exchangeAlgorithm {
	switch {
	case g.size == 2 && n > inlineBytes && g.traysHold(1):
		return alltoallTrays
	case g.board != nil:
		return allgatherBoard
	case g.size >= fewRanks && n <= messageWorth:
		return allgatherBruck
	}
	return exchangeDirect
}

func (g *Group) chooseAlltoall(n int) exchangeAlgorithm {
	switch {
	case n < cacheLine && g.holds(n*g.size):
		return alltoallBoard
	case g.traysPay(n):
		return alltoallTrays
	case g.size > fewRanks && n*log2Ceil(g.size) <= messageWorth:
		return alltoallBruck
	}
	return exchangeDirect
}

// The uneven forms cannot go by size, on which the ranks may disagree.

func (g *Group) chooseGatherv() gatherAlgorithm {
	if g.board != nil {
		return gathervBoard
	}
	return gatherDirect
}

func (g *Group) chooseScatterv() scatterAlgorithm {
	if g.holdsDirectory() {
		return scattervBoard
	}
	return scatterDirect
}

func (g *Group) chooseAllgatherv() exchangeAlgorithm {
	if g.board != nil {
		return allgathervBoard
	}
	return exchangeDirect
}

func (g *Group) chooseAlltoallv() exchangeAlgorithm {
	if g.holdsDirectory() {
		return alltoallvBoard
	}
	return exchangeDirect
}

// readsAll reports whether a step in which a rank reads every post is the quickest way to meet.
func (g *Group) readsAll() bool {
	return g.board != nil && (g.placement.Crowded || g.size <= boardRanks)
}

// holds reports whether there is a board, with room for a post of n bytes.
func (g *Group) holds(n int) bool { return g.board != nil && n <= g.capacity }

// holdsDirectory reports whether there is a board on which a directory has as much room for parts as for entries.
func (g *Group) holdsDirectory() bool { return g.holds(2 * g.size * entrySize) }

// traysHold reports whether there is a board, with room for an element in each tray.
func (g *Group) traysHold(element int) bool { return g.trayWidth >= max(element, 1) }

// slotsPay reports whether a block of n bytes for each rank moves faster by two copies through the board than by
// the port's one. It does if that takes few steps, or if the slots are wide and the buffers stay in cache.
func (g *Group) slotsPay(n int) bool {
	if !g.traysHold(1) {
		return false
	}
	others := g.size - 1
	return n*others <= 4*g.capacity || 32*kib*others <= g.capacity && n*g.size <= 2*mib
}

// traysPay is slotsPay for an exchange. Trays stay in cache whatever the buffers do, so they need only be wide.
func (g *Group) traysPay(n int) bool { return g.trayWidth >= 8*kib || g.slotsPay(n) }

// stepWorth is the bytes that a rank can reduce in the time of one more step.
func (g *Group) stepWorth() int {
	if g.placement.Crowded {
		return 64 * kib
	}
	return 4 * kib
}

// pieceWidth is the bytes to post in a step. Where steps are dear, it is all that fit.
func (g *Group) pieceWidth(f flow) int {
	if g.placement.Crowded {
		return g.capacity
	}
	return min(int(f), g.capacity)
}

// trayPiece is pieceWidth for each tray, in whole elements.
func (g *Group) trayPiece(element int) int {
	return wholeElements(min(g.pieceWidth(bothWays), g.trayWidth), element)
}

// portPieceWidth is the bytes to take from each of some ranks before folding them.
func portPieceWidth(ranks int) int { return max(4*messageWorth, 2*mib/ranks) }

func bcastInShares(n, ranks int) bool { return ranks > 2 && n >= ranks*4*messageWorth }

// doublingIsEven reports whether no rank's extra messages in allreduceDoubling outweigh a way back down the tree.
func doublingIsEven(ranks int) bool { return fanOut(ranks) <= 1+log2Ceil(ranks) }
