package elbrus

import (
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// SplittingAt is Over with a lower limit on an exchange.
func SplittingAt(longest int, links link.Source) transport.Opener { return opener(links, "", longest) }
