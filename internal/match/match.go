// Package match holds the two queues of MPI's matching: receives that wait for a message, and messages
// that wait for a receive. It imports nothing else from Weft.
//
// A queue is a list, searched from its oldest entry, which is the right one in most programs. A search
// that goes far indexes the entries, so that an operation takes constant time, amortised, however
// long the queue is.
package match

import "iter"

// Any is the wildcard for a source or a tag.
const Any = -1

// Key is what a message and a receive must agree on. Only a receive's may hold wildcards.
type Key struct {
	Context     uint64
	Source, Tag int32
}

// forms is the number of keys that accept one message: its own, and three with wildcards.
const forms = 4

func (k Key) form(i int) Key {
	if i&1 != 0 {
		k.Source = Any
	}
	if i&2 != 0 {
		k.Tag = Any
	}
	return k
}

func (k Key) matches(other Key) bool {
	return k.Context == other.Context &&
		(k.Source == other.Source || k.Source == Any || other.Source == Any) &&
		(k.Tag == other.Tag || k.Tag == Any || other.Tag == Any)
}

// Entry is embedded in whatever is queued, so that queueing allocates nothing.
type Entry[T any] struct {
	Key        Key
	Value      *T
	prev, next *Entry[T]
	postings   []posting[T] // its places in the index, if it is indexed
}

// posting is a link in the circular list of the entries under one key.
type posting[T any] struct {
	entry      *Entry[T]
	order      uint64
	prev, next *posting[T]
}

// scanLimit is the number of comparisons that cost about as much as indexing an entry.
const scanLimit = 24

type queue[T any] struct {
	head, tail *Entry[T]
	fresh      *Entry[T] // the first that is not indexed; none after it is
	index      map[Key]*posting[T]
	order      uint64
}

// Receives is the queue of posted receives. The zero value is empty.
type Receives[T any] struct{ queue[T] }

// Messages is the queue of unexpected messages. The zero value is empty.
type Messages[T any] struct{ queue[T] }

// Find returns the oldest receive that accepts a message, or nil.
func (q *Receives[T]) Find(message Key) *T { return q.find(message, forms, 1) }

// Find returns the oldest message that a receive accepts, or nil.
func (q *Messages[T]) Find(receive Key) *T { return q.find(receive, 1, forms) }

// Oldest returns the first value, or nil.
func (q *queue[T]) Oldest() *T {
	if q.head == nil {
		return nil
	}
	return q.head.Value
}

// Push adds the newest entry.
func (q *queue[T]) Push(e *Entry[T]) {
	if e.prev = q.tail; q.tail != nil {
		q.tail.next = e
	} else {
		q.head = e
	}
	if q.tail = e; q.fresh == nil {
		q.fresh = e
	}
}

// Remove takes out an entry that is in the queue.
func (q *queue[T]) Remove(e *Entry[T]) {
	if q.fresh == e {
		q.fresh = e.next
	}
	if e.prev != nil {
		e.prev.next = e.next
	} else {
		q.head = e.next
	}
	if e.next != nil {
		e.next.prev = e.prev
	} else {
		q.tail = e.prev
	}
	e.prev, e.next = nil, nil
	if e.postings != nil {
		q.unindex(e)
	}
}

// All yields the values, oldest first. The one just yielded may be removed.
func (q *queue[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for e := q.head; e != nil; {
			next := e.next
			if !yield(e.Value) {
				return
			}
			e = next
		}
	}
}

// find looks under the first lookups forms of k, in an index that files each entry under its first filings forms.
func (q *queue[T]) find(k Key, lookups, filings int) *T {
	if q.head == nil {
		return nil
	}
	if q.head.Key.matches(k) {
		return q.head.Value
	}
	if q.head != q.fresh {
		if found := q.lookUp(k, lookups); found != nil {
			return found
		}
	}
	e := q.fresh
	for i := 0; e != nil && i < scanLimit; e, i = e.next, i+1 {
		if e.Key.matches(k) {
			return e.Value
		}
	}
	if e == nil {
		return nil
	}
	for ; q.fresh != nil; q.fresh = q.fresh.next {
		q.file(q.fresh, filings)
	}
	return q.lookUp(k, lookups)
}

func (q *queue[T]) lookUp(k Key, lookups int) *T {
	var oldest *posting[T]
	for i := range lookups {
		if p := q.index[k.form(i)]; p != nil && (oldest == nil || p.order < oldest.order) {
			oldest = p
		}
	}
	if oldest == nil {
		return nil
	}
	return oldest.entry.Value
}

func (q *queue[T]) file(e *Entry[T], filings int) {
	if q.index == nil {
		q.index = map[Key]*posting[T]{}
	}
	q.order++
	e.postings = make([]posting[T], filings)
	for i := range e.postings {
		p, k := &e.postings[i], e.Key.form(i)
		*p = posting[T]{e, q.order, p, p}
		if first := q.index[k]; first != nil {
			p.prev, p.next = first.prev, first
			p.prev.next, first.prev = p, p
		} else {
			q.index[k] = p
		}
	}
}

func (q *queue[T]) unindex(e *Entry[T]) {
	for i := range e.postings {
		p, k := &e.postings[i], e.Key.form(i)
		p.prev.next, p.next.prev = p.next, p.prev
		if p.next == p {
			delete(q.index, k)
		} else if q.index[k] == p {
			q.index[k] = p.next
		}
	}
	e.postings = nil
}
