package collectives

// directory is a post with parts of any length for the other ranks. It begins with the length of its writer's
// longest part. Then comes an entry for each slot, and then the parts that are short enough.
type directory []byte

// entrySize is the size of an entry: the length of a part, and its offset in the post.
const entrySize = 2 * wordSize

func entryAt(slot int) int { return wordSize + slot*entrySize }

func (d directory) widest() int { return word(d) }

// from returns the post from where a slot's part begins.
func (d directory) from(slot int) []byte { return d[word(d[entryAt(slot)+wordSize:]):] }

// longestListed is the length of which a directory can hold a part for every other rank.
func (g *Group) longestListed() int { return (g.capacity - entryAt(g.size-1)) / (g.size - 1) }

// postDirectory takes a step with the lengths of all the parts, and with those up to the longest.
func (g *Group) postDirectory(parts *blocks, longest int) error {
	offset := entryAt(g.size - 1)
	length := offset
	for distance := 1; distance < g.size; distance++ {
		if n := len(parts.at(g.peer(distance))); n <= longest {
			length += n
		}
	}
	space, err := g.board.Begin(length)
	if err != nil {
		return err
	}
	putWord(space, parts.widest())
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		part, entry := parts.at(peer), space[entryAt(slot(g.rank, peer)):]
		putWord(entry, len(part))
		putWord(entry[wordSize:], offset)
		if len(part) <= longest {
			offset += copy(space[offset:], part)
		}
	}
	g.board.Post()
	return nil
}

// awaitDirectory returns a rank's directory, if its part for this rank has the expected length.
func (g *Group) awaitDirectory(rank, expected int) (directory, error) {
	return g.awaitLength(rank, entryAt(slot(rank, g.rank)), expected)
}
