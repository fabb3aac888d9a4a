package engine

import "slices"

// Flush returns when this rank's operations on a rank's part are complete there.
func (w *Window) Flush(rank int) error {
	if recorder != nil {
		defer recorder.Record(begun("Flush", 0, rank))
	}
	if t := w.quick(rank); t != nil && t.guard != nil {
		t.held.Or(0) // a fence: the stores of a Put are visible before anything that follows
		return nil
	}
	t, err := w.target(rank)
	if t != nil {
		err = t.flush()
	}
	return w.Comm().Fail(err)
}

// FlushAll is Flush for every rank.
func (w *Window) FlushAll() error {
	if recorder != nil {
		defer recorder.Record(begun("FlushAll", 0, Undefined))
	}
	err := w.ready()
	if err == nil {
		err = w.comm.engine.lock()
	}
	if err != nil {
		return w.Comm().fail(err)
	}
	defer w.comm.engine.unlock()
	return w.comm.Fail(w.drain())
}

// drain is [target.drain] for every rank, up to the first error.
func (w *Window) drain() (err error) {
	for i := 0; i < len(w.targets) && w.pending > 0 && err == nil; i++ {
		err = w.targets[i].drain()
	}
	return err
}

// Sync orders the caller's loads and stores in the window's memory against those of other ranks.
func (w *Window) Sync() error {
	err := w.ready()
	if err == nil {
		err = w.comm.engine.lock()
	}
	if err == nil {
		w.comm.engine.driver.Poll()
		w.comm.engine.unlock()
	}
	return w.Comm().Fail(err)
}

// flush takes the engine's lock.
func (t *target) flush() error {
	e := t.window.comm.engine
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	return t.drain()
}

// drain waits for the operations that have begun so far, however many other goroutines add meanwhile.
func (t *target) drain() error {
	if t.pending > 0 {
		f := t.spareFlush
		if t.spareFlush = nil; f == nil {
			f = new(flush)
		}
		*f = flush{t, t.issued, t.pending}
		t.flushes = append(t.flushes, f)
		err := t.window.comm.engine.wait(f, nil)
		t.flushes, t.spareFlush = slices.DeleteFunc(t.flushes, func(other *flush) bool { return other == f }), f
		if err != nil {
			return err
		}
	}
	err := t.err
	if err != nil {
		t.err = nil
		t.window.pending--
	}
	return err
}

// flush is met when the operations that were numbered below a limit are complete.
type flush struct {
	*target
	limit uint64
	left  int
}

func (f *flush) Met() bool { return f.left == 0 }

func (t *target) needs(list []need) []need {
	return append(list, need{core: t.window.comm.core, role: accessing, peer: t.peer})
}
