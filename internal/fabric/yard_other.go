//go:build !linux

package fabric

func (*yard) open() ([]byte, error) { return make([]byte, yardSize), nil }
func (*yard) close() error          { return nil }
