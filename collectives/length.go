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

// wordSize is the size of a length or an offset in a post.
const wordSize = 8

func putWord(post []byte, n int) { binary.NativeEndian.PutUint64(post, uint64(n)) }
func word(post []byte) int       { return int(binary.NativeEndian.Uint64(post)) }

// awaitPart returns a rank's post, once the length that it states at an offset has proved to be that of part.
func (g *Group) awaitPart(part []byte, rank, offset int) ([]byte, error) {
	posted, err := g.board.Await(rank)
	if err != nil {
		return nil, err
	}
	if sent := word(posted[offset:]); sent != len(part) {
		return nil, &LengthError{Sender: rank, Receiver: g.rank, Sent: sent, Expected: len(part)}
	}
	return posted, nil
}
