package collectives

// alltoallvBoard begins with a step of directories, because no rank knows all the lengths. If any part is too long
// for them, all parts move as in alltoallTrays where that pays, and else the long ones by the port.
//
// Cost: 1 step and two copies of each short part; then that of alltoallTrays, or α + nβ for each long part.
func alltoallvBoard(g *Group, send, recv blocks) error {
	longest, widest := min(g.longestListed(), g.stepWorth()/(g.size-1)), send.widest()
	if err := g.postDirectory(&send, longest); err != nil {
		return err
	}
	posts := g.borrowList(g.size)
	defer g.returnList(posts)
	for distance := 1; distance < g.size; distance++ {
		peer := g.peer(distance)
		d, err := g.awaitDirectory(peer, len(recv.at(peer)))
		if err != nil {
			return err
		}
		posts[peer], widest = d.from(slot(peer, g.rank)), max(widest, d.widest())
	}
	if widest > longest && g.traysPay(widest) {
		return g.exchangeTrays(&send, &recv, widest)
	}
	for distance := 1; distance < g.size; distance++ {
		if part := recv.at(g.peer(distance)); len(part) <= longest {
			copy(part, posts[g.peer(distance)])
		}
	}
	if widest > longest {
		return g.exchange(&send, &recv, longest+1)
	}
	place(recv.at(g.rank), send.at(g.rank))
	return nil
}
