package main

import (
	"errors"
	"time"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/launcher/hosts"
)

// minClaimTime is what claiming free agents may take, however short --connect-timeout is.
const minClaimTime = 2 * time.Second

// networkOf returns where agents are to be met: on the first of the interfaces that the user has named.
func networkOf(s settings.Settings, keyFile string) (n discovery.Network, err error) {
	if len(s.Interfaces) == 0 {
		return n, misuse(errors.New("--iface must name the interface that leads to the cluster"))
	}
	n.Interface, n.Link = s.Interfaces[0], s.Link
	n.Key, err = discovery.ReadKey(keyFile)
	return n, err
}

// claimAgents takes those that the job needs; for a dry run, it only chooses them.
func claimAgents(o *options) (*discovery.Roster, error) {
	n, err := networkOf(o.effective, o.keyFile)
	if err != nil {
		return nil, err
	}
	ranks, perHost, patience := 0, o.perHost, max(o.connectTimeout, minClaimTime)
	for _, a := range o.apps {
		ranks += a.ranks
	}
	if o.order == hosts.ByNode && perHost == 0 {
		perHost = 1
	}
	if o.dryRun {
		patience = 0
	}
	return n.Enlist(ranks, perHost, patience)
}
