package collectives

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
)

// trial is the arguments of one call.
type trial struct {
	count, element int // of a buffer, or of a block where there is one per rank
	root           int
	inPlace        bool
}

// check prepares a trial for some ranks. It returns what each runs: the call, and a comparison with a serial reference.
type check func(c trial, ranks int) func(g *Group) error

func (c trial) bytes() int { return c.count * c.element }

func (c trial) inputs(ranks, length int) [][]byte {
	random := rand.NewChaCha8([32]byte{byte(c.count), byte(c.root), byte(ranks)})
	inputs := make([][]byte, ranks)
	for rank := range inputs {
		inputs[rank] = make([]byte, length)
		_, _ = random.Read(inputs[rank])
	}
	return inputs
}

// uneven returns a length in elements, at times zero, that is symmetric in the two ranks.
func (c trial) uneven(a, b int) int { return c.count * ((a + b + a*b + c.root) % 4) / 2 }

// output returns own if the trial is in place, and otherwise a dirty buffer as long.
func (c trial) output(own []byte) []byte {
	if c.inPlace {
		return own
	}
	return dirty(len(own))
}

// input returns a copy of data, in own if the trial is in place.
func (c trial) input(data, own []byte) []byte {
	buf := c.output(own)
	copy(buf, data)
	return buf
}

func dirty(n int) []byte { return bytes.Repeat([]byte{0xdd}, n+8)[:n:n] }

func clone(data []byte) []byte { return append(dirty(len(data))[:0], data...) }

// verdict also checks that the call left its input alone.
func (c trial) verdict(err error, got, want, send, sent []byte) error {
	switch {
	case err != nil:
		return err
	case !bytes.Equal(got, want):
		return fmt.Errorf("wrong result for %+v", c)
	case !c.inPlace && !bytes.Equal(send, sent):
		return fmt.Errorf("the input changed for %+v", c)
	}
	return nil
}

func checkBarrier(algorithm barrierAlgorithm) check {
	return func(_ trial, ranks int) func(*Group) error {
		var arrived atomic.Int64
		return func(g *Group) error {
			for round := 1; round <= 3; round++ {
				arrived.Add(1)
				if err := algorithm(g); err != nil {
					return err
				}
				if int(arrived.Load()) < round*ranks {
					return errors.New("left the barrier before all had come")
				}
			}
			return nil
		}
	}
}

func checkBcast(algorithm bcastAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		return func(g *Group) error {
			buf := clone(in[g.rank])
			return c.verdict(algorithm(g, buf, c.root), buf, in[c.root], nil, nil)
		}
	}
}

func checkReduce(algorithm reduceAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		return func(g *Group) error {
			send := clone(in[g.rank])
			var recv, want []byte
			if g.rank == c.root {
				recv, want = c.output(send), reference(in)
			}
			return c.verdict(algorithm(g, send, recv, mixing(c.element), c.root), recv, want, send, in[g.rank])
		}
	}
}

func checkAllreduce(algorithm allreduceAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		want := reference(in)
		return func(g *Group) error {
			send := clone(in[g.rank])
			recv := c.output(send)
			return c.verdict(algorithm(g, send, recv, mixing(c.element)), recv, want, send, in[g.rank])
		}
	}
}

func checkScan(algorithm scanAlgorithm, kind scanKind) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		return func(g *Group) error {
			send := clone(in[g.rank])
			recv := c.output(send)
			want := clone(recv)
			if kind == inclusive {
				want = reference(in[:g.rank+1])
			} else if g.rank > 0 {
				want = reference(in[:g.rank])
			}
			return c.verdict(algorithm(g, send, recv, mixing(c.element), kind), recv, want, send, in[g.rank])
		}
	}
}

// split cuts flat into a part for each rank, of the uneven length between it and another.
func (c trial) split(flat []byte, ranks, other int) [][]byte {
	parts := make([][]byte, ranks)
	for rank := range parts {
		n := c.uneven(rank, other) * c.element
		parts[rank], flat = flat[:n:n], flat[n:]
	}
	return parts
}

func (c trial) unevenInputs(ranks int) [][]byte { return c.inputs(ranks, 2*ranks*c.bytes()) }

func checkReduceScatter(algorithm reduceScatterAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		total := 0
		for rank := range ranks {
			total += c.uneven(rank, 0) * c.element
		}
		in := c.inputs(ranks, total)
		want := c.split(reference(in), ranks, 0)
		return func(g *Group) error {
			send := clone(in[g.rank])
			shares := c.split(send, ranks, 0)
			recv := c.output(shares[g.rank])
			return c.verdict(algorithm(g, send, listed(shares), recv, mixing(c.element)), recv, want[g.rank], send, in[g.rank])
		}
	}
}

func checkGather(algorithm gatherAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		return func(g *Group) error {
			send, recv, want := clone(in[g.rank]), equal(nil, c.bytes()), []byte(nil)
			if g.rank == c.root {
				recv.flat, want = dirty(ranks*c.bytes()), slices.Concat(in...)
				send = c.input(send, recv.at(g.rank))
			}
			return c.verdict(algorithm(g, send, recv, c.root), recv.flat, want, send, in[g.rank])
		}
	}
}

func checkScatter(algorithm scatterAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		return func(g *Group) error {
			send, recv, sent := equal(nil, c.bytes()), dirty(c.bytes()), []byte(nil)
			if g.rank == c.root {
				send.flat, sent = slices.Concat(in...), slices.Concat(in...)
				recv = c.output(send.at(g.rank))
			}
			return c.verdict(algorithm(g, send, recv, c.root), recv, in[g.rank], send.flat, sent)
		}
	}
}

func checkAllgather(algorithm exchangeAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.inputs(ranks, c.bytes())
		want := slices.Concat(in...)
		return func(g *Group) error {
			recv := equal(dirty(len(want)), c.bytes())
			send := c.input(in[g.rank], recv.at(g.rank))
			return c.verdict(algorithm(g, repeated(send), recv), recv.flat, want, send, in[g.rank])
		}
	}
}

func checkAlltoall(algorithm exchangeAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		n := c.bytes()
		in := c.inputs(ranks, ranks*n)
		return func(g *Group) error {
			var want []byte
			for _, theirs := range in {
				want = append(want, theirs[g.rank*n:][:n]...)
			}
			send := clone(in[g.rank])
			recv := c.output(send)
			return c.verdict(algorithm(g, equal(send, n), equal(recv, n)), recv, want, send, in[g.rank])
		}
	}
}

// unevenParts returns one part per rank, and dirty room for them all.
func (c trial) unevenParts(ranks int) (parts [][]byte, room func() [][]byte) {
	flat := c.inputs(1, 2*ranks*c.bytes())[0]
	return c.split(flat, ranks, 0), func() [][]byte { return c.split(dirty(len(flat)), ranks, 0) }
}

func checkGatherv(c trial, ranks int) func(*Group) error {
	in, room := c.unevenParts(ranks)
	return func(g *Group) error {
		if g.rank != c.root {
			return g.Gatherv(in[g.rank], nil, c.root)
		}
		recv := room()
		err := g.Gatherv(c.input(in[g.rank], recv[g.rank]), recv, c.root)
		return c.verdict(err, slices.Concat(recv...), slices.Concat(in...), nil, nil)
	}
}

func checkScatterv(c trial, ranks int) func(*Group) error {
	in, _ := c.unevenParts(ranks)
	return func(g *Group) error {
		send, recv := [][]byte(nil), dirty(len(in[g.rank]))
		if g.rank == c.root {
			send, _ = c.unevenParts(ranks)
			recv = c.output(send[g.rank])
		}
		return c.verdict(g.Scatterv(send, recv, c.root), recv, in[g.rank], nil, nil)
	}
}

func checkAllgatherv(algorithm exchangeAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in, room := c.unevenParts(ranks)
		return func(g *Group) error {
			recv := room()
			send := c.input(in[g.rank], recv[g.rank])
			err := algorithm(g, repeated(send), listed(recv))
			return c.verdict(err, slices.Concat(recv...), slices.Concat(in...), send, in[g.rank])
		}
	}
}

func checkAlltoallv(algorithm exchangeAlgorithm) check {
	return func(c trial, ranks int) func(*Group) error {
		in := c.unevenInputs(ranks)
		return func(g *Group) error {
			var want []byte
			for rank, theirs := range in {
				want = append(want, c.split(theirs, ranks, rank)[g.rank]...)
			}
			send := clone(in[g.rank])
			recv := c.output(send)
			err := algorithm(g, listed(c.split(send, ranks, g.rank)), listed(c.split(recv, ranks, g.rank)))
			return c.verdict(err, recv[:len(want)], want, send, in[g.rank])
		}
	}
}
