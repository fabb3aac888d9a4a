package ships

// claimLines asks for the cache lines of b in order to write them (PREFETCHW). It changes no memory.
//
//go:noescape
func claimLines(b []byte)

// fetchLine asks for the cache line at p in order to read it.
//
//go:noescape
func fetchLine(p *byte)
