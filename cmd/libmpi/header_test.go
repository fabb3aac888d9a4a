package main

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/launcher/cabi"
)

var (
	prototype = regexp.MustCompile(`(?m)^\w+ (P?MPI_\w+)\(.*\);`)
	callback  = regexp.MustCompile(`(?m)^typedef \w+ MPI_\w+\(.*\);`)
	// constant matches a macro or an enumerator, but no header guard and no macro for a type.
	constant = regexp.MustCompile(`(?m)^(?:#define (MPI_[A-Z0-9_]+) +\S|\s+(MPI_[A-Z0-9_]+) +=)`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func source(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "source.c")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestConstantsAreThoseOfMPICH(t *testing.T) {
	t.Parallel()
	library(t)
	var body strings.Builder
	for _, m := range constant.FindAllStringSubmatch(read(t, "include/mpi.h")+read(t, mpich(t, "include/mpi_abi.h")), -1) {
		fmt.Fprintf(&body, "printf(\"%s %%ld %%zu\\n\", (long)%[1]s, sizeof(%[1]s));\n", m[1]+m[2])
	}
	path := source(t, "#include <mpi.h>\n#include <stdio.h>\nint main(void) {\n"+body.String()+"printf(\"%zu\", sizeof(MPI_Status));}\n")
	ours := run(t, nil, compile(t, path, "cc", "-Iinclude"))
	assert.Contains(t, ours, "MPI_COMM_WORLD 257 8\n")
	assert.Equal(t, run(t, nil, compile(t, path, "cc", "-DMPI_ABI", "-I"+mpich(t, "include"))), ours)
}

// The compiler refuses a second declaration that differs from the first.
func TestDeclarationsAgreeWithMPICH(t *testing.T) {
	t.Parallel()
	library(t)
	ours := read(t, "include/mpi.h")
	again := strings.Join(append(prototype.FindAllString(ours, -1), callback.FindAllString(ours, -1)...), "\n")
	run(t, nil, "cc", "-fsyntax-only", "-I"+mpich(t, "include"), source(t, "#include <mpi_abi.h>\n"+again))
}

func TestEveryFunctionIsExported(t *testing.T) {
	t.Parallel()
	f, err := elf.Open(library(t).Library())
	require.NoError(t, err)
	defer f.Close()
	names, err := f.DynString(elf.DT_SONAME)
	require.NoError(t, err)
	assert.Equal(t, []string{cabi.Name}, names)

	symbols, err := f.DynamicSymbols()
	require.NoError(t, err)
	exported := map[string]bool{}
	for _, s := range symbols {
		exported[s.Name] = s.Section != elf.SHN_UNDEF
	}
	wanted := prototype.FindAllStringSubmatch(read(t, mpich(t, "include/mpi_abi.h")), -1)
	assert.Greater(t, len(wanted), 1000)
	for _, m := range wanted {
		assert.True(t, exported[m[1]], m[1])
	}
}
