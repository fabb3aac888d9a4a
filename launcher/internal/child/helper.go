package child

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	helperPatience = 500 * time.Millisecond
	keptOutput     = 4096
)

// A Helper is a process that carries streams to agents, such as a remote shell. It has no terminal, and
// its error output is kept to explain a broken stream.
type Helper struct {
	process *Process
	ended   chan struct{}
	exit    Exit

	errors  *os.File
	drained chan struct{}
	output  []byte

	stop    sync.Once
	overdue bool // it had not ended when it was killed
}

// StartHelper runs the command, with its own pipe in place of c.Files[2].
func StartHelper(c Command) (*Helper, error) {
	near, far, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer far.Close()
	c.Files[2], c.Sys.Setsid = far, true
	dieWithParent(&c.Sys)
	h := &Helper{errors: near, ended: make(chan struct{}), drained: make(chan struct{})}
	if h.process, err = Start(c); err != nil {
		near.Close()
		return nil, err
	}
	go func() {
		defer close(h.ended)
		h.exit = h.process.Wait()
	}()
	go h.drain()
	return h, nil
}

// Pid returns the helper's process ID.
func (h *Helper) Pid() int { return h.process.Pid() }

func (h *Helper) drain() {
	defer close(h.drained)
	Drain(h.errors, func(data []byte) {
		h.output = append(h.output, data...)
		h.output = h.output[max(0, len(h.output)-keptOutput):]
	})
}

// Stop gives the helper a moment to end by itself, and then kills its group.
func (h *Helper) Stop() {
	h.stop.Do(func() {
		select {
		case <-h.ended:
		case <-time.After(helperPatience):
			h.overdue = true
		}
		h.process.Close()
		<-h.ended
	})
}

// Explain stops the helper, and adds to a description of what went wrong how it ended and what it said.
func (h *Helper) Explain(problem string) error {
	h.Stop()
	_ = h.errors.SetReadDeadline(time.Now()) // a daemon that it started may hold the pipe
	<-h.drained
	if !h.overdue || h.exit.Status() != SignalStatus(syscall.SIGKILL) {
		problem += fmt.Sprintf(": it %v", h.exit)
	}
	return fmt.Errorf("%s%s", problem, Indent(h.output))
}

// Indent sets a program's output below the line that it follows.
func Indent(output []byte) string {
	var b strings.Builder
	for line := range strings.Lines(strings.TrimSpace(string(output))) {
		b.WriteString("\n    " + strings.TrimRight(line, "\r\n"))
	}
	return b.String()
}
