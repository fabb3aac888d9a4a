package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/weftmpi/weft/launcher/cabi"
)

const compilerUsage = `Usage: gorun cc [-show] ARGS

Runs the C compiler ($CC, or cc) with ARGS and the flags that find Weft's mpi.h
and library. The first use builds the library, which takes Go.

  gorun cc -O2 prog.c -o prog    then: gorun -n 4 ./prog
  gorun cc -show                 print the command, and run nothing
  make CC='gorun cc'             in place of mpicc
`

// runCompiler becomes the C compiler, with the arguments that find Weft's header and library.
func runCompiler(args []string) error {
	if asksForHelp(args) {
		return show(compilerUsage)
	}
	if len(args) == 0 {
		return misuse(errors.New("cc takes the C compiler's arguments, as in: gorun cc prog.c -o prog"))
	}
	installed, err := cabi.Install(os.Stderr)
	if err != nil {
		return err
	}
	if i := slices.Index(args, "-show"); i >= 0 {
		return show(strings.Join(installed.Command(slices.Delete(args, i, i+1)), " ") + "\n")
	}
	command := installed.Command(args)
	path, err := exec.LookPath(command[0])
	if err != nil {
		return fmt.Errorf("no C compiler (CC names one): %w", err)
	}
	return syscall.Exec(path, command, os.Environ())
}
