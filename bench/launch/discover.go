package launch

import (
	"errors"
	"strings"
	"time"

	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/transport"
)

// enlist finds an agent for each rank, or as many as there are, as [discovery.Network.Enlist] does.
func (c Cluster) enlist(ranks int, patience time.Duration) (*discovery.Roster, error) {
	if c.Iface == "" {
		return nil, errors.New("--discover needs --iface, the interface that leads to the cluster")
	}
	key, err := discovery.ReadKey(c.Key)
	if err != nil {
		return nil, err
	}
	first, _, _ := strings.Cut(c.Iface, ",")
	return discovery.Network{Interface: first, Link: transport.LinkAuto, Key: key}.Enlist(ranks, 1, patience)
}
