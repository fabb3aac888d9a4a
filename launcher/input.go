package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
)

const (
	inputSize = 64 << 10
	// foregroundPoll is how often a gorun in the background tries its terminal again.
	foregroundPoll = 200 * time.Millisecond
)

// forwardInput sends standard input to rank 0, no faster than that reads it.
func (s *supervisor) forwardInput(ctx context.Context) {
	// In the background, reading the terminal then fails with EIO instead of stopping gorun.
	signal.Ignore(syscall.SIGTTIN)
	l := s.links[s.hostOf[0]]
	for {
		select {
		case s.input <- struct{}{}:
		case <-ctx.Done():
			return
		}
		buffer := make([]byte, inputSize)
		n, err := s.job.Stdin.Read(buffer)
		for errors.Is(err, syscall.EIO) && isTerminal(s.job.Stdin) {
			time.Sleep(foregroundPoll)
			n, err = s.job.Stdin.Read(buffer)
		}
		// nohup leaves a descriptor that cannot be read.
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, syscall.EBADF) {
			l.fail(fmt.Errorf("input for rank 0: %w", err))
		}
		l.post(control.Message{Kind: agent.Stdin, Body: buffer[:n]})
		if n == 0 {
			return
		}
	}
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
