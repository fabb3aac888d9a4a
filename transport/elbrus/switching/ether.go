package switching

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/ether"
)

// EtherType marks Elbrus's frames on raw Ethernet.
const EtherType = 0x88B6

// StartOn starts a switch whose ports are network interfaces, in their order. It needs CAP_NET_RAW.
func StartOn(cfg Config, interfaces []string) (*Switch, error) {
	// Each network has its own port number, so that several jobs can share the cables.
	number := fingerprint(cfg.Key)
	ports, errs := make([]Port, len(interfaces)), make([]error, len(interfaces))
	var openers sync.WaitGroup
	for i, name := range interfaces {
		openers.Go(func() {
			ifi, err := fabric.InterfaceByName(name)
			if err != nil {
				errs[i] = err
				return
			}
			ports[i].Far = ether.Broadcast(number)
			ports[i].Link, errs[i] = ether.Open(ifi, EtherType, number)
		})
	}
	openers.Wait()
	if err := errors.Join(errs...); err != nil {
		for i, p := range ports {
			if errs[i] == nil {
				p.Link.Close()
			}
		}
		return nil, fmt.Errorf("elbrus switch: %w", err)
	}
	return Start(cfg, ports)
}

// fingerprint tells keys apart without giving them away. Its top bit is set, so that it is never zero and no
// group's endpoints share a name with a console.
func fingerprint(key transport.JobKey) uint16 {
	sum := sha256.Sum256(key[:])
	return be.Uint16(sum[:]) | 1<<15
}
