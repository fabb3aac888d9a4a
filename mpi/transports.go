package mpi

import (
	// The built-in transports register themselves.
	_ "github.com/weftmpi/weft/transport/clux"
	_ "github.com/weftmpi/weft/transport/elbrus"
	_ "github.com/weftmpi/weft/transport/ships"
	_ "github.com/weftmpi/weft/transport/slurpoe"
)
