package binding

import (
	"errors"
	"sync"

	"github.com/weftmpi/weft/internal/engine"
)

// active returns nil for a null or inactive request.
func active(h handle) *request {
	if h != MPI_REQUEST_NULL {
		if r := requests.get(h); r.state != inactive {
			return r
		}
	}
	return nil
}

// ready reports whether settle would return at once. The request may be nil.
func (r *request) ready() bool { return r == nil || r.state == finished || r.operation.Complete() }

// effect says what a call does with a request that is complete.
type effect bool

const (
	completing effect = true  // the Wait and Test families
	inspecting effect = false // MPI_Request_get_status and its kin
)

// settle waits for a request, and returns its failure, if any.
func (e effect) settle(h *handle, result *status) (f *failure) {
	r := active(*h)
	if r == nil {
		result.empty()
		return nil
	}
	if r.state == running {
		r.status, r.err = r.operation.Wait()
		r.state = finished
	}
	if result.fill(r.status, r.err); r.err != nil && !errors.Is(r.err, engine.ErrCancelled) {
		if f = messageFailure(r.err); r.collective {
			f = translate(r.err, MPI_ERR_OTHER)
		}
		f.owner = r.owner
	}
	if e == completing {
		if r.state = inactive; r.start == nil {
			r.free(h)
		}
	}
	return f
}

func (e effect) one(h *handle, result *status) {
	if f := e.settle(h, result); f != nil {
		panic(f)
	}
}

// several settles the n requests that pick returns. The statuses get error fields only if one has failed.
func (e effect) several(n int, pick func(i int) *handle, statuses address) {
	var first *failure
	results := slice[status](statuses, n*truth[int](statuses != MPI_STATUSES_IGNORE))
	for i := range n {
		var result *status
		if results != nil {
			result = &results[i]
		}
		f := e.settle(pick(i), result)
		if f != nil && first == nil {
			first = f
			for j := range results {
				results[j].err = MPI_SUCCESS
			}
		}
		if f != nil && result != nil {
			result.err = int32(f.code)
		}
	}
	if first != nil {
		first.code = MPI_ERR_IN_STATUS
		panic(first)
	}
}

func wait(h *handle, result *status) { completing.one(h, result) }

func test(e effect, h *handle, flag integers, result *status) {
	ready := active(*h).ready()
	if flag.setFlag(ready); ready {
		e.one(h, result)
	}
}

func requestGetStatus(h handle, flag integers, result *status) { test(inspecting, &h, flag, result) }

func waitall(n int, list, statuses address) {
	handles := slice[handle](list, n)
	completing.several(n, func(i int) *handle { return &handles[i] }, statuses)
}

func testall(e effect, n int, list address, flag integers, statuses address) {
	handles := slice[handle](list, n)
	for _, h := range handles {
		if !active(h).ready() {
			flag.setFlag(false)
			return
		}
	}
	flag.setFlag(true)
	e.several(n, func(i int) *handle { return &handles[i] }, statuses)
}

// survey is some requests as the engine takes them.
type survey struct {
	operations []engine.Request
	finished   []int // those that need no waiting
	active     bool
}

var spareSurveys = sync.Pool{New: func() any { return new(survey) }}

func newSurvey(handles []handle) *survey {
	s := spareSurveys.Get().(*survey)
	s.operations, s.finished, s.active = s.operations[:0], s.finished[:0], false
	for i, h := range handles {
		var operation engine.Request
		if r := active(h); r != nil {
			if s.active = true; r.state == running {
				operation = r.operation
			}
			if operation == (engine.Request{}) {
				s.finished = append(s.finished, i)
			}
		}
		s.operations = append(s.operations, operation)
	}
	return s
}

// findOne returns a request that is complete, if there is one. It is also done if none is active.
func findOne(patience engine.Patience, n int, list address, index integers, result *status) (h *handle, done bool) {
	handles := slice[handle](list, n)
	s := newSurvey(handles)
	defer spareSurveys.Put(s)
	var i int
	if len(s.finished) > 0 {
		i = s.finished[0]
	} else if i = engine.FirstFinished(s.operations, patience); i < 0 {
		if index.set(MPI_UNDEFINED); !s.active {
			result.empty()
		}
		return nil, !s.active
	}
	index.set(i)
	return &handles[i], true
}

func waitany(n int, list address, index integers, result *status) {
	if h, _ := findOne(engine.Blocking, n, list, index, result); h != nil {
		wait(h, result)
	}
}

func testany(e effect, n int, list address, index, flag integers, result *status) {
	h, done := findOne(engine.Immediate, n, list, index, result)
	if flag.setFlag(done); h != nil {
		e.one(h, result)
	}
}

func some(e effect, patience engine.Patience, n int, list address, count, indexes integers, statuses address) {
	handles := slice[handle](list, n)
	s := newSurvey(handles)
	defer spareSurveys.Put(s)
	if !s.active {
		count.set(MPI_UNDEFINED)
		return
	}
	s.finished = append(s.finished, engine.Finished(s.operations, patience && len(s.finished) == 0)...)
	count.set(len(s.finished))
	indexes.set(s.finished...)
	e.several(len(s.finished), func(i int) *handle { return &handles[s.finished[i]] }, statuses)
}
