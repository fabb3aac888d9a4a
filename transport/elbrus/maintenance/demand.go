package maintenance

import "cmp"

// Found is an element that has answered.
type Found struct {
	Serial Serial
	Space
}

// Demand is what a job needs of elements.
type Demand struct {
	Ranks        int // zero for as many as there is room for
	PerElement   int // the ranks that each takes; zero for one for each core
	Architecture string
}

// Choose returns the elements that a host should have: its own and then free ones, in the order given,
// until the ranks fit or none is left. Elements that another host has configured are taken for good.
// Those that a rival has only claimed are worth waiting for, and then complete is false. Of two that
// wait for each other, the one with the higher ID chooses nothing, so that the other gets through.
func (d Demand) Choose(host HostID, found []Found) (chosen []Found, complete bool) {
	room, contested, outranked := 0, false, false
	wanted := make([]bool, len(found))
	for _, owner := range []HostID{host, 0} {
		for i, f := range found {
			if f.Owner == owner && f.Architecture == d.Architecture && (d.Ranks == 0 || room < d.Ranks) {
				wanted[i] = true
				room += cmp.Or(d.PerElement, f.Cores)
			}
		}
	}
	for i, f := range found {
		if wanted[i] {
			chosen = append(chosen, f)
		} else if f.Owner != host && f.State() == Claimed && f.Architecture == d.Architecture {
			contested, outranked = true, outranked || f.Owner < host
		}
	}
	switch {
	case d.Ranks > 0 && room >= d.Ranks, !contested:
		return chosen, room > 0
	case outranked:
		return nil, false
	}
	return chosen, false
}
