// Package rsh reaches a host through a remote shell such as ssh. It ships gorun there, unless the host
// has it cached, and starts it as an agent on the shell's standard input and output. The host needs only
// a POSIX shell and its usual tools.
package rsh

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/launcher/internal/child"
	"github.com/weftmpi/weft/launcher/program"
)

// SSH is the usual remote shell. It must never ask a question or allocate a terminal, and must notice a
// dead host within a minute.
const SSH = "ssh -x -T -o BatchMode=yes -o ServerAliveInterval=15 -o ServerAliveCountMax=3"

const (
	maxDialing = 64
	maxBanner  = 64 << 10
	chunkSize  = 64 << 10
)

// A Shell runs commands on other hosts.
type Shell struct {
	command []string
	path    string
	timeout time.Duration
	gorun   func() (executable, error)
	dialing chan struct{}
}

// New returns the shell that is run as the words of command, then a host, then one line for that host's
// shell. A host that stays silent for timeout, before its agent runs, is given up.
func New(command string, timeout time.Duration) (*Shell, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("the remote shell's command is empty")
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return nil, fmt.Errorf("no remote shell (--rsh names another): %w", err)
	}
	return &Shell{words, path, timeout, sync.OnceValues(readSelf), make(chan struct{}, maxDialing)}, nil
}

type executable struct {
	path   string
	size   int64
	digest program.Digest
}

func readSelf() (e executable, err error) {
	if e.path, err = os.Executable(); err != nil {
		return e, err
	}
	info, err := os.Stat(e.path)
	if err != nil {
		return e, err
	}
	e.size = info.Size()
	e.digest, err = program.DigestOf(e.path)
	return e, err
}

// Dial starts an agent at destination, which is HOST or USER@HOST.
func (s *Shell) Dial(ctx context.Context, destination string) (io.ReadWriteCloser, error) {
	select {
	case s.dialing <- struct{}{}:
		defer func() { <-s.dialing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	gorun, err := s.gorun()
	if err != nil {
		return nil, err
	}
	c, err := s.start(destination, bootstrap(gorun))
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { child.CloseAll(c.in, c.out) })()
	if err := c.handshake(gorun); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (s *Shell) start(destination, script string) (*conn, error) {
	farIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer farIn.Close()
	out, farOut, err := os.Pipe()
	if err != nil {
		in.Close()
		return nil, err
	}
	defer farOut.Close()
	words := slices.Concat(s.command, []string{destination})
	helper, err := child.StartHelper(child.Command{
		Path: s.path, Args: append(words, script), Env: os.Environ(), Files: []*os.File{farIn, farOut, nil},
	})
	if err != nil {
		child.CloseAll(in, out)
		return nil, err
	}
	return &conn{
		command: strings.Join(words, " "), helper: helper, timeout: s.timeout,
		in: in, out: out, reader: bufio.NewReaderSize(out, maxBanner),
	}, nil
}

// A conn is the standard input and output of a remote shell.
type conn struct {
	command string
	helper  *child.Helper
	timeout time.Duration
	in, out *os.File
	reader  *bufio.Reader
	banner  []byte
}

func (c *conn) Write(data []byte) (int, error) { return c.in.Write(data) }

func (c *conn) Read(buffer []byte) (int, error) {
	n, err := c.reader.Read(buffer)
	if err != nil {
		err = c.helper.Explain(fmt.Sprintf("lost the connection through %q", c.command))
	}
	return n, err
}

func (c *conn) Close() error {
	child.CloseAll(c.in, c.out)
	c.helper.Stop()
	return nil
}

// handshake is this side of the bootstrap script.
func (c *conn) handshake(gorun executable) error {
	system, err := c.expect()
	if err != nil {
		return err
	}
	if here := thisSystem(); system != here {
		return fmt.Errorf("%q leads to a %s machine, which cannot run programs for this %s one", c.command, system, here)
	}
	state, err := c.expect()
	if err == nil && state == lacksGorun {
		if err = c.upload(gorun.path); err == nil {
			_, err = c.expect()
		}
	}
	_ = c.in.SetWriteDeadline(time.Time{}) // a pipe takes a deadline unless it is closed, which the next call finds
	_ = c.out.SetReadDeadline(time.Time{})
	return err
}

// expect returns the script's next message. What else the host prints is kept for an error.
func (c *conn) expect() (string, error) {
	_ = c.out.SetReadDeadline(time.Now().Add(c.timeout))
	for len(c.banner) < maxBanner {
		line, err := c.reader.ReadSlice('\n')
		if _, message, found := strings.Cut(string(line), marker); found && err == nil {
			return strings.TrimSpace(message), nil
		}
		c.banner = append(c.banner, line...)
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return "", c.explain(err)
		}
	}
	return "", c.helper.Explain(fmt.Sprintf("%q prints without end and starts no agent", c.command))
}

func (c *conn) upload(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	buffer := make([]byte, chunkSize)
	for {
		n, err := f.Read(buffer)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_ = c.in.SetWriteDeadline(time.Now().Add(c.timeout))
		if _, err := c.in.Write(buffer[:n]); err != nil {
			return c.explain(err)
		}
	}
}

func (c *conn) explain(err error) error {
	problem := fmt.Sprintf("%q started no agent", c.command)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		problem = fmt.Sprintf("%q gave no answer in %v", c.command, c.timeout)
	}
	return fmt.Errorf("%w%s", c.helper.Explain(problem), child.Indent(c.banner))
}

// thisSystem returns what "uname -sm" prints.
func thisSystem() string {
	var name unix.Utsname
	_ = unix.Uname(&name) // fails only for a bad address
	return unix.ByteSliceToString(name.Sysname[:]) + " " + unix.ByteSliceToString(name.Machine[:])
}
