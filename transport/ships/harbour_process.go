package ships

import (
	"errors"
	"sync"
	"time"
	"unsafe"

	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

// InProcess returns an opener for the ranks of one job that are all goroutines of this process.
// Their rings are in ordinary Go memory, which is portable and visible to the race detector.
func InProcess() transport.Opener {
	common := &goMemory{pieces: map[piece][]byte{}, bells: map[local]*progress.Bell{}}
	return func(config transport.Config) (transport.Transport, error) {
		return open(config, func(self local, g geometry) (harbour, error) {
			bell, err := progress.NewBell()
			if err != nil {
				return nil, err
			}
			common.Lock()
			defer common.Unlock()
			common.bells[self] = bell
			return &processHarbour{common, g, self, bell}, nil
		})
	}
}

type goMemory struct {
	sync.Mutex
	pieces map[piece][]byte
	bells  map[local]*progress.Bell
	blocks uint64
	shared commons
}

// piece names a part of the common memory by what would be its place in a mapping.
type piece struct {
	kind pieceKind
	i, j int
}

type pieceKind uint8

const (
	berthPiece pieceKind = iota
	ringPiece
	boardPiece
	blockPiece
)

func (m *goMemory) get(p piece, size int) []byte {
	m.Lock()
	defer m.Unlock()
	if m.pieces[p] == nil {
		m.pieces[p] = make([]byte, roundUp(size, 8<<10)) // Go aligns objects of such sizes to a page
	}
	return m.pieces[p][:size:size]
}

type processHarbour struct {
	*goMemory
	geometry
	self local
	own  *progress.Bell
}

func (*processHarbour) address() []byte                    { return []byte{1} }
func (*processHarbour) join([][]byte, time.Duration) error { return nil }

func (h *processHarbour) commons() *commons { return &h.shared }
func (*processHarbour) populate([]byte)     {}

func (h *processHarbour) berth(of local) *berth {
	return overlay[berth](h.get(piece{berthPiece, int(of), 0}, int(unsafe.Sizeof(berth{}))))
}

func (h *processHarbour) ring(from, to local) []byte {
	return h.get(piece{ringPiece, int(from), int(to)}, h.ringSpan())
}

func (h *processHarbour) board(of local, slot BoardSlot) []byte {
	return h.get(piece{boardPiece, int(of), int(slot)}, h.boardSpan())
}

func (h *processHarbour) bell() int { return h.own.Descriptor() }
func (h *processHarbour) hush()     { h.own.Clear() }

func (h *processHarbour) wake(rank local) {
	h.Lock()
	defer h.Unlock()
	if bell := h.bells[rank]; bell != nil {
		bell.Ring()
	}
}

func (*processHarbour) attachable(local) bool { return false }

func (*processHarbour) copyDirect(local, []byte, uint64, direction) error {
	return errors.ErrUnsupported
}

func (h *processHarbour) allocate(size int) (Block, error) {
	h.Lock()
	defer h.Unlock()
	h.blocks++
	return Block{Offset: h.blocks, Size: uint64(size)}, nil
}

func (h *processHarbour) mapBlock(b Block) ([]byte, error) {
	return h.get(piece{blockPiece, int(b.Offset), 0}, int(b.Size)), nil
}

func (*processHarbour) unmap([]byte) {}

func (h *processHarbour) discard(b Block) {
	h.Lock()
	defer h.Unlock()
	delete(h.pieces, piece{blockPiece, int(b.Offset), 0})
}

func (h *processHarbour) close() {
	h.Lock()
	defer h.Unlock()
	delete(h.bells, h.self)
	h.own.Close()
}
