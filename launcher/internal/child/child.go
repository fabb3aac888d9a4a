// Package child starts processes that cannot outlive their parent, each in a process group of its own.
package child

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// A Command describes a process to start.
type Command struct {
	Path  string
	Args  []string // from argv[0]
	Env   []string
	Dir   string
	Files []*os.File // its descriptors, from 0; nil ones are closed
	Sys   syscall.SysProcAttr
}

// A Process is the leader of a process group.
type Process struct {
	pid      int
	lifeline *os.File
}

// Start runs the command. It inherits one descriptor after its Files, by which Linux kills its whole
// group when this process ends, however that happens.
func Start(c Command) (*Process, error) {
	far, near, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer far.Close()
	fds := make([]uintptr, 0, len(c.Files)+1)
	for _, f := range c.Files {
		fds = append(fds, f.Fd()) // -1 for nil
	}
	c.Sys.Setpgid = !c.Sys.Setsid
	// os.StartProcess would first start a throw-away process, to probe for pidfd.
	pid, err := syscall.ForkExec(c.Path, c.Args, &syscall.ProcAttr{Dir: c.Dir, Env: c.Env, Files: append(fds, far.Fd()), Sys: &c.Sys})
	runtime.KeepAlive(c.Files)
	if err != nil {
		near.Close()
		return nil, &os.PathError{Op: "starting", Path: c.Path, Err: err}
	}
	tie(far, pid)
	return &Process{pid: pid, lifeline: near}, nil
}

// Pid returns the ID of the process and of its group.
func (p *Process) Pid() int { return p.pid }

// Signal signals the whole group. It must not follow Close.
func (p *Process) Signal(sig syscall.Signal) {
	_ = syscall.Kill(-p.pid, sig) // fails only if the group is already gone
}

// Wait waits for the leader to end.
func (p *Process) Wait() Exit {
	var status syscall.WaitStatus
	for {
		if _, err := syscall.Wait4(p.pid, &status, 0, nil); !errors.Is(err, syscall.EINTR) {
			return Exit(status)
		}
	}
}

// Close kills what is left of the group.
func (p *Process) Close() {
	p.Signal(syscall.SIGKILL)
	p.lifeline.Close()
}

// Socketpair returns the two ends of a stream: one for this process and one to hand to a child.
func Socketpair() (near, far *os.File, err error) {
	fds, err := socketpair()
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	_ = syscall.SetNonblock(fds[0], true) // cannot fail on a new socket
	return os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket"), nil
}

// CloseAll closes those of the files that are not nil.
func CloseAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}
