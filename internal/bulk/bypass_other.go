//go:build !amd64

package bulk

const canBypass = false

func bypassCaches(dst, src []byte) { copy(dst, src) }
