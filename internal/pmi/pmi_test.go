package pmi

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A transcript plays one side of a conversation and records the other.
type transcript struct {
	io.Reader
	io.Writer
}

type milestones []string

func (m *milestones) Joined()          { *m = append(*m, "joined") }
func (m *milestones) Finalized()       { *m = append(*m, "finalized") }
func (m *milestones) Aborted(code int) { *m = append(*m, fmt.Sprint("aborted ", code)) }

func serve(t *testing.T, requests string) (replies string, seen milestones, err error) {
	var s *Server
	s = NewServer(1, 1, func(b Batch) { s.Release(b) })
	var out bytes.Buffer
	err = s.Serve(t.Context(), transcript{strings.NewReader(requests), &out}, 3, &seen)
	return out.String(), seen, err
}

const conversation = `cmd=init pmi_version=1 pmi_subversion=1
cmd=get_appnum
cmd=put kvsname=weft key=k value=a=b
cmd=get kvsname=weft key=k
cmd=barrier_in
key=k cmd=get kvsname=weft
cmd=finalize
cmd=abort exitcode=7
`

func TestAPutIsVisibleOnlyAfterTheBarrier(t *testing.T) {
	replies, seen, err := serve(t, conversation)
	require.NoError(t, err)
	assert.Equal(t, `cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0
cmd=appnum appnum=3 rc=0
cmd=put_result rc=0
cmd=get_result rc=1 msg=no_such_key
cmd=barrier_out rc=0
cmd=get_result rc=0 value=a=b
cmd=finalize_ack rc=0
`, replies)
	assert.Equal(t, milestones{"joined", "finalized", "aborted 7"}, seen)
}

func TestWhatIsNotServedIsNamed(t *testing.T) {
	for request, want := range map[string]string{
		"cmd=init pmi_version=2\n":     `version "2"`,
		"mcmd=spawn\n":                 "mcmd=spawn",
		strings.Repeat("x", 2*maxLine): "longer than",
	} {
		_, _, err := serve(t, request)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheClientTakesOtherLaunchersReplies(t *testing.T) {
	c := NewClient(transcript{strings.NewReader("value=v cmd=get_result\ncmd=get_result rc=-1 msg=absent value=unknown\n"), io.Discard}, false)
	values, err := c.Get("k")
	require.NoError(t, err)
	assert.Equal(t, []string{"v"}, values)
	_, err = c.Get("k")
	assert.ErrorContains(t, err, "absent")
}

func FuzzServer(f *testing.F) {
	f.Add(conversation)
	f.Add("cmd=put key= value\ncmd=barrier_in\ncmd=get\n")
	f.Fuzz(func(t *testing.T, requests string) {
		replies, _, _ := serve(t, requests)
		assert.LessOrEqual(t, strings.Count(replies, "\n"), strings.Count(requests, "\n"))
	})
}

func FuzzClient(f *testing.F) {
	f.Add("cmd=initack\ncmd=set size=2\ncmd=set rank=1\ncmd=set debug=0\ncmd=get_result value=v\n")
	f.Fuzz(func(t *testing.T, replies string) {
		c := NewClient(transcript{strings.NewReader(replies), io.Discard}, true)
		_, _, _ = c.Identify(0)
		if values, err := c.Get("k"); err == nil {
			assert.Contains(t, replies, values[0])
		}
	})
}
