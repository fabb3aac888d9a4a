package engine

// contextID keeps the messages of communicators apart. Its lowest bit marks those of collectives.
//
// It is a hash of the path of calls that led to the communicator, so making one takes no agreement and
// there is no supply to run out. Two live ones collide with probability 2^-63.
type contextID uint64

const worldContext contextID = 0

func (id contextID) collective() bool { return id&1 != 0 }

func (id contextID) child(n uint64) contextID {
	x := uint64(id) + (n+1)*0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return contextID(x^x>>31) &^ 1
}
