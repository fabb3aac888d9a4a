package frame

const replayWords = 32

// Replay remembers the counters of one source's frames. The zero value has seen none.
type Replay struct {
	top  uint64 // the word that has the highest counter
	seen [replayWords]uint64
}

// Fresh reports whether an authentic frame's counter is new, and records it. A frame that some two
// thousand later ones have overtaken counts as old.
func (r *Replay) Fresh(counter uint64) bool {
	word, bit := counter/64, uint64(1)<<(counter%64)
	if word+replayWords <= r.top {
		return false
	}
	for w := word; w > r.top && w+replayWords > word; w-- {
		r.seen[w%replayWords] = 0
	}
	r.top = max(r.top, word)
	seen := &r.seen[word%replayWords]
	fresh := *seen&bit == 0
	*seen |= bit
	return fresh
}
