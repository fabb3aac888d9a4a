package mpi

import (
	_ "github.com/weftmpi/weft/transport/elbrus"
	_ "github.com/weftmpi/weft/transport/ships" // the built-in transports register themselves
	_ "github.com/weftmpi/weft/transport/slurpoe"
)
