package maintenance

import "encoding/binary"

// MaxCount is the most registers that one operation reads.
const MaxCount = 32

// Operation is a read or write of an element's registers.
type Operation struct {
	Register Register
	Count    uint8  // of registers to read; zero for a write
	Value    uint64 // to write
}

// Read returns the operation that reads count registers, from 1 to [MaxCount].
func Read(first Register, count uint8) Operation { return Operation{Register: first, Count: count} }

// Write returns the operation that writes one register.
func Write(r Register, value uint64) Operation { return Operation{Register: r, Value: value} }

const operationLen = 4 + 1 + wordLen

// Append appends the operation's wire form.
func (o Operation) Append(buf []byte) []byte {
	buf = binary.BigEndian.AppendUint32(buf, uint32(o.Register))
	return binary.BigEndian.AppendUint64(append(buf, o.Count), o.Value)
}

// ParseOperation is the inverse of [Operation.Append].
func ParseOperation(buf []byte) (Operation, bool) {
	if len(buf) != operationLen {
		return Operation{}, false
	}
	return Operation{Register(binary.BigEndian.Uint32(buf)), buf[4], binary.BigEndian.Uint64(buf[5:])}, true
}

// Refusal is why an element did not carry an operation out.
type Refusal uint8

// The refusals, for errors.Is.
const (
	ErrRegister Refusal = iota + 1
	ErrValue
	ErrNotOwner
	ErrNotSystem
)

func (r Refusal) Error() string {
	switch r {
	case ErrRegister:
		return "maintenance: no such register, or it is read-only"
	case ErrValue:
		return "maintenance: the register does not take that value"
	case ErrNotOwner:
		return "maintenance: the element is not claimed by this host"
	default:
		return "maintenance: only system software may use it"
	}
}

// Answer is the outcome of an operation.
type Answer struct {
	Refusal Refusal  // zero if it was carried out
	Values  []uint64 // of a read
}

// Err returns the refusal, or nil.
func (a Answer) Err() error {
	if a.Refusal == 0 {
		return nil
	}
	return a.Refusal
}

// Append appends the answer's wire form.
func (a Answer) Append(buf []byte) []byte { return appendWords(append(buf, byte(a.Refusal)), a.Values) }

// ParseAnswer is the inverse of [Answer.Append].
func ParseAnswer(buf []byte) (a Answer, ok bool) {
	if len(buf)%wordLen != 1 || len(buf)/wordLen > MaxCount {
		return a, false
	}
	if a.Refusal = Refusal(buf[0]); len(buf) > 1 {
		a.Values = make([]uint64, len(buf)/wordLen)
		fill(a.Values, buf[1:])
	}
	return a, true
}
