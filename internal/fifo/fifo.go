// Package fifo is a queue that stops allocating once it has grown to its working size.
// It imports nothing else from Weft.
package fifo

// Queue is a first-in, first-out queue. The zero value is empty.
type Queue[T any] struct {
	ring        []T // its length is a power of two
	head, count int
}

// Len returns the number of elements.
func (q *Queue[T]) Len() int { return q.count }

// At returns the element i places behind the front. The pointer is valid until the queue next grows.
func (q *Queue[T]) At(i int) *T { return &q.ring[(q.head+i)&(len(q.ring)-1)] }

// Push adds an element at the back.
func (q *Queue[T]) Push(v T) { *q.Add() = v }

// Add adds a zero element at the back, and returns it to be filled in.
func (q *Queue[T]) Add() *T {
	if q.count == len(q.ring) {
		q.grow()
	}
	q.count++
	return q.At(q.count - 1)
}

// Pop removes the element at the front, which must exist.
func (q *Queue[T]) Pop() T {
	v := q.ring[q.head]
	q.Drop()
	return v
}

// Drop is Pop without the copy.
func (q *Queue[T]) Drop() {
	var zero T
	q.ring[q.head] = zero
	q.head = (q.head + 1) & (len(q.ring) - 1)
	q.count--
}

// Clear removes all elements.
func (q *Queue[T]) Clear() {
	for q.count > 0 {
		q.Drop()
	}
}

func (q *Queue[T]) grow() {
	ring := make([]T, max(4, 2*len(q.ring)))
	copy(ring[copy(ring, q.ring[q.head:]):], q.ring[:q.head])
	q.ring, q.head = ring, 0
}
