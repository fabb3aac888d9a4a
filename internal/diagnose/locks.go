package diagnose

// Lock names the lock on one rank's part of a window.
type Lock struct {
	Context uint64 // the window's
	Part    int
}

// holders lists, for each lock, the ranks that say they hold it.
type holders map[Lock][]int

func findHolders(ranks []Snapshot) holders {
	h := holders{}
	for i := range ranks {
		for _, lock := range ranks[i].Locks {
			h[lock] = append(h[lock], ranks[i].Rank)
		}
	}
	return h
}

// of returns the ranks that keep a need for a lock from being met, as far as they are known.
func (h holders) of(n Need) []int {
	if !n.Locking {
		return nil
	}
	return h[Lock{n.Context, n.Peer}]
}

// awaited returns the ranks that a need waits for. A lock's are its holders, not the rank whose part it guards.
func (h holders) awaited(n Need) []int {
	if n.Locking || n.Peer < 0 {
		return h.of(n)
	}
	return []int{n.Peer}
}
