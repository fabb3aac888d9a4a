package main

import (
	"math"
	"math/bits"
	"slices"

	"github.com/weftmpi/weft/examples/internal/nas"
)

// index is a row or column. A dense vector has room for every index, so a product needs no bounds checks.
type (
	index = uint16
	dense [math.MaxUint16 + 1]float64
)

// sparse is a vector's nonzero elements.
type sparse struct {
	at     []index
	values []float64
}

// times returns the inner product. Four sums keep the additions from waiting for each other.
func (v sparse) times(x *dense) float64 {
	at, values := v.at, v.values[:len(v.at)]
	var a, b, c, d float64
	i := 0
	for ; i < len(at)-3; i += 4 {
		a += values[i] * x[at[i]]
		b += values[i+1] * x[at[i+1]]
		c += values[i+2] * x[at[i+2]]
		d += values[i+3] * x[at[i+3]]
	}
	for ; i < len(at); i++ {
		a += values[i] * x[at[i]]
	}
	return a + b + c + d
}

func newSparse(capacity int) sparse {
	return sparse{make([]index, 0, capacity), make([]float64, 0, capacity)}
}

// add adds to element i, which must be new or the latest.
func (v *sparse) add(i int, value float64) {
	if last := len(v.at) - 1; last >= 0 && v.at[last] == index(i) {
		v.values[last] += value
	} else {
		v.at, v.values = append(v.at, index(i)), append(v.values, value)
	}
}

// factors returns the specification's random vectors. The i-th has one half as its element i.
func (p problem) factors() []sparse {
	random := nas.Random(314159265).Skip(1)
	span := float64(int(1) << bits.Len(uint(p.order-1)))
	factors := make([]sparse, p.order)
	for i := range factors {
		v := newSparse(p.nonzeros + 1)
		for len(v.at) < p.nonzeros {
			value, at := random.Next(), int(span*random.Next())
			if at < p.order && !slices.Contains(v.at, index(at)) {
				v.add(at, value)
			}
		}
		if k := slices.Index(v.at, index(i)); k >= 0 {
			v.values[k] = 0.5
		} else {
			v.add(i, 0.5)
		}
		factors[i] = v
	}
	return factors
}

// rows returns the rows from start to end of the matrix Σ wⁱ vᵢvᵢᵀ + (rcond - shift) I, where the vᵢ are
// the factors and the weights fall from 1 to rcond. Going column by column leaves each row sorted.
func (p problem) rows(start, end int) []sparse {
	const rcond = 0.1
	factors := p.factors()
	weighted := make([]sparse, p.order) // element i of the j-th is wⁱ vᵢ[j]
	weight, ratio := 1.0, math.Pow(rcond, 1/float64(p.order))
	for i, v := range factors {
		for k, j := range v.at {
			weighted[j].add(i, weight*v.values[k])
		}
		weight *= ratio
	}

	rows := make([]sparse, end-start)
	for i := range rows {
		rows[i] = newSparse(len(weighted[start+i].at)*p.nonzeros + 1)
	}
	for column, terms := range weighted {
		for t, factor := range terms.at {
			v := factors[factor]
			for k, at := range v.at {
				if row := int(at); start <= row && row < end {
					rows[row-start].add(column, terms.values[t]*v.values[k])
				}
			}
		}
		if start <= column && column < end {
			rows[column-start].add(column, rcond-p.shift)
		}
	}
	return rows
}
