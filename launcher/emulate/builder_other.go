//go:build !linux

package emulate

import (
	"errors"

	"github.com/weftmpi/weft/launcher/internal/child"
)

var errNotLinux = errors.New("this is not Linux")

func startBuilder(child.Command) (*child.Helper, error) { return nil, errNotLinux }

// Build fails: only Linux has namespaces.
func Build([]string) error { return errNotLinux }
