package main

import (
	"os"
	"strings"

	"github.com/vishvananda/netlink"
	"github.com/vishvananda/netns"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/launcher/emulate"
)

// switchPorts returns the ports of the emulated cluster's switches, and none outside such a cluster.
func switchPorts() (ports []port, err error) {
	path, _, emulated := strings.Cut(os.Getenv(emulate.NamespacesVariable), " ")
	if !emulated {
		return nil, nil
	}
	namespace, err := netns.GetFromPath(path)
	if err != nil {
		return nil, err
	}
	defer namespace.Close()
	handle, err := netlink.NewHandleAt(namespace, unix.NETLINK_ROUTE)
	if err != nil {
		return nil, err
	}
	links, err := handle.LinkList()
	for _, link := range links {
		if link.Attrs().MasterIndex == 0 {
			continue
		}
		ports = append(ports, func(up bool) error {
			if up {
				return handle.LinkSetUp(link)
			}
			return handle.LinkSetDown(link)
		})
	}
	return ports, err
}
