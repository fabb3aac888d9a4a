package launch

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/emulate"
)

const (
	launchCommand   = "launch"
	outsiderCommand = "outsider"
	enterCommand    = "enter"
)

// Roles are the subcommands by which weftbench starts itself. Each is given the arguments after its name.
var Roles = map[string]func(args []string) error{
	launchCommand:          runJob,
	outsiderCommand:        runOutsider,
	enterCommand:           enter,
	emulate.BuilderCommand: emulate.Build,
	"agent":                serveAgent,
}

type stdio struct {
	io.Reader
	io.Writer
}

func serveAgent([]string) error {
	agent.Serve(stdio{os.Stdin, os.Stdout})
	return nil
}

// runOutsider turns a rank into a program that is to know nothing of the job that it was started in.
func runOutsider(args []string) error {
	if len(args) == 0 {
		return errors.New("want PROGRAM [ARGS]")
	}
	path, err := exec.LookPath(args[0])
	if err != nil {
		return err
	}
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "PMI_") || strings.HasPrefix(entry, "MPI_LOCAL")
	})
	return &os.PathError{Op: "starting", Path: path, Err: syscall.Exec(path, args, env)}
}
