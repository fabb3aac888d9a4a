package collectives

// barrierBoard posts nothing and waits for everybody's post.
//
// Cost: 1 step, p-1 cache lines read.
func barrierBoard(g *Group) error {
	err := g.board.PostCopy(nil)
	for distance := 1; err == nil && distance < g.size; distance++ {
		_, err = g.board.Await(g.peer(distance))
	}
	return err
}
