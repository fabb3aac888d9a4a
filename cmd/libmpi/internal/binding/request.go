package binding

import (
	"sync"

	"github.com/weftmpi/weft/internal/engine"
)

// request is an MPI_Request.
type request struct {
	handle     handle
	operation  engine.Request
	owner      *object
	state      requestState
	collective bool
	status     engine.Status // once it is finished
	err        error

	start   func() engine.Request // nil unless it is persistent
	release func()                // may be nil
}

type requestState uint8

const (
	spare requestState = iota // the program has freed it
	inactive
	running
	finished // but the program has not completed it
)

// requestTable keeps freed requests, with their handles, for the next use. It takes a lock only if threads
// may call at once, since that would double the cost of a request.
type requestTable struct {
	all    table[request]
	mu     sync.Mutex
	spares []*request
}

var requests = requestTable{all: table[request]{kind: "request", class: MPI_ERR_REQUEST}}

func (t *requestTable) get(h handle) *request {
	r := t.all.find(h)
	if r == nil || r.state == spare {
		t.all.reject()
	}
	return r
}

func (t *requestTable) take() (r *request) {
	if process.threadLevel == MPI_THREAD_MULTIPLE {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	if last := len(t.spares) - 1; last >= 0 {
		r, t.spares = t.spares[last], t.spares[:last]
	} else {
		r = new(request)
		r.handle = t.all.add(r)
	}
	return r
}

func (t *requestTable) put(r *request) {
	if process.threadLevel == MPI_THREAD_MULTIPLE {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	t.spares = append(t.spares, r)
}

// track returns the handle of an operation that has been started on the object.
func (o *object) track(operation engine.Request) handle {
	r := requests.take()
	r.operation, r.owner, r.state = operation, o, running
	return r.handle
}

// persist returns the handle of a persistent request.
func (c *comm) persist(start func() engine.Request) handle {
	c.hold()
	r := requests.take()
	r.operation, r.owner, r.state, r.start, r.release = engine.Request{}, &c.object, inactive, start, c.release
	return r.handle
}

func (r *request) free(h *handle) {
	*h = MPI_REQUEST_NULL
	if r.release != nil {
		r.release()
	}
	r.state, r.collective, r.start, r.release = spare, false, nil, nil
	requests.put(r)
}

// refuse fails a call on a request through the handler of its object.
func (r *request) refuse(reason string) {
	panic(&failure{code: MPI_ERR_REQUEST, detail: reason, owner: r.owner})
}

func start(h *handle) {
	r := requests.get(*h)
	if r.start == nil || r.state != inactive {
		r.refuse("the request is active, or is not persistent")
	}
	r.operation = r.start()
	r.state = running
}

func startall(n int, list address) {
	for _, h := range slice[handle](list, n) {
		start(&h)
	}
}

func cancel(h *handle) {
	r := requests.get(*h)
	if r.collective {
		r.refuse("a collective call cannot be cancelled")
	}
	r.operation.Withdraw()
}

func requestFree(h *handle) {
	r := requests.get(*h)
	if r.collective && r.state != inactive {
		r.refuse("the request of a collective call cannot be freed while it is active")
	}
	r.operation.Detach()
	r.free(h)
}
