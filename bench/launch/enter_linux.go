package launch

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/launcher/emulate"
	"github.com/weftmpi/weft/launcher/hosts"
)

// enter is ssh between the hosts of the emulated cluster that it is started in.
func enter(args []string) error {
	paths := strings.Fields(os.Getenv(emulate.NamespacesVariable))
	if len(args) < 2 || len(paths) < 2 {
		return errors.New("want HOST COMMAND, inside an emulated cluster")
	}
	paths = paths[1:] // the switches' comes first
	c := Unspecified
	c.Emulate.Shape = strconv.Itoa(len(paths))
	list, err := c.Hosts()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(list, func(h hosts.Host) bool { return h.Name == args[0] })
	if i < 0 {
		return fmt.Errorf("no emulated host has the address %.40q", args[0])
	}
	namespace, err := os.Open(paths[i])
	if err != nil {
		return err
	}
	defer namespace.Close()
	runtime.LockOSThread() // namespaces belong to a thread, and this one becomes the program
	if err := unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err != nil {
		return os.NewSyscallError("setns", err)
	}
	// The peers tell hosts apart by their names.
	if err := unix.Unshare(unix.CLONE_NEWUTS); err != nil {
		return os.NewSyscallError("unshare", err)
	}
	if err := unix.Sethostname([]byte("host" + strconv.Itoa(i))); err != nil {
		return os.NewSyscallError("sethostname", err)
	}
	return runOutsider([]string{"/bin/sh", "-c", strings.Join(args[1:], " ")})
}
