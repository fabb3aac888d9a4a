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

// runCompiler becomes the C compiler, with the arguments that find Weft's header and library.
func runCompiler(args []string) error {
	if len(args) == 0 {
		return misuse(errors.New("cc takes the C compiler's arguments, as in: gorun cc prog.c -o prog"))
	}
	installed, err := cabi.Install(os.Stderr)
	if err != nil {
		return err
	}
	if i := slices.Index(args, "-show"); i >= 0 {
		_, err := fmt.Println(strings.Join(installed.Command(slices.Delete(args, i, i+1)), " "))
		return err
	}
	command := installed.Command(args)
	path, err := exec.LookPath(command[0])
	if err != nil {
		return fmt.Errorf("no C compiler (CC names one): %w", err)
	}
	return syscall.Exec(path, command, os.Environ())
}
