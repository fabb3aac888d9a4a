package layout

import "github.com/klauspost/cpuid/v2"

var hasWideMoves = cpuid.CPU.Supports(cpuid.AVX2)

// copyWide copies count runs of at least minWide bytes, whose starts are the given steps apart. The caller
// has checked that the first and the last run lie within their buffers.
//
//go:noescape
func copyWide(dst, src *byte, dstStep, srcStep, width, count int)
