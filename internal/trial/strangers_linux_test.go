package trial

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mdlayher/packet"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/mpi"
)

func init() {
	programs["besieged"], programs["confide"], programs["trespass"] = besieged, confide, trespass
}

// tap is a raw socket on one of the emulated switch's ports. What it writes goes to the port's host.
type tap struct {
	t    testing.TB
	conn *packet.Conn
	seen chan [][]byte
}

// tap starts to capture the frames that go to a host.
func (j *job) tap(host int) *tap {
	p, own := &tap{t: j.t, seen: make(chan [][]byte, 1)}, j.Hosts[host].Link("eth0").Attrs().HardwareAddr
	port := &net.Interface{Index: j.port(host).Attrs().Index}
	j.Switch.Do(func() (err error) {
		p.conn, err = packet.Listen(port, packet.Raw, unix.ETH_P_ALL, nil)
		return err
	})
	j.t.Cleanup(func() { p.conn.Close() })
	socket, err := p.conn.SyscallConn()
	require.NoError(j.t, err)
	go func() {
		var frames [][]byte
		buf := make([]byte, 1<<17)
		drain := func(fd uintptr) {
			for n, _ := unix.Read(int(fd), buf); n > 0; n, _ = unix.Read(int(fd), buf) {
				if bytes.HasPrefix(buf[:n], own) {
					frames = append(frames, bytes.Clone(buf[:n]))
				}
			}
		}
		// Both fail only once the capture has ended.
		_ = socket.Read(func(fd uintptr) bool { drain(fd); return false })
		_ = socket.Control(drain)
		p.seen <- frames
	}()
	require.NoError(j.t, socket.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_RCVBUF, 8<<20) }))
	require.NoError(j.t, err)
	return p
}

// frames ends the capture, and includes what is still in the socket.
func (p *tap) frames() [][]byte {
	require.NoError(p.t, p.conn.SetReadDeadline(time.Now()))
	return <-p.seen
}

// The bytes of a captured frame that belong to its link; see docs/links.md.
const (
	etherHeader = 14
	udpHeaders  = etherHeader + 20 + 8
	portHeaders = etherHeader + 4
	mtu         = 1500
)

// A road is the way by which a job's frames reached a host, and those frames without the link's headers.
type road struct {
	headers []byte
	frames  [][]byte
}

// roadOf leaves out trains of frames, and whatever else the hosts have said.
func roadOf(captured [][]byte, link string) (r road) {
	for _, f := range captured {
		length, etherType := portHeaders, binary.BigEndian.Uint16(f[12:])
		if link == "udp" {
			length = udpHeaders
		}
		if (etherType == unix.ETH_P_IP) == (link == "udp") && len(f) > length && len(f) <= etherHeader+mtu {
			r.headers, r.frames = f[:length], append(r.frames, f[length:])
		}
	}
	return r
}

// send puts a frame on the road. A datagram is given no checksum, which IPv4 allows.
func (p *tap) send(r road, frame []byte) {
	f := slices.Concat(r.headers, frame)
	if len(r.headers) == udpHeaders {
		be, ip := binary.BigEndian, f[etherHeader:]
		be.PutUint16(ip[2:], uint16(len(ip)))
		be.PutUint32(ip[24:], uint32(len(ip)-20)<<16)
		be.PutUint16(ip[10:], 0)
		sum := 0
		for word := range slices.Chunk(ip[:20], 2) {
			sum += int(be.Uint16(word))
		}
		be.PutUint16(ip[10:], ^uint16(sum%0xFFFF))
	}
	_, err := p.conn.WriteTo(f, &packet.Addr{HardwareAddr: f[:6]})
	require.NoError(p.t, err)
}

// besieged stands still between two spells of traffic, and marks by how much its heap grows meanwhile.
func besieged(c *mpi.Comm, m marks) error {
	traffic := NewTraffic(c, 2, 64<<10)
	if err := errors.Join(traffic.Round(), traffic.Round(), c.Barrier()); err != nil {
		return err
	}
	before, err := Measure()
	m.set(fmt.Sprint("still", c.Rank()), 1)
	m.await("go on")
	after, later := Measure()
	m.set(fmt.Sprint("growth", c.Rank()), after.Heap-before.Heap)
	if err := errors.Join(err, later); err != nil {
		return err
	}
	return runTraffic(c, m)
}

// overhear starts a job, and returns it once it stands still, with the way to its rank 1.
func overhear(t *testing.T, fabric, link string) (*job, *tap, road) {
	j := emulate(t, "besieged", fabric, 2, "--link", link, "--profile")
	p := j.tap(1)
	j.Release()
	j.until("still0", 1)
	j.until("still1", 1)
	r := roadOf(p.frames(), link)
	require.NotEmpty(t, r.frames)
	return j, p, r
}

func TestStrangeFramesChangeNothingAndTakeNoMemory(t *testing.T) {
	var ways []string
	for _, fabric := range fabrics {
		ways = append(ways, fabric+",ether", fabric+",udp")
	}
	on(t, ways, func(t *testing.T, way string) {
		fabric, link, _ := strings.Cut(way, ",")
		// The other job has the same addresses, ranks and traffic, so that only its key tells its frames apart.
		other, _, foreign := overhear(t, fabric, link)
		other.set("go on", 1)
		other.finish(1)
		j, p, own := overhear(t, fabric, link)

		random, sent := rand.New(rand.NewPCG(1, 2)), 0
		volley := func() {
			pick := func(r road) []byte { return r.frames[random.IntN(len(r.frames))] }
			for range 20 {
				altered, noise := bytes.Clone(pick(own)), make([]byte, 1+random.IntN(1400))
				altered[random.IntN(len(altered))] ^= 1 << random.IntN(8)
				for i := range noise {
					noise[i] = byte(random.Uint32())
				}
				cut := pick(own)
				for _, f := range [][]byte{pick(foreign), pick(own), altered, cut[:1+random.IntN(len(cut))], noise} {
					p.send(own, f)
					sent++
				}
			}
			time.Sleep(lookEvery) // the receiver's socket is not to do the refusing
		}
		for range 50 {
			volley()
		}
		j.set("go on", 1)
		for limit := sent + 20_000; j.get("rounds0") < 5 && sent < limit; {
			volley()
		}
		profile := j.finish(1)
		assert.Less(t, j.get("growth1"), 64, "KiB of heap")
		assert.Greater(t, counter(t, profile, fabric, rejected), 1000, "of %d frames", sent)
	})
}

var secret = []byte("only the ranks may read this")

// confide passes the secret to rank 1 in every way that data travels.
func confide(c *mpi.Comm, _ marks) error {
	long := bytes.Repeat(secret, 20_000)
	w, err := mpi.NewWindow(c, bytes.Clone(long))
	if err != nil {
		return err
	}
	peer, got := 1-c.Rank(), make([]byte, len(long))
	return errors.Join(
		second(mpi.Sendrecv(c, secret, peer, 0, got, peer, 0)), second(mpi.Sendrecv(c, long, peer, 0, got, peer, 0)),
		mpi.Bcast(c, long, 0),
		w.Fence(), w.Put(long, peer, 0), w.Fence(), mpi.Accumulate(w, secret, peer, 0, mpi.AtomicReplace), w.Fence(),
		w.Get(got, peer, 0), w.Fence(), (&Traffic{world: c}).check("Get", got, long), w.Free(),
	)
}

func TestEncryptHidesPayloadsFromTheSwitch(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		for encrypt, flags := range map[bool][]string{false: nil, true: {"--encrypt"}} {
			// A tap that is short of processor time drops frames.
			const enough = 50_000
			var captured []byte
			for tries := 0; len(captured) <= enough && tries < 8; tries++ {
				j := emulate(t, "confide", fabric, 2, flags...)
				p := j.tap(1)
				j.Release()
				j.succeeds()
				captured = append(captured, slices.Concat(p.frames()...)...)
			}
			require.Greater(t, len(captured), enough)
			assert.Equal(t, !encrypt, bytes.Contains(captured, secret), "the secret could be read; encrypted: %v", encrypt)
		}
	})
}

// trespass has rank 0 reach for the bytes around rank 1's window, and for the window once that is freed.
func trespass(world *mpi.Comm, _ marks) error {
	const size = 1 << 20
	c, memory := world.Recoverable(), bytes.Repeat([]byte{1}, 3*size)
	w, err := mpi.NewWindow(c, memory[size:2*size])
	if err != nil {
		return err
	}
	if err := w.Fence(); err != nil {
		return err
	}
	buf := make([]byte, size)
	refuse := func(length, offset int) {
		for name, outcome := range map[string]error{
			"Put":        errors.Join(w.Put(buf[:length], 1, offset), w.Flush(1)),
			"Get":        errors.Join(w.Get(buf[:length], 1, offset), w.Flush(1)),
			"Accumulate": errors.Join(mpi.Accumulate(w, buf[:length], 1, offset, mpi.AtomicReplace), w.Flush(1)),
			"PutView":    errors.Join(w.PutView(mpi.ViewOf(buf, mpi.Strided(0, 2, 1, 2)), 1, mpi.Strided(offset, 2, 1, length-1)), w.Flush(1)),
		} {
			if !errors.Is(outcome, mpi.ErrInvalid) {
				err = errors.Join(err, fmt.Errorf("%s of %d at %d gave: %w", name, length, offset, outcome))
			}
		}
	}
	if c.Rank() == 0 {
		refuse(8, -1)
		refuse(8, size-7)
		refuse(size, 1)
	}
	if err = errors.Join(err, c.Barrier()); c.Rank() == 1 {
		err = errors.Join(err, w.Free())
	}
	if err = errors.Join(err, c.Barrier()); c.Rank() == 0 {
		refuse(8, 0)
		refuse(size, 0)
	}
	if err = errors.Join(err, c.Barrier()); bytes.Contains(memory, []byte{0}) || bytes.Contains(buf, []byte{1}) {
		return errors.New("memory was reached")
	}
	return err
}

func TestNoAccessOutsideAWindowOrAfterItIsFreed(t *testing.T) {
	on(t, transports, func(t *testing.T, transport string) {
		assert.Empty(t, start(t, "trespass", "-n", "2", "--transport", transport).succeeds())
	})
}

// The only name of a job's memory is in /proc. Package ships tests the socket by which ranks get it.
func TestAnotherUserCannotOpenAJobsMemory(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		rig.Missing(t, "needs root, to become another user")
	}
	j := busy(t, "ships")
	pid := j.process("rank", 0).Pid
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	paths = slices.DeleteFunc(paths, func(path string) bool {
		name, _ := os.Readlink(path)
		return !strings.HasPrefix(name, "/memfd:")
	})
	require.Len(t, paths, 1)
	for _, path := range append(paths, fmt.Sprintf("/proc/%d/mem", pid)) {
		for user, status := range map[uint32]int{0: 0, 65534: 1} {
			cmd := rig.Command(t, "head", "-c", "0", path)
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
			assert.Equal(t, status, rig.Start(t, cmd)().Status, "user %d opens %s", user, path)
		}
	}
	assert.Empty(t, j.finish(1))
}
