package launcher

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/internal/child"
)

// suspendPatience is how long gorun puts off its own stop for agents whose answers may be stuck behind output.
const suspendPatience = 2 * time.Second

// A suspension is a stop of the whole job, before it has reached gorun itself.
type suspension struct {
	missing  int              // agents that have yet to stop their ranks
	deadline <-chan time.Time // nil unless gorun is about to stop
}

func catchSignals() chan os.Signal {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	// The group that leads a session has no shell to resume it, so the kernel spares it SIGTSTP.
	if session, _ := unix.Getsid(0); session != syscall.Getpgrp() {
		signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT)
	}
	return signals
}

func (s *supervisor) interrupt(sig syscall.Signal) {
	switch sig {
	case syscall.SIGUSR1, syscall.SIGUSR2:
		s.signal(sig)
	case syscall.SIGTSTP:
		if s.suspension.deadline == nil {
			s.suspension.missing += len(s.links)
			s.suspension.deadline = time.After(suspendPatience)
			s.broadcast(control.Message{Kind: agent.Suspend})
		}
	case syscall.SIGCONT:
		s.suspension.deadline = nil
		s.broadcast(control.Message{Kind: agent.Resume})
	default:
		if s.interrupted = true; s.phase == running {
			s.stop(sig, child.SignalStatus(sig), fmt.Sprintf("stopped by signal %d (%v)", int(sig), sig))
		} else {
			s.kill()
		}
	}
}

// suspended counts an agent that has stopped its ranks.
func (s *supervisor) suspended() {
	if s.suspension.missing--; s.suspension.missing == 0 && s.suspension.deadline != nil {
		s.stopSelf()
	}
}

// stopSelf cannot use SIGTSTP, whose default action Go does not give back.
func (s *supervisor) stopSelf() {
	s.suspension.deadline = nil
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) // a process may always signal itself
}
