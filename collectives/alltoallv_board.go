package collectives

// entrySize is the size of an entry in a post's directory: the length of a part, and its offset in the post.
const entrySize = 2 * wordSize

// alltoallvBoard begins with one step, because no rank knows all the lengths. A post holds a directory with an
// entry for every other rank, the length of the writer's longest part, and the parts that fit in an equal share of
// the rest. If any is longer, all parts move as in alltoallBoard where that pays, and else the long ones by the port.
//
// Cost: 1 step and two copies of each short part; then that of alltoallBoard, or α + nβ for each long part.
func alltoallvBoard(g *Group, send, recv blocks) error {
	directory := (g.size - 1) * entrySize
	longest, widest := (g.capacity-directory-wordSize)/(g.size-1), send.widest()
	if err := g.postShortParts(&send, longest); err != nil {
		return err
	}
	posts := borrowList(g.size)
	defer posts.release()
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		posted, err := g.awaitPart(recv.at(peer), peer, slot(peer, g.rank)*entrySize)
		if err != nil {
			return err
		}
		posts.parts[peer], widest = posted, max(widest, word(posted[directory:]))
	}
	if widest > longest && g.slotsPay(widest) {
		return g.exchangeSlots(&send, &recv, widest)
	}
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		if part, posted := recv.at(peer), posts.parts[peer]; len(part) <= longest {
			copy(part, posted[word(posted[slot(peer, g.rank)*entrySize+wordSize:]):])
		}
	}
	if widest > longest {
		return g.exchange(&send, &recv, longest+1)
	}
	place(recv.at(g.rank), send.at(g.rank))
	return nil
}

func (g *Group) postShortParts(send *blocks, longest int) error {
	directory := (g.size - 1) * entrySize
	length := directory + wordSize
	for distance := 1; distance < g.size; distance++ {
		if n := len(send.at(g.peer(distance))); n <= longest {
			length += n
		}
	}
	space, err := g.board.Begin(length)
	if err != nil {
		return err
	}
	putWord(space[directory:], send.widest())
	offset := directory + wordSize
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		part, entry := send.at(peer), space[slot(g.rank, peer)*entrySize:]
		putWord(entry, len(part))
		putWord(entry[wordSize:], offset)
		if len(part) <= longest {
			offset += copy(space[offset:], part)
		}
	}
	g.board.Post()
	return nil
}
