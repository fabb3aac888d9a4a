package progress

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// Bell is a descriptor that one goroutine makes readable in order to wake another.
type Bell struct{ read, write int }

// NewBell returns a silent bell.
func NewBell() (*Bell, error) {
	read, write, err := bellDescriptors()
	if err != nil {
		return nil, fmt.Errorf("making a wake-up descriptor: %w", err)
	}
	return &Bell{read, write}, nil
}

// Descriptor is readable between Ring and Clear.
func (b *Bell) Descriptor() int { return b.read }

// Ring never blocks. It can fail only when the bell is ringing already.
func (b *Bell) Ring() {
	one := [8]byte{1}
	_, _ = unix.Write(b.write, one[:])
}

// Clear silences the bell. It can fail only when the bell is silent already.
func (b *Bell) Clear() {
	var rings [512]byte
	_, _ = unix.Read(b.read, rings[:])
}

// Close releases the descriptor.
func (b *Bell) Close() {
	unix.Close(b.read)
	if b.write != b.read {
		unix.Close(b.write)
	}
}
