package bench

import (
	"fmt"

	"github.com/weftmpi/weft/mpi"
)

const (
	dataTag = iota
	answerTag
)

// roundTrip is the work of rank 0 sending and rank 1 sending back. Each message has a stamp of its own.
func (r *rank) roundTrip(send, receive func(stamp int) error) work {
	first, second := send, receive
	if r.self == 1 {
		first, second = receive, send
	}
	return work{operations: 2, step: func() error {
		if err := first(2 * r.step); err != nil {
			return err
		}
		return second(2*r.step + 1)
	}}
}

func pingPong(r *rank) (work, error) {
	out, in := r.buffer(), r.buffer()
	return r.roundTrip(func(v int) error {
		stamp(out, v)
		return mpi.Send(r.world, out, 1-r.self, dataTag)
	}, func(v int) error {
		if _, err := mpi.Recv(r.world, in, 1-r.self, dataTag); err != nil {
			return err
		}
		return check(in, v)
	}), nil
}

func stridedPingPong(length, stride int) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		b := blocks{count: r.n / length, length: length, stride: stride}
		out, in := make([]float64, b.count*stride), make([]float64, b.count*stride)
		outView, inView := b.view(out), b.view(in)
		return r.roundTrip(func(v int) error {
			b.stamp(out, v)
			return outView.Send(r.world, 1-r.self, dataTag)
		}, func(v int) error {
			return firstError(failure(inView.Recv(r.world, 1-r.self, dataTag)), b.check(in, v))
		}), nil
	}
}

func objectPingPong(r *rank) (work, error) {
	type object struct {
		Stamp  int
		Name   string
		Values []float64
	}
	out := object{Name: "temperature", Values: r.buffer()}
	for i := range out.Values {
		out.Values[i] = 1 / float64(i+3) // an encoding may shorten zeros and whole numbers
	}
	return r.roundTrip(func(v int) error {
		out.Stamp = v
		stamp(out.Values, v)
		return mpi.SendObject(r.world, out, 1-r.self, dataTag)
	}, func(v int) error {
		in, _, err := mpi.RecvObject[object](r.world, 1-r.self, dataTag)
		if err == nil && (in.Stamp != v || in.Name != out.Name || len(in.Values) != r.n) {
			return fmt.Errorf("wrong data: object %d arrived as %d, %q, with %d values", v, in.Stamp, in.Name, len(in.Values))
		}
		return firstError(err, check(in.Values, v))
	}), nil
}

// burst returns the buffers of the messages that are in flight together: 64, or what fits 2 MiB, but two at least.
func (r *rank) burst() [][]float64 {
	_, parts := cut(min(max(int(2*mib/word)/r.n, 2), 64), func(int) int { return r.n })
	return parts
}

func (r *rank) startSends(requests []mpi.Request, parts [][]float64) {
	for i, part := range parts {
		stamp(part, r.step+i)
		requests[i] = mpi.Isend(r.world, part, 1-r.self, dataTag)
	}
}

func (r *rank) startReceives(requests []mpi.Request, parts [][]float64) {
	for i, part := range parts {
		requests[i] = mpi.Irecv(r.world, part, 1-r.self, dataTag)
	}
}

// answer is an empty message from rank 1 to rank 0.
func (r *rank) answer() error {
	if r.self == 1 {
		return mpi.Send[float64](r.world, nil, 0, answerTag)
	}
	return failure(mpi.Recv[float64](r.world, nil, 1, answerTag))
}

func stream(r *rank) (work, error) {
	parts := r.burst()
	requests := make([]mpi.Request, len(parts))
	return work{operations: len(parts), step: func() error {
		if r.self == 0 {
			r.startSends(requests, parts)
			return firstError(mpi.WaitAll(requests...), r.answer())
		}
		r.startReceives(requests, parts)
		return firstError(mpi.WaitAll(requests...), checkParts(parts, r.step), r.answer())
	}}, nil
}

func streamBothWays(r *rank) (work, error) {
	out, in := r.burst(), r.burst()
	requests := make([]mpi.Request, 2*len(out))
	return work{operations: len(requests), step: func() error {
		r.startReceives(requests, in)
		r.startSends(requests[len(in):], out)
		return firstError(mpi.WaitAll(requests...), checkParts(in, r.step))
	}}, nil
}

// overlap computes a fixed amount, not for a fixed time, so that a transfer that takes the core is not free.
func overlap(r *rank) (work, error) {
	data, state := r.buffer(), uint64(1)
	return work{step: func() error {
		if r.self == 1 {
			return firstError(failure(mpi.Recv(r.world, data, 0, dataTag)), check(data, r.step), r.answer())
		}
		stamp(data, r.step)
		request := mpi.Isend(r.world, data, 1, dataTag)
		state = xorshift(state, r.n)
		return firstError(failure(request.Wait()), r.answer())
	}}, nil
}

// xorshift is one chain of dependent instructions, which takes as long in Go as in C.
func xorshift(x uint64, rounds int) uint64 {
	for range rounds {
		x ^= x << 13
		x ^= x >> 7
		x ^= x << 17
	}
	return x
}
