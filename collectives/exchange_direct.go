package collectives

// exchangeWindow is the number of peers that a rank deals with at a time.
const exchangeWindow = 32

// exchangeDirect sends every part straight to its rank. It serves allgather, alltoall and their uneven forms.
//
// Cost: (p-1) (α + nβ), in ⌈p/32⌉ rounds.
func exchangeDirect(g *Group, send, recv blocks) error { return g.exchange(&send, &recv, 0) }

// exchange moves this rank's own part, and the others that have at least some length. Two ranks meet in the turn
// that is the sum of their numbers, the same for both, so a part in place needs a copy only for that round.
func (g *Group) exchange(send, recv *blocks, least int) error {
	for first := range pieces(g.size, exchangeWindow) {
		var copies [exchangeWindow]*scratch
		copied := 0
		for turn := first; turn < min(first+exchangeWindow, g.size); turn++ {
			peer := (turn + g.size - g.rank) % g.size
			if peer == g.rank {
				continue
			}
			outgoing, incoming := send.at(peer), recv.at(peer)
			if len(outgoing) >= least {
				if sameMemory(outgoing, incoming) {
					memory := borrow(len(outgoing))
					copy(memory.bytes, outgoing)
					outgoing, copies[copied] = memory.bytes, memory
					copied++
				}
				g.port.Send(outgoing, peer)
			}
			if len(incoming) >= least {
				g.port.Recv(incoming, peer)
			}
		}
		if first == 0 {
			place(recv.at(g.rank), send.at(g.rank))
		}
		err := g.port.Wait()
		for _, memory := range copies[:copied] {
			memory.release()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
