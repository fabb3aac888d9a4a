package collectives

// postSlots takes a step with a slot for each other rank, which holds the piece at offset of its part.
func (g *Group) postSlots(parts *blocks, offset, width int) error {
	space, err := g.board.Begin((g.size - 1) * width)
	if err != nil {
		return err
	}
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		copy(space[slot(g.rank, peer)*width:], cut(parts.at(peer), offset, width))
	}
	g.board.Post()
	return nil
}

// slot returns the number of the reader's slot in the writer's post.
func slot(writer, reader int) int {
	if reader > writer {
		return reader - 1
	}
	return reader
}

// read fills dst from a rank's post, from offset on.
func (g *Group) read(dst []byte, rank, offset int) error {
	posted, err := g.board.Await(rank)
	if err != nil {
		return err
	}
	copy(dst, posted[offset:])
	return nil
}

// peer returns the rank that is distance places after this one. Readers that go round in this order
// do not all start on the same post.
func (g *Group) peer(distance int) int {
	if peer := g.rank + distance; peer < g.size {
		return peer
	}
	return g.rank + distance - g.size
}

// collect fills the piece at offset of every rank's part: this rank's from own, and another's from
// this rank's slot of its post. A slot width of zero means that the post is the same for all readers.
func (g *Group) collect(parts *blocks, own []byte, offset, width, slotWidth int) error {
	place(cut(parts.at(g.rank), offset, width), own)
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		if err := g.read(cut(parts.at(peer), offset, width), peer, slot(peer, g.rank)*slotWidth); err != nil {
			return err
		}
	}
	return nil
}
