package bulk

const canBypass = true

// bypassCaches copies with non-temporal stores, and waits for them. The slices are equally long, and dst is
// one or more whole cache lines.
//
//go:noescape
func bypassCaches(dst, src []byte)
