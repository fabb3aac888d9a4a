package collectives

import (
	"encoding/binary"
	"fmt"
)

// LengthError reports two ranks that disagree on the length of a part.
type LengthError struct {
	Sender, Receiver int
	Sent, Expected   int // in bytes
}

func (e *LengthError) Error() string {
	return fmt.Sprintf("rank %d sends %d bytes to rank %d, which expects %d", e.Sender, e.Sent, e.Receiver, e.Expected)
}

// entrySize is the size of an entry in a post's directory: the length of a part, and its offset in the post.
const entrySize = 16

// exchangeBoard serves the uneven forms of allgather and alltoall, in which no rank knows all the lengths.
// A post holds a directory with an entry for every other rank, and the short parts. Long ones go through the port.
//
// Cost: 1 step and two copies of each short part; α + nβ for each long one.
func exchangeBoard(g *Group, send, recv blocks) error {
	directory := (g.size - 1) * entrySize
	once := send.list == nil // all ranks get the same part
	longest := g.board.Capacity() - directory
	if !once {
		longest /= g.size - 1
	}
	longest = min(longest, longestOnBoard)

	length := directory
	for distance := 1; distance < g.size && (!once || distance == 1); distance++ {
		if n := len(send.at(g.peer(distance))); n <= longest {
			length += n
		}
	}
	space, err := g.board.Begin(length)
	if err != nil {
		return err
	}
	start, end := directory, directory
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		part := send.at(peer)
		if len(part) <= longest && (!once || distance == 1) {
			start, end = end, end+copy(space[end:], part)
		}
		entry := space[slot(g.rank, peer)*entrySize:]
		binary.NativeEndian.PutUint64(entry, uint64(len(part)))
		binary.NativeEndian.PutUint64(entry[8:], uint64(start))
	}
	g.board.Post()

	if err := g.readShortParts(&recv, longest); err != nil {
		return err
	}
	return g.exchange(&send, &recv, longest+1)
}

// readShortParts also checks the lengths of the long ones.
func (g *Group) readShortParts(recv *blocks, longest int) error {
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		posted, err := g.board.Await(peer)
		if err != nil {
			return err
		}
		part, entry := recv.at(peer), posted[slot(peer, g.rank)*entrySize:]
		if sent := int(binary.NativeEndian.Uint64(entry)); sent != len(part) {
			return &LengthError{Sender: peer, Receiver: g.rank, Sent: sent, Expected: len(part)}
		}
		if len(part) <= longest {
			copy(part, posted[binary.NativeEndian.Uint64(entry[8:]):])
		}
	}
	return nil
}
