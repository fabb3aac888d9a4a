package collectives

// entrySize is the size of an entry in a post's directory: the length of a part, and its offset in the post.
const entrySize = 2 * wordSize

// alltoallvBoard takes exactly one step, because no rank knows all the lengths. A post holds a directory with
// an entry for every other rank, and the parts that fit in an equal share of the rest. Longer ones go through the port.
//
// Cost: 1 step and two copies of each short part; α + nβ for each long one.
func alltoallvBoard(g *Group, send, recv blocks) error {
	longest := g.capacity/(g.size-1) - entrySize
	if err := g.postShortParts(&send, longest); err != nil {
		return err
	}
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		part, entry := recv.at(peer), slot(peer, g.rank)*entrySize
		posted, err := g.awaitPart(part, peer, entry)
		if err != nil {
			return err
		}
		if len(part) <= longest {
			copy(part, posted[word(posted[entry+wordSize:]):])
		}
	}
	if max(send.widest(), recv.widest()) > longest {
		return g.exchange(&send, &recv, longest+1)
	}
	place(recv.at(g.rank), send.at(g.rank))
	return nil
}

func (g *Group) postShortParts(send *blocks, longest int) error {
	directory := (g.size - 1) * entrySize
	length := directory
	for distance := 1; distance < g.size; distance++ {
		if n := len(send.at(g.peer(distance))); n <= longest {
			length += n
		}
	}
	space, err := g.board.Begin(length)
	if err != nil {
		return err
	}
	offset := directory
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
