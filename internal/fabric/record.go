package fabric

import "encoding/binary"

// maxHead is the length of the longest head of a record.
const maxHead = 63

// LongRecord is about the most data that one train carries, and so a good size for the parts of a message.
const LongRecord = 61 << 10

// A fragment starts with a byte of flags and the head's length, and the data's length. Unless it is a
// whole record, its offset and the record's length follow, in 48 bits each. Then come head and data.
const (
	wholePrefix = 3
	partPrefix  = wholePrefix + 12

	partial = 0x40
	aborted = 0x80
)

// Fragment is a record or a part of one. A record is a head, which the backend defines, and data.
//
// The last fragments of records arrive in the order in which they were cut, each after everything
// that was cut before it. Other fragments of a streamed record may come early and in any order.
type Fragment struct {
	Head   []byte // the same in all fragments of a record
	Data   []byte
	Offset uint64 // of Data in the record's data
	Total  uint64 // the length of the record's data
	// Aborted marks the empty last fragment of a record whose source was withdrawn.
	Aborted bool
}

// Last reports whether the record ends with this fragment.
func (f *Fragment) Last() bool { return f.Aborted || f.Offset+uint64(len(f.Data)) == f.Total }

// appendPrefix appends all of a fragment but its n bytes of data.
func appendPrefix(buf, head []byte, n, offset, total int, flags byte) []byte {
	if n != total {
		flags |= partial
	}
	buf = append(buf, flags|byte(len(head)), byte(n>>8), byte(n))
	if n != total {
		buf = binary.BigEndian.AppendUint64(buf, uint64(offset)<<16|uint64(total)>>32)
		buf = binary.BigEndian.AppendUint32(buf, uint32(total))
	}
	return append(buf, head...)
}

// parse reads the fragment at the start of payload, and returns what follows it.
func (f *Fragment) parse(payload []byte) (rest []byte, ok bool) {
	if len(payload) < wholePrefix {
		return nil, false
	}
	flags, n := payload[0], int(binary.BigEndian.Uint16(payload[1:]))
	f.Offset, f.Total, f.Aborted = 0, uint64(n), flags&aborted != 0
	head := wholePrefix
	if flags&partial != 0 {
		if head = partPrefix; len(payload) < partPrefix {
			return nil, false
		}
		f.Offset = binary.BigEndian.Uint64(payload[wholePrefix:]) >> 16
		f.Total = binary.BigEndian.Uint64(payload[partPrefix-8:]) & (1<<48 - 1)
	}
	data := head + int(flags&maxHead)
	if len(payload) < data+n || f.Offset+uint64(n) > f.Total {
		return nil, false
	}
	f.Head, f.Data = payload[head:data:data], payload[data:data+n:data+n]
	return payload[data+n:], true
}
