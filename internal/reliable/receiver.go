package reliable

// Arrival is a frame's place among those that came before it.
type Arrival uint8

const (
	// InOrder is a new frame with none missing before it.
	InOrder Arrival = iota
	// Early is a new frame beyond a gap.
	Early
	// Stale is a frame that has come before, or lies outside the window.
	Stale
)

// Receiver tracks which frames have arrived, and when to say so.
type Receiver struct {
	next  Seq // the first that is missing
	early int // bits set in have
	have  [MaxWindow / 64]uint64
	ackAt Time
}

// NewReceiver returns a receiver that expects [First].
func NewReceiver() Receiver { return Receiver{next: First, ackAt: Never} }

func (r *Receiver) bit(seq Seq) (word *uint64, mask uint64) {
	return &r.have[seq%MaxWindow/64], 1 << (seq % 64)
}

// Haste is how soon a frame is to be answered.
type Haste uint8

const (
	// OnGap answers at once only if the frame shows a loss.
	OnGap Haste = iota
	// Urgent is the sender's wish for an answer at once.
	Urgent
	// Detour is for a frame that came by another lane than the one before it. It may have passed
	// frames that are still on their way, so a gap shows nothing.
	Detour
)

// Accept records a frame that stands for count numbers from seq on, and is [Stale] if any of them is.
// After an [InOrder] frame, call Advance until it fails.
func (r *Receiver) Accept(seq Seq, count int, haste Haste, now Time) Arrival {
	arrival := InOrder
	if seq == r.next && r.early == 0 {
		r.next += Seq(count)
	} else {
		arrival = r.place(seq, count)
	}
	if haste == Urgent || arrival == Stale || arrival == Early && haste == OnGap {
		r.ackAt = now
	} else if r.ackAt > now {
		r.ackAt = now + ackDelay
	}
	return arrival
}

func (r *Receiver) place(seq Seq, count int) Arrival {
	end := seq + Seq(count)
	for s := seq; s != end; s++ {
		if word, mask := r.bit(s); s-r.next >= MaxWindow || *word&mask != 0 {
			return Stale
		}
	}
	if seq == r.next {
		r.next = end
		return InOrder
	}
	for s := seq; s != end; s++ {
		word, mask := r.bit(s)
		*word |= mask
	}
	r.early += count
	return Early
}

// Advance returns the next [Early] frame that no longer has a gap before it.
func (r *Receiver) Advance() (Seq, bool) {
	word, mask := r.bit(r.next)
	if *word&mask == 0 {
		return 0, false
	}
	*word &^= mask
	r.early--
	r.next++
	return r.next - 1, true
}

// Deadline returns when a Report is due.
func (r *Receiver) Deadline() Time { return r.ackAt }

// Piggyback returns the acknowledgement for a frame that is being sent anyway: the first missing
// number. That replaces a report unless there is a gap to describe.
func (r *Receiver) Piggyback() Seq {
	if r.early == 0 {
		r.ackAt = Never
	}
	return r.next
}

// Report appends to buf a map in which bit i tells whether the frame i places after the first missing
// one has arrived. It travels together with Piggyback's number.
func (r *Receiver) Report(buf []byte) []byte {
	r.ackAt = Never
	for seq, left := r.next, r.early; left > 0; {
		var bits byte
		for i := range 8 {
			if word, mask := r.bit(seq); *word&mask != 0 {
				bits |= 1 << i
				left--
			}
			seq++
		}
		buf = append(buf, bits)
	}
	return buf
}
