package agent

import (
	"net"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/job"
)

// question stands for any kind of request from gorun to a rank.
const question = control.FirstAgentKind - 1

const rankArgument = "act-as-rank"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == rankArgument {
		j, err := job.Join()
		if err != nil {
			panic(err)
		}
		j.Handle(question, func(request control.Message) []byte { return strconv.AppendInt(request.Body, int64(j.Rank()), 10) })
		panic(j.Barrier()) // which the test never releases
	}
	os.Exit(m.Run())
}

func serve(t *testing.T, first control.Message) *control.Conn {
	near, far := net.Pipe()
	served := make(chan struct{})
	go func() {
		defer close(served)
		Serve(far)
	}()
	t.Cleanup(func() {
		near.Close()
		<-served
	})
	conn := control.NewConn(near)
	require.NoError(t, conn.Send(first))
	return conn
}

func await(t *testing.T, conn *control.Conn, kind control.Kind) control.Message {
	for {
		m, err := conn.Receive()
		require.NoError(t, err)
		if m.Kind == kind {
			return m
		}
		require.Equal(t, Joined, m.Kind, "%s", m.Body)
	}
}

func TestRequestsReachARankThatWaitsInABarrier(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	conn := serve(t, Spec{
		Size: 9, MachineRanks: 2, Ranks: []Rank{{Number: 4}, {Number: 7}},
		Apps: []App{{Path: self, Args: []string{self, rankArgument}}},
	}.Message())
	await(t, conn, Arrived)
	require.NoError(t, conn.Send(control.Message{Kind: question, Rank: 7, Code: 3, Body: []byte("rank ")}))
	assert.Equal(t, control.Message{Kind: question, Rank: 7, Code: 3, Body: []byte("rank 7")}, await(t, conn, question))
}

func TestAnotherVersionIsRefusedByName(t *testing.T) {
	conn := serve(t, control.Message{Kind: Start, Code: version + 1})
	assert.Contains(t, string(await(t, conn, Broken).Body), "version 3")
}

var fullSpec = Spec{
	Size: 300, Mapping: "m", Bind: true, Heartbeat: true, MachineRanks: 2, MachineOffset: 200, Switch: Switch{2, 3, true, "key"},
	Apps:  []App{{Path: "/p", Digest: "d", Args: []string{"p", "", "\xff"}, Env: []string{"A=b"}, Dir: "/d", AnyDir: true}, {}},
	Ranks: []Rank{{200, 0}, {201, 1}},
}

func TestASpecSurvivesTheStream(t *testing.T) {
	got, err := parseSpec(fullSpec.Message())
	require.NoError(t, err)
	assert.Equal(t, fullSpec, got)
}

func FuzzParseSpec(f *testing.F) {
	f.Add(fullSpec.Message().Body)
	f.Add([]byte{1, 0xff, 0xff, 0xff, 0xff, 7})
	f.Fuzz(func(t *testing.T, body []byte) {
		if s, err := parseSpec(control.Message{Kind: Start, Code: version, Body: body}); err == nil {
			again, err := parseSpec(s.Message())
			require.NoError(t, err)
			assert.Equal(t, s, again)
		}
	})
}
