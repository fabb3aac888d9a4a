package launcher

import (
	"context"
	"io"
	"net"

	"github.com/weftmpi/weft/launcher/agent"
)

// Local is the Dialer of this machine. Its agent runs in this process.
func Local(context.Context) (io.ReadWriteCloser, error) {
	near, far := net.Pipe()
	go agent.Serve(far)
	return near, nil
}
