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
	return fmt.Sprintf("rank %d sent %d bytes where rank %d expected %d", e.Sender, e.Sent, e.Receiver, e.Expected)
}

// wordSize is the size of a length or an offset in a post.
const wordSize = 8

func putWord(post []byte, n int) { binary.NativeEndian.PutUint64(post, uint64(n)) }
func word(post []byte) int       { return int(binary.NativeEndian.Uint64(post)) }

// awaitLength returns a rank's post, once the length that it states at an offset has proved to be the expected one.
func (g *Group) awaitLength(rank, offset, expected int) ([]byte, error) {
	posted, err := g.board.Await(rank)
	if err != nil {
		return nil, err
	}
	if sent := word(posted[offset:]); sent != expected {
		return nil, &LengthError{Sender: rank, Receiver: g.rank, Sent: sent, Expected: expected}
	}
	return posted, nil
}

// postWithLength takes a step with the length of this rank's part, and a copy of its start.
func (g *Group) postWithLength(length int, start []byte) error {
	space, err := g.board.Begin(wordSize + len(start))
	if err != nil {
		return err
	}
	putWord(space, length)
	copy(space[wordSize:], start)
	g.board.Post()
	return nil
}

// readWithLength fills the start of a rank's part from what that rank gave to postWithLength.
func (g *Group) readWithLength(part []byte, rank int) error {
	posted, err := g.awaitLength(rank, 0, len(part))
	if err == nil {
		copy(part, posted[wordSize:])
	}
	return err
}
