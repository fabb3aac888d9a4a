package launch

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/shell"
)

// patience is how long a launcher has to end its ranks.
const patience = 3 * time.Second

// A Command starts a job.
type Command struct {
	Env  []string // NAME=VALUE, over this process's own
	Args []string // from the program
	// Foreign marks another library's job. One of those hangs now and then, and gets a second try.
	Foreign bool
}

// String returns the command as a shell takes it.
func (c Command) String() string {
	if len(c.Env) == 0 {
		return shell.Quote(c.Args...)
	}
	return shell.Quote(slices.Concat([]string{"env"}, c.Env, c.Args)...)
}

// With returns a process of the command with more arguments. It is asked to end when ctx does.
func (c Command) With(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Args[0], slices.Concat(c.Args[1:], args)...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = patience
	return cmd
}

// Job returns the arguments that run that many ranks of a program on the cluster. Self is weftbench's path.
func (c Cluster) Job(self string, ranks int, program ...string) []string {
	return slices.Concat([]string{self, launchCommand}, c.Flags(), []string{"-n", strconv.Itoa(ranks)}, program)
}

// Inside returns the arguments that run another library's launcher on the first host of an emulated cluster.
func (c Cluster) Inside(self string, launcher ...string) []string {
	return c.Job(self, 1, append([]string{self, outsiderCommand}, launcher...)...)
}

// RemoteShell returns a script by which another library's launcher reaches the hosts. It takes a host and the
// words of a command, as ssh does.
func (c Cluster) RemoteShell(self string) string {
	words := strings.Fields(c.Rsh)
	if c.Emulated() {
		words = []string{self, enterCommand}
	}
	return "#!/bin/sh\nexec " + shell.Quote(words...) + " \"$@\"\n"
}
