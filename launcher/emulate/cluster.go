package emulate

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/weftmpi/weft/launcher/internal/child"
)

// firstStream is the builder's descriptor for host 0; the other hosts' follow.
const firstStream = 3

// A Cluster is a running emulation. A process of its own, the builder, owns the namespaces, since a
// process with threads cannot enter a new user namespace.
type Cluster struct {
	builder *child.Helper
	streams []*os.File
}

// Start begins to build the cluster. Each agent answers once all is wired.
func Start(config Config) (*Cluster, error) {
	l, err := config.layout()
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	c := &Cluster{}
	command := child.Command{
		Path: self, Env: os.Environ(), Files: []*os.File{null, null, nil},
		Args: []string{self, BuilderCommand, fmt.Sprintln(config.Shape, config.Rails, config.MTU, strconv.FormatFloat(config.Loss, 'f', -1, 64))},
	}
	for range l.hosts {
		near, far, err := child.Socketpair()
		if err != nil {
			child.CloseAll(c.streams...)
			return nil, err
		}
		defer far.Close()
		c.streams, command.Files = append(c.streams, near), append(command.Files, far)
	}
	if c.builder, err = startBuilder(command); err != nil {
		child.CloseAll(c.streams...)
		return nil, fmt.Errorf("--emulate needs user and network namespaces, which are not allowed here (%w). "+
			"\"gorun doctor\" says how to allow them; without them, --transport slurpoe --link udp runs the same protocol over loopback", err)
	}
	return c, nil
}

// Dialer returns a function that gives the stream to a host's agent.
func (c *Cluster) Dialer(host int) func(context.Context) (io.ReadWriteCloser, error) {
	return func(context.Context) (io.ReadWriteCloser, error) { return stream{c.streams[host], c.builder}, nil }
}

// Close ends the cluster and all that runs in it.
func (c *Cluster) Close() {
	child.CloseAll(c.streams...)
	c.builder.Stop()
}

type stream struct {
	*os.File
	builder *child.Helper
}

func (s stream) Read(buffer []byte) (int, error) {
	n, err := s.File.Read(buffer)
	if err != nil {
		err = s.builder.Explain("the emulated cluster broke down")
	}
	return n, err
}
