package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func (t *table) goConstants() (out page) {
	out.line("// %s\n\npackage binding\n\nconst maxArguments = %d", generated, t.maxArguments())
	var classes page
	for _, list := range t.constants {
		out.line("\nconst (")
		for _, c := range list.members {
			if out.line("MPI_%s = %s", c.name, c.value); c.meaning != "" {
				classes.line("MPI_%s: {\"MPI_%[1]s\", %q},", c.name, c.meaning)
			}
		}
		out.line(")")
		if list.typ == "Op" || list.typ == "Datatype" {
			out.line("\nvar %sNames = map[handle]string{", strings.ToLower(string(list.typ)))
			for i, c := range list.members {
				if !slices.ContainsFunc(list.members[:i], func(synonym constant) bool { return synonym.value == c.value }) {
					out.line("MPI_%s: \"MPI_%[1]s\",", c.name)
				}
			}
			out.line("}")
		}
	}
	out.line("\nvar errorClasses = map[int]errorClass{\n%s}", classes)
	return out
}

// conversions make a Go argument of a word, by the C type. Any other pointer becomes an address.
var conversions = map[cType]string{
	"int": "%s", "Aint": "%s", "Count": "%s",
	"Comm": "comms.get(handle(%s))", "Win": "windows.get(handle(%s))", "Group": "groups.get(handle(%s))",
	"Op": "operations.get(handle(%s))", "Errhandler": "errhandlers.get(handle(%s))",
	"Datatype": "datatypes.find(handle(%s))", "Info": "hints(handle(%s))", "Request": "handle(%s)",
	"const*char": "text(address(%s))",
	"*Status":    "pointer[status](address(%s))", "const*Status": "pointer[status](address(%s))",
}

func (t *table) convert(typ cType, word string) string {
	shape, name := typ.split()
	switch isHandle := slices.ContainsFunc(t.handles, func(h constant) bool { return h.name == name }); {
	case conversions[typ] != "":
		return fmt.Sprintf(conversions[typ], word)
	case shape == "*" && isHandle:
		return fmt.Sprintf("required[handle](address(%s))", word)
	case (shape == "*" || shape == "[]") && (name == "int" || name == "Aint" || name == "Count"):
		return fmt.Sprintf("integers{address(%s), %t}", word, name != "int")
	}
	return fmt.Sprintf("address(%s)", word)
}

// words matches what a statement may use to stand for arguments. A name after a dot is a method's.
var words = regexp.MustCompile(`\.\.\.|\.?\w+`)

func (t *table) statement(f function) string {
	named, values := words.FindAllString(f.inGo, -1), map[string]string{"large": fmt.Sprint(f.large)}
	var rest []string
	for i, p := range f.params {
		if values[p.name] = t.convert(p.typ, fmt.Sprintf("a[%d]", i)); !slices.Contains(named, p.name) {
			rest = append(rest, values[p.name])
		}
	}
	values["..."] = strings.Join(rest, ", ")
	return words.ReplaceAllStringFunc(f.inGo, func(word string) string {
		if value, ok := values[word]; ok {
			return value
		}
		return word
	})
}

// owner returns the expression that finds whose error handler answers for the function.
func owner(f function) string {
	for i, p := range f.params {
		if finder := map[cType]string{"Comm": "commOwner", "Win": "windowOwner"}[p.typ]; finder != "" {
			return fmt.Sprintf("%s, %d", finder, i)
		}
	}
	return "nil, 0"
}

func (t *table) goCalls() (out page) {
	out.line("// %s\n\npackage binding\n", generated)
	out.line("import (\n%q\n%q\n)\n", "github.com/weftmpi/weft/internal/engine", "github.com/weftmpi/weft/mpi")
	var bodies page
	out.line("var functions = [...]function{")
	for _, f := range t.dispatched() {
		run := f.name
		switch {
		case f.supported():
			bodies.line("\nfunc %s(a *Arguments) {\n%s\n}", f.name, t.statement(f))
		case strings.HasPrefix(f.name, "MPI_T_"):
			run = "unsupportedTool"
		default:
			run = "unsupported"
		}
		out.line("{%q, %s, %s},", f.name, run, owner(f))
	}
	out.line("}\n%s", bodies)
	return out
}
