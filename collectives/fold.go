package collectives

import "math/bits"

// foldTile is the length in which fold goes through its operands, so that partial results stay in the first cache.
const foldTile = 4 << 10

// treeSplit returns where the reduction tree divides n ranks: the largest power of two below n.
func treeSplit(n int) int { return 1 << (log2Ceil(n) - 1) }

func log2Ceil(n int) int { return bits.Len(uint(n - 1)) }

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

// fold combines one operand per rank along the tree. Each is as long as dst, which may be one of them.
func (r Reduction) fold(dst []byte, operands [][]byte) {
	switch {
	case len(dst) == 0:
	case len(operands) == 1:
		place(dst, operands[0])
	case len(operands) == 2:
		r.Reduce(dst, operands[0], operands[1])
	default:
		tile := min(len(dst), wholeElements(foldTile, r.ElementSize))
		stack := borrow(tile * log2Ceil(len(operands)))
		for offset := range pieces(len(dst), tile) {
			r.foldInto(cut(dst, offset, tile), operands, offset, stack.bytes)
		}
		stack.release()
	}
}

// foldInto returns the tile at offset of the operands' result. It writes to out only in its last operation,
// and not at all for one operand. Partial results go on the stack, which may begin with out.
func (r Reduction) foldInto(out []byte, operands [][]byte, offset int, stack []byte) []byte {
	n := len(out)
	if len(operands) == 1 {
		return operands[0][offset : offset+n]
	}
	split := treeSplit(len(operands))
	low, high := operands[0][offset:offset+n], operands[1][offset:offset+n]
	if split > 1 {
		low = r.foldInto(stack[:n], operands[:split], offset, stack)
		high = r.foldInto(stack[n:2*n], operands[split:], offset, stack[n:])
	}
	r.Reduce(out, low, high)
	return out
}

// merge combines this rank's operand with another's, in the order of the ranks.
func (r Reduction) merge(dst, own, other []byte, ownIsLower bool) {
	switch {
	case len(dst) == 0:
	case ownIsLower:
		r.Reduce(dst, own, other)
	default:
		r.Reduce(dst, other, own)
	}
}
