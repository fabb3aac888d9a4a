package main

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// direction is the sign of a transform's exponent.
type direction float64

const (
	forward direction = -1
	inverse direction = 1
)

// batch is the number of lines that are transformed side by side. They share the twiddle factors,
// and use whole cache lines whichever axis they run along.
const batch = 8

// fft is an unscaled radix-2 transform of many lines, whose length is a power of two.
type fft struct {
	twiddles []complex128
	work     [][batch]complex128
}

func newFFT(n int, sign direction) *fft {
	f := &fft{twiddles: make([]complex128, n/2), work: make([][batch]complex128, n)}
	for k := range f.twiddles {
		f.twiddles[k] = cmplx.Rect(1, float64(sign)*2*math.Pi*float64(k)/float64(n))
	}
	return f
}

// rows transforms each row of a row-major matrix, and columns each column. Their number is a multiple of batch.
func (f *fft) rows(matrix []complex128)    { f.lines(matrix, len(f.work), 1) }
func (f *fft) columns(matrix []complex128) { f.lines(matrix, 1, len(matrix)/len(f.work)) }

// lines transforms the lines whose i-th elements are at line*apart + i*stride.
func (f *fft) lines(data []complex128, apart, stride int) {
	n := len(f.work)
	shift := bits.LeadingZeros(uint(n - 1))
	for first := 0; first < len(data)/n; first += batch {
		for i := range n {
			to, from := &f.work[bits.Reverse(uint(i))>>shift], data[first*apart+i*stride:]
			for line := range to {
				to[line] = from[line*apart]
			}
		}
		f.butterflies()
		for i := range n {
			to := data[first*apart+i*stride:]
			for line, value := range &f.work[i] {
				to[line*apart] = value
			}
		}
	}
}

func (f *fft) butterflies() {
	n := len(f.work)
	for half := 1; half < n; half *= 2 {
		for k := range half {
			twiddle := f.twiddles[k*(n/2/half)]
			for i := k; i < n; i += 2 * half {
				even, odd := &f.work[i], &f.work[i+half]
				for line := range batch {
					a, b := even[line], twiddle*odd[line]
					even[line], odd[line] = a+b, a-b
				}
			}
		}
	}
}
