// Package cabi supplies C programs with Weft's libmpi_abi.so.1: it builds the library from source into
// the cache of programs, and tells which executables need it.
package cabi

import (
	"cmp"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Name is the library's SONAME, which the standard fixes.
const Name = "libmpi_abi.so.1"

// An Installation is a folder with the library and mpi.h.
type Installation string

// Library returns the path of the library.
func (i Installation) Library() string { return filepath.Join(string(i), Name) }

// Command returns the compiler's command for a user's arguments. The compiler is $CC, or else cc.
func (i Installation) Command(args []string) []string {
	command := slices.Concat(compiler(), []string{"-I" + string(i)}, args)
	if slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(withoutLinking, arg) }) {
		return command
	}
	// With the new tag, LD_LIBRARY_PATH comes before this folder, so gorun can supply a later library.
	return append(command, "-L"+string(i), "-Xlinker", "-rpath", "-Xlinker", string(i), "-Wl,--enable-new-dtags", "-lmpi_abi")
}

var withoutLinking = []string{"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"}

// compiler passes over a CC that names gorun, as make and configure export it.
func compiler() []string {
	words := strings.Fields(cmp.Or(os.Getenv("CC"), "cc"))
	if len(words) == 0 || len(words) > 1 && words[1] == "cc" && strings.HasPrefix(filepath.Base(words[0]), "gorun") {
		return []string{"cc"}
	}
	return words
}

// NeededBy reports whether any of the files is an executable that is linked with the library.
// A command's arguments count too, because the program may be behind another, such as env or gdb.
func NeededBy(paths ...string) bool { return slices.ContainsFunc(paths, needs) }

func needs(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	libraries, _ := f.ImportedLibraries() // the loader has more to say of a damaged file
	return slices.Contains(libraries, Name)
}
