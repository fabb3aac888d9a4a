package ships

import (
	"cmp"
	"slices"
)

// Block names memory that every rank of a host can map. It means the same on all of them.
type Block struct {
	Offset, Size uint64
}

// maxBorrowed bounds the neighbours' blocks that stay mapped for the sake of later transfers.
const maxBorrowed = 256

// blocks are the blocks that this rank has mapped.
type blocks struct {
	mapped   []mapping // for the program, in the order of their addresses
	borrowed map[Block][]byte
}

type mapping struct {
	Block
	memory []byte
}

// Allocate makes a block of zeroes, of at least one byte. Transfers from and to a registered part of a
// mapped block are plain copies.
func (t *Transport) Allocate(size int) (Block, error) { return t.harbour.allocate(max(size, 1)) }

// Map returns the memory of a block, which any rank of the host may have allocated.
func (t *Transport) Map(b Block) ([]byte, error) {
	memory, err := t.harbour.mapBlock(b)
	if err == nil {
		i, _ := t.blocks.search(memory)
		t.blocks.mapped = slices.Insert(t.blocks.mapped, i, mapping{b, memory})
	}
	return memory, err
}

// Unmap undoes the Map that returned the start of memory, and reports whether there was one.
func (t *Transport) Unmap(memory []byte) (Block, bool) {
	i, found := t.blocks.search(memory)
	if !found {
		return Block{}, false
	}
	m := t.blocks.mapped[i]
	t.blocks.mapped = slices.Delete(t.blocks.mapped, i, i+1)
	t.harbour.unmap(m.memory)
	return m.Block, true
}

// Discard gives back the memory of a block that nobody uses any more. Its name is never used again.
func (t *Transport) Discard(b Block) { t.harbour.discard(b) }

func (b *blocks) search(buf []byte) (int, bool) {
	return slices.BinarySearchFunc(b.mapped, addressOf(buf), func(m mapping, address uint64) int {
		return cmp.Compare(addressOf(m.memory), address)
	})
}

// holding returns the block that buf lies in, and where; or the zero Block.
func (b *blocks) holding(buf []byte) (Block, uint64) {
	i, found := b.search(buf)
	if !found {
		i--
	}
	if i >= 0 {
		if within := addressOf(buf) - addressOf(b.mapped[i].memory); within+uint64(len(buf)) <= b.mapped[i].Size {
			return b.mapped[i].Block, within
		}
	}
	return Block{}, 0
}

// borrow returns the memory of a neighbour's block, or nil if there is none to be had.
func (b *blocks) borrow(h harbour, block Block) []byte {
	if block.Size == 0 {
		return nil
	}
	if memory := b.borrowed[block]; memory != nil {
		return memory
	}
	if b.borrowed == nil || len(b.borrowed) == maxBorrowed {
		b.forget(h)
		b.borrowed = map[Block][]byte{}
	}
	memory, err := h.mapBlock(block)
	if err == nil {
		b.borrowed[block] = memory
	}
	return memory
}

func (b *blocks) forget(h harbour) {
	for _, memory := range b.borrowed {
		h.unmap(memory)
	}
}
