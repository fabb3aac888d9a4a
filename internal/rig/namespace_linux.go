package rig

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/vishvananda/netlink"
)

// Isolated runs the calling test again, in a process that is root of its own user and network
// namespaces and has only loopback. It returns true there. In the first process it reports the outcome
// and returns false:
//
//	if !rig.Isolated(t) {
//		return
//	}
func Isolated(t *testing.T) bool {
	t.Helper()
	return isolate(t, func() {})
}

// IsolatedEarly is t.Parallel and Isolated, for a test that mostly waits. Its process starts at once, ahead
// of the other parallel tests and beyond their limit.
func IsolatedEarly(t *testing.T) bool {
	t.Helper()
	return isolate(t, t.Parallel)
}

// download fetches the modules that programs are built from, which a test cannot do once it is isolated.
var download = sync.OnceValue(func() error { return exec.Command("go", "mod", "download").Run() })

func isolate(t *testing.T, meanwhile func()) bool {
	t.Helper()
	if os.Getenv(isolatedVariable) != "" {
		if err := netlink.LinkSetUp(&netlink.Device{LinkAttrs: netlink.LinkAttrs{Name: "lo"}}); err != nil {
			t.Fatalf("raising loopback: %v", err)
		}
		return true
	}
	Namespaces(t)
	if err := download(); err != nil {
		t.Logf("programs may not build without a network: %v", err)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+pattern, "-test.v", "-test.timeout=5m")
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		Missing(t, "needs user and network namespaces: %v", err)
	}
	meanwhile()
	switch err := cmd.Wait(); {
	case err != nil:
		t.Fatalf("in its namespace: %v\n%s", err, &out)
	case strings.Contains(out.String(), "--- SKIP: "+t.Name()+" "):
		t.Skipf("in its namespace:\n%s", &out)
	case !strings.Contains(out.String(), "--- PASS: "+t.Name()+" "):
		t.Fatalf("the test did not run in its namespace:\n%s", &out)
	}
	return false
}
