// Package clock reads the monotonic clock alone, which costs half of [time.Now]. It imports nothing else from Weft.
package clock

import "time"

var origin = time.Now()

// Now returns the time since the process began.
func Now() time.Duration { return time.Since(origin) }

// At returns the moment at which [Now] reads t.
func At(t time.Duration) time.Time { return origin.Add(t) }
