//go:build !amd64 || race

package ships

import "sync/atomic"

func release(stamp *atomic.Uint64, value uint64) { stamp.Store(value) }
