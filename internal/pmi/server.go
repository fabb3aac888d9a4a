package pmi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// maxBatch bounds what the ranks of one host may put between two barriers.
const maxBatch = 32 << 20

// A Batch holds the pairs that were put between two barriers. Batches join by concatenation.
type Batch []byte

// Add returns the batch with one more pair.
func (b Batch) Add(p Pair) Batch {
	return append(append(append(append(b, p.Key...), ' '), p.Value...), '\n')
}

// An Observer is told of a rank's milestones, each before the rank gets its reply.
type Observer interface {
	Joined()
	Finalized()
	Aborted(code int)
}

// A Server answers the ranks of one host from its own copy of the job's store. Servers exchange what
// was put at each barrier, so a get never leaves the host.
type Server struct {
	size, local int
	arrived     func(Batch)

	mu       sync.RWMutex
	store    map[string]string
	pending  Batch
	waiting  int
	released chan struct{}
}

// NewServer returns a server for local of a job's size ranks. It calls arrived when all of those are in a
// barrier; they stay there until Release.
func NewServer(size, local int, arrived func(Batch)) *Server {
	return &Server{size: size, local: local, arrived: arrived, store: map[string]string{}, released: make(chan struct{})}
}

// Release stores the batches of all servers and lets the ranks out of their barrier.
func (s *Server) Release(all Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for entry := range strings.Lines(string(all)) {
		key, value, _ := strings.Cut(strings.TrimSuffix(entry, "\n"), " ")
		s.store[key] = value
	}
	close(s.released)
	s.released = make(chan struct{})
}

// Serve answers one rank, which runs the job's program number app, until its connection ends. It
// returns an error only if the rank breaks the protocol.
func (s *Server) Serve(ctx context.Context, conn io.ReadWriter, app int, observer Observer) error {
	requests := bufio.NewReaderSize(conn, maxLine)
	var replies []byte
	for {
		if _, err := requests.Peek(1); err != nil {
			return nil
		}
		request, err := readLine(requests)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		reply, err := s.answer(ctx, request, app, observer)
		if err != nil {
			return err
		}
		replies = append(replies, reply...)
		if len(replies) > 0 && (requests.Buffered() == 0 || len(replies) > pipelineDepth*MaxValue) {
			if _, err := conn.Write(replies); err != nil {
				return nil
			}
			replies = replies[:0]
		}
	}
}

func (s *Server) answer(ctx context.Context, request line, app int, observer Observer) (string, error) {
	switch cmd := request.field("cmd"); cmd {
	case "init":
		if version := request.field("pmi_version"); version != "1" {
			return "", fmt.Errorf("it asks for PMI version %q, and only version 1 is served", version)
		}
		observer.Joined()
		return "cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0\n", nil
	case "get_maxes":
		return "cmd=maxes kvsname_max=256 keylen_max=64 vallen_max=1024 rc=0\n", nil
	case "get_appnum":
		return "cmd=appnum appnum=" + strconv.Itoa(app) + " rc=0\n", nil
	case "get_universe_size":
		return "cmd=universe_size size=" + strconv.Itoa(s.size) + " rc=0\n", nil
	case "get_my_kvsname":
		return "cmd=my_kvsname kvsname=weft rc=0\n", nil
	case "put":
		return "cmd=put_result rc=0\n", s.put(Pair{request.field("key"), request.field("value")})
	case "get":
		return s.get(request.field("key")), nil
	case "barrier_in":
		select {
		case <-s.enter():
			return "cmd=barrier_out rc=0\n", nil
		case <-ctx.Done():
			return "", nil
		}
	case "finalize":
		observer.Finalized()
		return "cmd=finalize_ack rc=0\n", nil
	case "abort":
		code, err := request.number("exitcode")
		if err != nil {
			code = 1
		}
		observer.Aborted(code)
		return "", nil
	default:
		return "", fmt.Errorf("its PMI request %.40q is not served", request)
	}
}

func (s *Server) put(p Pair) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pending) > maxBatch {
		return fmt.Errorf("the ranks of its host put more than %d MiB between two PMI barriers", maxBatch>>20)
	}
	s.pending = s.pending.Add(p)
	return nil
}

func (s *Server) get(key string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if value, ok := s.store[key]; ok {
		return "cmd=get_result rc=0 value=" + value + "\n"
	}
	return "cmd=get_result rc=1 msg=no_such_key\n"
}

// enter counts a rank into the barrier, and returns a channel that closes when it may leave.
func (s *Server) enter() <-chan struct{} {
	s.mu.Lock()
	released, batch := s.released, s.pending
	s.waiting++
	last := s.waiting == s.local
	if last {
		s.waiting, s.pending = 0, nil
	}
	s.mu.Unlock()
	if last {
		s.arrived(batch)
	}
	return released
}
