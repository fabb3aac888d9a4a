package ships

// claimLines asks for the cache lines of b in order to write them (PREFETCHW). It changes no memory.
//
//go:noescape
func claimLines(b []byte)
