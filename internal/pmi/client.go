package pmi

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"sync"
)

// pipelineDepth keeps a batch of requests, or the replies to it, within a socket's buffer.
const pipelineDepth = 64

// A Client is a rank's connection to its launcher. Its methods are safe for concurrent use.
type Client struct {
	conn  io.ReadWriter
	depth int
	store string

	turn    sync.Mutex // held from a request to its reply
	replies *bufio.Reader
}

type request struct{ text, reply string }

// NewClient wraps a connection. A pipelined client sends several requests before it reads their
// replies, which Server allows and other launchers do not.
func NewClient(conn io.ReadWriter, pipelined bool) *Client {
	c := &Client{conn: conn, depth: 1, replies: bufio.NewReaderSize(conn, maxLine)}
	if pipelined {
		c.depth = pipelineDepth
	}
	return c
}

// Identify presents the value of PMI_ID to a launcher that was reached at PMI_PORT. It precedes Init.
func (c *Client) Identify(id int) (rank, size int, err error) {
	if _, err := c.call(request{fmt.Sprint("cmd=initack pmiid=", id), "initack"}); err != nil {
		return 0, 0, err
	}
	var all line
	for range 3 { // size, rank and debug
		reply, err := c.await(request{"cmd=initack", "set"})
		if err != nil {
			return 0, 0, err
		}
		all += reply + " "
	}
	if rank, err = all.number("rank"); err != nil {
		return 0, 0, err
	}
	size, err = all.number("size")
	return rank, size, err
}

// Init opens the conversation.
func (c *Client) Init() error {
	replies, err := c.call(
		request{"cmd=init pmi_version=1 pmi_subversion=1", "response_to_init"},
		request{"cmd=get_my_kvsname", "my_kvsname"})
	if err != nil {
		return err
	}
	c.store = replies[1].field("kvsname")
	return nil
}

// Fence stores the pairs and waits until every rank has called it. Then all can Get them.
func (c *Client) Fence(pairs ...Pair) error {
	requests := make([]request, 0, len(pairs)+1)
	for _, p := range pairs {
		requests = append(requests, request{"cmd=put kvsname=" + c.store + " key=" + p.Key + " value=" + p.Value, "put_result"})
	}
	_, err := c.call(append(requests, request{"cmd=barrier_in", "barrier_out"})...)
	return err
}

// Get returns the values of the keys. A missing key is an error.
func (c *Client) Get(keys ...string) ([]string, error) {
	requests := make([]request, len(keys))
	for i, key := range keys {
		requests[i] = request{"cmd=get kvsname=" + c.store + " key=" + key, "get_result"}
	}
	replies, err := c.call(requests...)
	if err != nil {
		return nil, err
	}
	values := make([]string, len(keys))
	for i, reply := range replies {
		values[i] = reply.field("value")
	}
	return values, nil
}

// Finalize tells the launcher that this rank may exit without harm to the others.
func (c *Client) Finalize() error {
	_, err := c.call(request{"cmd=finalize", "finalize_ack"})
	return err
}

// Abort asks the launcher to end the job. It does not wait for a call in progress.
func (c *Client) Abort(code int) error {
	_, err := fmt.Fprintf(c.conn, "cmd=abort exitcode=%d\n", code)
	return err
}

func (c *Client) call(requests ...request) ([]line, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	replies := make([]line, 0, len(requests))
	var text []byte
	for batch := range slices.Chunk(requests, c.depth) {
		text = text[:0]
		for _, r := range batch {
			text = append(append(text, r.text...), '\n')
		}
		if _, err := c.conn.Write(text); err != nil {
			return nil, fmt.Errorf("writing to the launcher: %w", err)
		}
		for _, r := range batch {
			reply, err := c.await(r)
			if err != nil {
				return nil, err
			}
			replies = append(replies, reply)
		}
	}
	return replies, nil
}

// await reads the reply to r. Its errors quote no value, since values carry the job's key.
func (c *Client) await(r request) (line, error) {
	reply, err := readLine(c.replies)
	if err != nil {
		return "", fmt.Errorf("waiting for the launcher's reply to PMI %s: %w", line(r.text).field("cmd"), err)
	}
	if rc := reply.field("rc"); reply.field("cmd") != r.reply || rc != "" && rc != "0" {
		return "", fmt.Errorf("the launcher refused PMI %s: cmd=%s rc=%s msg=%s",
			line(r.text).field("cmd"), reply.field("cmd"), rc, reply.field("msg"))
	}
	return reply, nil
}
