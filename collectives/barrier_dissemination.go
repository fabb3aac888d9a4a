package collectives

// barrierDissemination signals the ranks 1, 2, 4, ... places ahead, and waits for those as far behind.
//
// Cost: ⌈lg p⌉ α.
func barrierDissemination(g *Group) error {
	t := g.everyone()
	return t.disseminate()
}

func (t *team) disseminate() error {
	for distance := 1; distance < t.size; distance *= 2 {
		if err := t.sendRecv(nil, t.after(t.self, distance), nil, t.after(t.self, -distance)); err != nil {
			return err
		}
	}
	return nil
}
