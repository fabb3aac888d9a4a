package fabric

import "math/bits"

const (
	// poolBudget is the memory beyond which a node takes messages only for peers that have none waiting.
	poolBudget = 2 << 20
	// A buffer's capacity is a power of two, or that and a half.
	minBuffer = 1 << 10
	sizes     = 2 * bits.UintSize
)

// pool recycles the buffers that hold copies of outgoing data, and frames that wait for their turn.
type pool struct {
	inUse, idle int // bytes
	free        [sizes][][]byte
}

// class returns the least capacity that is at least size, and its number.
func class(size int) (capacity, number int) {
	last := max(size, minBuffer) - 1
	shift := bits.Len(uint(last)) - 2
	return (last>>shift + 1) << shift, 2*shift + last>>shift&1
}

// get returns an empty buffer with room for size bytes.
func (p *pool) get(size int) []byte {
	capacity, number := class(size)
	p.inUse += capacity
	free := p.free[number]
	last := len(free) - 1
	if last < 0 {
		return make([]byte, 0, capacity)
	}
	buf := free[last]
	free[last], p.free[number] = nil, free[:last]
	p.idle -= capacity
	return buf
}

func (p *pool) clone(data []byte) []byte { return append(p.get(len(data)), data...) }

func (p *pool) put(buf []byte) {
	capacity, number := class(cap(buf))
	if p.inUse -= capacity; p.idle < 2*poolBudget {
		p.idle += capacity
		p.free[number] = append(p.free[number], buf[:0])
	}
}
