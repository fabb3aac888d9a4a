//go:build !linux

package agent

import (
	"errors"
	"syscall"

	"github.com/weftmpi/weft/launcher/internal/child"
)

func lendRawSockets(*syscall.SysProcAttr) {}

func startOnCore(child.Command, int) (*child.Process, error) {
	return nil, errors.New("binding to a core needs Linux")
}
