// Package collectives holds the collective algorithms and the table that chooses between them.
//
// The algorithms move bytes over a [Port] or, where all ranks share memory, a [Board] and its trays. They know
// nothing of matching or transports, and this package imports neither.
package collectives

// Port carries the messages of one rank's collective call. Within a call, the messages between two ranks
// match in the order in which they were started, and both sides must give the same length.
// A rank never addresses itself.
type Port interface {
	// Send starts to send buf, which must stay unchanged until Wait returns.
	Send(buf []byte, to int)
	// Recv starts to receive into buf.
	Recv(buf []byte, from int)
	// Wait returns when all that was started has finished, with the first error.
	Wait() error
}

// Board is memory that all the ranks of a group share, used in steps. In each step every rank calls
// Begin, fills its space and calls Post; then it may read the posts of any others. A rank that reads
// nobody may run several steps ahead. All ranks must take the same number of steps in a call.
type Board interface {
	// Capacity is the most that one step can post: the same on all ranks, and at least 4 KiB.
	Capacity() int
	// Begin returns n bytes, aligned to 16, for this rank's next post. Up to 32 bytes travel in the
	// cache line of the post's flag. It waits if slower ranks may still be reading that space.
	Begin(n int) ([]byte, error)
	// Post publishes the space that Begin returned.
	Post()
	// PostCopy is Begin and Post with a copy of data.
	PostCopy(data []byte) error
	// Await returns a rank's post, which may be this rank's own, in the step that this rank posted last.
	// The bytes must not be changed. They stay valid through the next Begin, until the next Post.
	Await(rank int) ([]byte, error)
	// Shelf returns Capacity more bytes of a rank's, aligned to a cache line, which all may read and write.
	// What a rank has written there before a Post is seen by those who have awaited that post.
	Shelf(rank int) []byte
}

// inlineBytes is how much of a post shares its flag's cache line.
const inlineBytes = 32

// Reducer combines elements: dst[i] = a[i] op b[i], where a is from the lower ranks and dst may be a or b.
// The slices have one length, which is a whole number of elements, and are aligned for the element type.
type Reducer interface {
	Reduce(dst, a, b []byte)
}

// Reduction is an associative operation on elements of one size.
type Reduction struct {
	Reducer
	ElementSize int
}

// Placement says where the ranks of a group run. It is the same on all of them.
type Placement struct {
	Hosts   []int // a number for each rank's host, so its length is the size of the group
	Crowded bool  // some machine has more ranks than cores
}
