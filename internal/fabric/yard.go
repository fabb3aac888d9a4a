package fabric

import "github.com/weftmpi/weft/internal/reliable"

const (
	// The lengths of a train from which it pays to keep it in place of a copy, and to lend it to the link.
	minParked = 8 << 10
	minLoan   = 32 << 10
	// The yard is one huge page, which the kernel handles in one piece.
	yardSize  = 2 << 20
	trackSize = 64 << 10
)

// yard is where long trains are sealed, and stay until they are acknowledged. That saves two copies:
// the link can read them in place, and a lost frame can be made again from them. It does not serve
// encrypted frames, which are of no use for the second, and would show their clear text to the first.
type yard struct {
	mapping []byte
	tracks  []track
	shut    bool
}

// track holds one train, until its peer has acknowledged all frames before end.
type track struct {
	memory []byte
	peer   *peer
	end    reliable.Seq
}

func (t *track) free() bool {
	if t.peer == nil {
		return true
	}
	ahead := t.end.Minus(t.peer.sender.Base())
	return ahead <= 0 || ahead > t.peer.sender.Outstanding()
}

// take returns a free track, or nil. It prefers the first ones, which are in the cache.
func (y *yard) take() *track {
	if y.tracks == nil && !y.shut {
		memory, err := y.open()
		y.shut = err != nil
		for ; len(memory) > 0; memory = memory[trackSize:] {
			y.tracks = append(y.tracks, track{memory: memory[:trackSize:trackSize]})
		}
	}
	for i := range y.tracks {
		if t := &y.tracks[i]; t.free() {
			return t
		}
	}
	return nil
}
