//go:build !linux

package ships

import (
	"errors"

	"github.com/weftmpi/weft/transport"
)

func newHarbour(transport.JobKey, local, geometry) (harbour, error) {
	return nil, errors.New("processes share memory only on Linux")
}
