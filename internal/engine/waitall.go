package engine

import (
	"context"
	"slices"
)

// Handle is a type that is defined as a Request.
type Handle interface {
	~struct {
		engine     *Engine
		op         *op
		generation uint32
	}
}

// WaitAll waits for every request, and returns the first error. Unless statuses is nil, it fills that in.
func WaitAll[R Handle](requests []R, statuses []Status) (first error) {
	if recorder != nil {
		defer recorder.Record(begun("WaitAll", 0, Undefined))
	}
	var locked *Engine // held from one plain request to the next
	for i := range requests {
		r := Request(requests[i])
		if o := r.op; r.engine == locked && statuses == nil && r.live() && o.state == done && o.err == nil && o.finisher == nil && !o.awaited {
			locked.freeOp(o)
			continue
		}
		if r.engine != nil && r.engine != locked {
			if locked != nil {
				locked.unlock()
			}
			locked = r.engine
			locked.driver.Lock()
			if first == nil && locked.stopped.Load() {
				locked.unlock()
				locked.enterWait()
			}
		}
		status, err := r.spent()
		if r.live() {
			if o := r.op; first != nil && !o.comm.recoverable && locked.fault.Load() != nil {
				locked.withdraw(o, ErrCancelled) // the job is to end, so the error must not wait on a hang
			}
			if o := r.op; o.finisher != nil {
				status, err = r.redeem()
				locked = nil
			} else {
				c := o.comm
				status, err = locked.finish(o)
				err = c.Fail(err)
			}
		}
		if statuses != nil {
			statuses[i] = status
		}
		if first == nil {
			first = err
		}
	}
	if locked != nil {
		locked.unlock()
	}
	return first
}

// anyOf is met when one of its ops is done.
type anyOf []Request

func (a anyOf) Met() bool {
	return slices.ContainsFunc(a, func(r Request) bool { return !r.live() || r.op.state == done })
}

func (a anyOf) needs(list []need) []need {
	for _, r := range a {
		list = r.op.needs(list)
	}
	return list
}

// FirstFinished returns the index of an unspent request for which Wait would return at once, or -1.
// If it is Blocking it waits for one, unless all are spent.
func FirstFinished[R Handle](requests []R, patience Patience) int {
	var first [1]int
	if len(finished(first[:0], 1, requests, patience)) == 0 {
		return -1
	}
	return first[0]
}

// Finished is FirstFinished for all such requests.
func Finished[R Handle](requests []R, patience Patience) []int {
	return finished(nil, len(requests), requests, patience)
}

func finished[R Handle](indexes []int, most int, requests []R, patience Patience) []int {
	if recorder != nil {
		defer recorder.Record(begun("WaitAny", 0, Undefined))
	}
	i := slices.IndexFunc(requests, func(r R) bool { return Request(r).op != nil })
	if i < 0 {
		return indexes
	}
	e := Request(requests[i]).engine
	if e == nil {
		return append(indexes, i)
	}
	e.enterWait()
	defer e.unlock()
	pending := e.spareSet
	e.spareSet = nil
	if pending == nil {
		pending = new(anyOf)
	}
	defer func() { e.spareSet = pending }()
	for polled := false; ; polled = true {
		*pending = (*pending)[:0]
		for j := i; j < len(requests) && len(indexes) < most; j++ {
			if r := Request(requests[j]); r.engine != e || !r.live() {
				continue
			} else if r.op.state == done || e.halt != nil {
				indexes = append(indexes, j)
			} else {
				*pending = append(*pending, r)
			}
		}
		switch {
		case len(indexes) > 0 || len(*pending) == 0 || polled && patience == Immediate:
			return indexes
		case patience == Immediate:
			for _, r := range *pending {
				e.expire(r.op)
			}
			e.glance(pending)
		default:
			e.waitAny(pending)
		}
	}
}

// waitAny returns when one of the ops is done, or has been given up.
func (e *Engine) waitAny(set *anyOf) {
	pending := *set
	var ctx context.Context
	var contexts []context.Context
	for _, r := range pending {
		if c := r.op.comm.ctx; c != nil && !slices.Contains(contexts, c) {
			contexts = append(contexts, c)
		}
	}
	if contexts != nil {
		either, cancel := context.WithCancel(context.Background())
		defer cancel()
		for _, c := range contexts {
			defer context.AfterFunc(c, cancel)()
		}
		ctx = either
	}
	err := e.wait(set, ctx)
	if err == nil || e.halt != nil {
		return
	}
	for _, r := range pending {
		if own := r.op.comm.contextError(); own != nil {
			e.abandon(r.op, own)
			return
		}
	}
	e.abandon(pending[len(pending)-1].op, err)
}
