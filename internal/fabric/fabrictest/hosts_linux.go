package fabrictest

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
)

const bulk = 1 << 20

// Hosts checks a fabric on the kernel's own links, between the hosts of a [Lab].
func Hosts(t *testing.T, open transport.Opener) {
	if !rig.Isolated(t) {
		return
	}
	run := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel() // most of their time goes to waiting for the kernel to open and close rings
			test(t)
		})
	}
	for _, kind := range kinds {
		for name, test := range map[string]func(*testing.T, func(*Lab, ...transport.Host) *Job){
			"SharedHostAndDocker": testSharedHostAndDocker,
			"MTUs":                testMTUs,
			"LossAndSlowPort":     testLossAndSlowPort,
			"InterfaceDown":       testInterfaceDown,
		} {
			run(name+"/"+string(kind), func(t *testing.T) {
				test(t, func(lab *Lab, hosts ...transport.Host) *Job {
					return Open(t, lab.Opener(open, kind), hosts...).Connect()
				})
			})
		}
	}
	run("OneLinkWorks", func(t *testing.T) { testOneLinkWorks(t, open) })
	run("Segmented", func(t *testing.T) { testSegmented(t, open) })
	run("IPv6", func(t *testing.T) { testIPv6(t, open) })
	t.Run("NoAllocation", func(t *testing.T) { testNoAllocation(t, open) })
}

func (j *Job) allPairs(size int) {
	for from := range transport.Peer(len(j.Ranks)) {
		for to := range transport.Peer(len(j.Ranks)) {
			if from != to {
				j.Transfer(from, to, size)()
			}
		}
	}
}

func testSharedHostAndDocker(t *testing.T, start func(*Lab, ...transport.Host) *Job) {
	lab := NewLab(t, 2, 1, 1500)
	lab.addBridge(0, "docker0", "172.17.0.1/16")
	lab.addBridge(1, "docker0", "172.17.0.1/16")
	start(lab, 0, 0, 1).allPairs(bulk)
	assert.Greater(t, lab.delivered(1, 0), uint64(2*bulk))
}

func testMTUs(t *testing.T, start func(*Lab, ...transport.Host) *Job) {
	lab := NewLab(t, 3, 1, 9000)
	lab.setMTU(1, 1400, 1400)
	lab.setMTU(2, 9000, 1500) // neither end knows of this one
	start(lab, 0, 1, 2).allPairs(100_000)
}

func testLossAndSlowPort(t *testing.T, start func(*Lab, ...transport.Host) *Job) {
	lab := NewLab(t, 2, 1, 1500)
	lab.lose(5)
	lab.throttle(1, 0, 200e6)
	j := start(lab, 0, 1)
	// The switch loses whole spans, and one round has so few that all may get through.
	j.Until("a frame to be repeated", func() bool {
		j.allPairs(bulk)
		return j.Ranks[0].Counters().Retransmitted+j.Ranks[1].Counters().Retransmitted > 0
	})
}

func testInterfaceDown(t *testing.T, start func(*Lab, ...transport.Host) *Job) {
	lab := NewLab(t, 2, 2, 1500)
	j := start(lab, 0, 1)
	finish := j.Transfer(0, 1, bulk)
	j.Ranks[0].Poll()
	lab.setUp(1, 0, false)
	finish()

	lab.setUp(0, 1, false)
	finish = j.Transfer(0, 1, bulk)
	j.idle(20 * time.Millisecond)
	require.Empty(t, j.Ranks[0].Completed)
	lab.setUp(1, 0, true)
	finish()
}

// testOneLinkWorks puts two hosts on one switch but in different subnets.
func testOneLinkWorks(t *testing.T, open transport.Opener) {
	lab := NewLab(t, 2, 1, 1500)
	lab.readdress(1, "10.99.0.2/24")
	Open(t, lab.Opener(open, transport.LinkAuto), 0, 1).Connect().allPairs(100_000)

	j := Open(t, impatient(lab.Opener(open, transport.LinkUDP)), 0, 1).Connect()
	err := j.Ranks[0].Reach(1)
	assert.ErrorContains(t, err, "tried udp 10.99.0.2:")
	assert.ErrorContains(t, err, "from eth0 (network is unreachable)")

	_, err = lab.Opener(open, transport.LinkAuto)(transport.Config{Hosts: []transport.Host{0}, Interfaces: []string{"eth7"}})
	assert.ErrorContains(t, err, `no interface "eth7"`)
}

// testSegmented has two ranks send to a third at once, so that the datagrams of their spans mingle.
func testSegmented(t *testing.T, open transport.Opener) {
	lab := NewLab(t, 3, 1, 1500)
	lab.segment()
	j := Open(t, lab.Opener(open, transport.LinkUDP), 0, 1, 2).Connect()
	dst, src := make([]byte, 2*bulk), Noise(2*bulk)
	key := j.Ranks[0].Register(dst, transport.Write)
	for i, r := range j.Ranks[1:] {
		r.Put(0, src[i*bulk:][:bulk], transport.Remote{Key: key, Offset: uint64(i * bulk)}, 0)
	}
	j.Until("both Puts", func() bool { return len(j.Ranks[1].Completed)+len(j.Ranks[2].Completed) == 2 })
	require.True(t, bytes.Equal(src, dst), "the data of a Put differs")
	assert.Zero(t, j.Ranks[0].Counters().Rejected)

	j.Ranks[1].Completed, j.Ranks[2].Completed = nil, nil
	lab.lose(5)
	j.allPairs(100_000)
}

func testIPv6(t *testing.T, open transport.Opener) {
	lab := NewLab(t, 2, 1, 1500)
	lab.readdress(0, "fd77::1/64")
	lab.readdress(1, "fd77::2/64")
	Open(t, lab.Opener(open, transport.LinkUDP), 0, 1).Connect().allPairs(100_000)
}

func testNoAllocation(t *testing.T, open transport.Opener) {
	ranks := runners(t, NewLab(t, 2, 1, 1500).Opener(open, transport.LinkAuto), 2)
	a, b := ranks[0], ranks[1]
	buf := make([]byte, 100_000)
	at := transport.Remote{Key: b.Register(make([]byte, len(buf)), transport.Read|transport.Write)}
	assert.Zero(t, testing.AllocsPerRun(200, func() {
		a.completed, b.received = 0, 0
		for !a.Send(1, buf[:24], buf[:8], transport.Now) {
			a.Poll()
			b.Poll()
		}
		a.Put(1, buf[:8], at, 0)
		a.Get(1, buf, at, 0)
		for (a.completed < 2 || b.received == 0) && a.err == nil {
			a.Poll()
			b.Poll()
		}
	}))
	assert.NoError(t, a.err)
}
