package ships_test

import (
	"testing"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
	"github.com/weftmpi/weft/transport/transporttest"
)

func TestContractInSegment(t *testing.T) {
	transporttest.Run(t, func(*testing.T, int) transport.Opener { return ships.Open })
}
