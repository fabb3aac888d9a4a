package main

import (
	"cmp"
	"slices"
	"strings"
)

const headerStart = `
/* The MPI 5.0 standard ABI. A program compiled with it runs on any library that implements that. */

#ifndef MPI_H_ABI
#define MPI_H_ABI

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset;
typedef int64_t MPI_Count;

typedef struct {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
  int MPI_internal[5];
} MPI_Status;
`

const headerEnd = `
#ifdef __cplusplus
}
#endif

#endif`

func (t *table) header() (out page) {
	out.line("/* %s */\n%s", generated, headerStart)
	for _, h := range t.handles {
		out.line("typedef struct %s *MPI_%s;", h.value, h.name)
	}
	for _, list := range t.constants {
		out.line("")
		if list.isEnum {
			var members []string
			for _, c := range list.members {
				members = append(members, "  MPI_"+c.name+" = "+c.value)
			}
			out.line("typedef enum MPI_%s {\n%s\n} MPI_%[1]s;", list.typ, strings.Join(members, ",\n"))
			continue
		}
		for _, c := range list.members {
			if list.typ == "int" {
				out.line("#define MPI_%s (%s)", c.name, c.value)
			} else {
				out.line("#define MPI_%s ((%s)%s)", c.name, list.typ.declare(""), c.value)
			}
		}
	}
	out.line("")
	for _, f := range t.callbacks {
		out.line("typedef %s;", f.prototype(f.name))
	}
	for _, a := range t.aliases {
		out.line("typedef MPI_%s MPI_%s;", a.value, a.name)
	}
	for _, topic := range t.topics {
		out.line("\n/* %s */", topic.title)
		for _, f := range topic.functions {
			out.line("%s;\n%s;", f.prototype(f.name), f.prototype("P"+f.name))
		}
	}
	out.line(headerEnd)
	return out
}

// entries defines each function as PMPI_, with MPI_ as a weak alias that a profiler can replace.
func (t *table) entries() (out page) {
	out.line("// %s\n\n//go:build cgo\n\n#include \"runtime.h\"\n", generated)
	out.line("#define CALL(number, ...) weftCall(number, (intptr_t[]){__VA_ARGS__})")
	out.line("#define ALIAS(name) __typeof__(name) name __attribute__((weak, alias(\"P\" #name)));\n")
	dispatched := t.dispatched()
	for _, f := range t.functions() {
		if f.inC != "" {
			out.line("%s { return %s; } ALIAS(%s)", f.prototype("P"+f.name), f.inC, f.name)
			continue
		}
		var words []string
		for _, p := range f.params {
			switch {
			case p.absent:
				words = append(words, "0")
			case p.typ == "int":
				words = append(words, p.name)
			default:
				words = append(words, "(intptr_t)"+p.name)
			}
		}
		number := slices.IndexFunc(dispatched, func(other function) bool { return other.name == f.name })
		out.line("%s { return CALL(%d, %s); } ALIAS(%s)", f.prototype("P"+f.name), number, cmp.Or(strings.Join(words, ", "), "0"), f.name)
	}
	return out
}
