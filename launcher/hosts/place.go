package hosts

import "fmt"

// An Order is a way to deal ranks to hosts.
type Order string

// When every slot is taken, each order goes round again.
const (
	BySlot Order = "slot" // fill a host, then the next
	ByNode Order = "node" // one rank to each host in turn
)

// Slots returns the slots of all the hosts.
func Slots(hosts []Host) int {
	total := 0
	for _, h := range hosts {
		total += h.Slots
	}
	return total
}

// Place returns the index of each rank's host. Some host must have a slot.
func Place(hosts []Host, ranks int, order Order) ([]int, error) {
	placed := make([]int, 0, ranks)
	load := make([]int, len(hosts))
	for len(placed) < ranks {
		before := len(placed)
		free := make([]int, len(hosts))
		var open []int
		for i, h := range hosts {
			if free[i] = h.Slots; h.MaxSlots > 0 {
				free[i] = min(h.Slots, h.MaxSlots-load[i])
			}
			if free[i] > 0 {
				open = append(open, i)
			}
		}
		for len(open) > 0 && len(placed) < ranks {
			i := open[0]
			placed = append(placed, i)
			load[i]++
			if free[i]--; free[i] == 0 {
				open = open[1:]
			} else if order == ByNode {
				open = append(open[1:], i)
			}
		}
		if len(placed) == before {
			return nil, fmt.Errorf("%d ranks are too many: the hosts' max_slots add up to %d", ranks, before)
		}
	}
	return placed, nil
}
