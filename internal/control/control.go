// Package control frames the messages that pass between gorun, its agents and their ranks. A rank's
// control socket ends at its agent, which relays every message unchanged in both directions, so a new
// kind of message between gorun and a rank needs only a constant here and code at the two ends.
// It imports only the standard library.
package control

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"sync"
)

// FDVariable names the variable that holds the descriptor of a rank's control socket.
const FDVariable = "WEFT_CONTROL_FD"

// maxBody bounds the body of a message.
const maxBody = 64 << 20

// ErrTooLong refuses a body over maxBody.
var ErrTooLong = errors.New("a control message is over the limit of 64 MiB")

// A Kind says what a message means.
type Kind uint8

const (
	// Abort comes from a rank and ends the job. Code is the exit status and Body the reason.
	Abort Kind = 1 + iota
	// Stalled comes from rank 0, and says that it has been blocked for long.
	Stalled
	// Survey asks a rank for its diagnose.Snapshot. The lowest bit of Code is the depth.
	Survey
	// Trace comes from rank 0, and is the next part of the job's timeline.
	Trace

	// FirstAgentKind and those above it pass only between gorun and an agent.
	FirstAgentKind Kind = 128
)

// A Message is the unit of every control stream.
type Message struct {
	Kind Kind
	Rank int // whom it is from or for; the agent fills it in for a rank
	Code int // 32 bits
	Body []byte
}

// The header is the kind, then rank, code and the body's length as big-endian 32-bit numbers.
const headerSize = 13

// A Conn carries messages over a byte stream. Any goroutine may Send; one at a time may Receive.
type Conn struct {
	r  *bufio.Reader
	mu sync.Mutex
	w  io.Writer
}

// NewConn wraps a stream.
func NewConn(stream io.ReadWriter) *Conn {
	return &Conn{r: bufio.NewReaderSize(stream, 512), w: stream}
}

// Send writes a message. The caller may reuse its body afterwards.
func (c *Conn) Send(m Message) error {
	if len(m.Body) > maxBody {
		return ErrTooLong
	}
	frame := append(make([]byte, 0, headerSize+len(m.Body)), byte(m.Kind))
	for _, n := range [...]int{m.Rank, m.Code, len(m.Body)} {
		frame = binary.BigEndian.AppendUint32(frame, uint32(n))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.w.Write(append(frame, m.Body...))
	return err
}

// Receive reads the next message.
func (c *Conn) Receive() (Message, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(c.r, header[:]); err != nil {
		return Message{}, err
	}
	length := binary.BigEndian.Uint32(header[9:])
	if length > maxBody {
		return Message{}, ErrTooLong
	}
	m := Message{
		Kind: Kind(header[0]),
		Rank: int(int32(binary.BigEndian.Uint32(header[1:]))),
		Code: int(int32(binary.BigEndian.Uint32(header[5:]))),
		Body: make([]byte, length),
	}
	_, err := io.ReadFull(c.r, m.Body)
	return m, err
}

// ExitStatus returns what a process should exit with to report code. Only eight bits survive an exit,
// and a failure must not turn into a success.
func ExitStatus(code int) int {
	if code != 0 && code&0xff == 0 {
		return 1
	}
	return code & 0xff
}
