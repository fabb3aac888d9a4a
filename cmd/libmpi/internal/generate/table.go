package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// table is the content of abi.txt.
type table struct {
	handles, aliases []constant
	constants        []constantList
	callbacks        []function
	topics           []topic
}

type constant struct{ name, value, meaning string }

type constantList struct {
	typ     cType
	isEnum  bool // the list defines its type
	members []constant
}

type topic struct {
	title     string
	functions []function // each _c form follows its plain one
}

type function struct {
	name   string
	result cType
	params []param
	large  bool   // it is a _c form
	inGo   string // the statement that serves it, or
	inC    string // the expression
}

func (f function) supported() bool { return f.inGo != "" || f.inC != "" }

type param struct {
	name   string
	typ    cType
	absent bool // only the _c form has it
}

// cType is a type as the table writes it, such as const[]int.
type cType string

// split returns what comes before the type's name, without const, and that name.
func (t cType) split() (shape, name string) {
	s := strings.TrimPrefix(string(t), "const")
	i := strings.LastIndexAny(s, "*]") + 1
	return s[:i], s[i:]
}

// declare returns the C declaration of a variable.
func (t cType) declare(variable string) string {
	shape, name := t.split()
	if name[0] < 'a' {
		name = "MPI_" + name
	}
	if strings.HasPrefix(string(t), "const") {
		name = "const " + name
	}
	brackets := strings.TrimRight(shape, "*")
	return strings.TrimSpace(name + " " + shape[len(brackets):] + variable + brackets)
}

func parse(text string) (*table, error) {
	t, section, detail := new(table), "", ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			section, detail, _ = strings.Cut(strings.Trim(line, "[]"), " ")
			t.begin(section, detail)
			continue
		}
		var c constant
		c.name, c.value, _ = strings.Cut(line, " ")
		c.value, c.meaning, _ = strings.Cut(c.value, " ")
		switch section {
		case "handles":
			t.handles = append(t.handles, c)
		case "aliases":
			t.aliases = append(t.aliases, c)
		case "constants", "enum", "error":
			list := &t.constants[len(t.constants)-1]
			list.members = append(list.members, c)
		case "callbacks":
			t.callbacks = append(t.callbacks, parseFunction(line, false))
		case "functions":
			topic := &t.topics[len(t.topics)-1]
			if topic.functions = append(topic.functions, parseFunction(line, false)); strings.Contains(line, "|") {
				topic.functions = append(topic.functions, parseFunction(line, true))
			}
		default:
			return nil, fmt.Errorf("%q is in no known section", line)
		}
	}
	return t, nil
}

func (t *table) begin(section, detail string) {
	switch section {
	case "constants", "enum":
		t.constants = append(t.constants, constantList{typ: cType(detail), isEnum: section == "enum"})
	case "error":
		t.constants = append(t.constants, constantList{typ: "int"})
	case "functions":
		t.topics = append(t.topics, topic{title: detail})
	}
}

func parseFunction(line string, large bool) function {
	signature, body, _ := strings.Cut(line, " => ")
	var params []param
	for field := range strings.FieldsSeq(signature) {
		name, typ, _ := strings.Cut(field, ":")
		p := param{name: name, typ: cType(cmp.Or(typ, "int"))}
		if plain, wide, varies := strings.Cut(typ, "|"); varies {
			_, narrow := cType(plain).split()
			if p.typ, p.absent = cType(plain), narrow == "" && !large; large || p.absent {
				p.typ = cType(strings.TrimSuffix(plain, narrow) + wide)
			}
		}
		params = append(params, p)
	}
	f := function{name: "MPI_" + params[0].name, result: params[0].typ, params: params[1:], large: large, inGo: body}
	if large {
		f.name += "_c"
	}
	if expression, ok := strings.CutPrefix(body, "C "); ok {
		f.inGo, f.inC = "", expression
	}
	return f
}

// passed returns the parameters that C sees.
func (f function) passed() []param {
	return slices.DeleteFunc(slices.Clone(f.params), func(p param) bool { return p.absent })
}

// prototype declares the function under a name.
func (f function) prototype(name string) string {
	var list []string
	for _, p := range f.passed() {
		if p.name == "..." {
			list = append(list, p.name)
		} else {
			list = append(list, p.typ.declare(p.name))
		}
	}
	return f.result.declare(name) + "(" + cmp.Or(strings.Join(list, ", "), "void") + ")"
}

func (t *table) functions() (all []function) {
	for _, topic := range t.topics {
		all = append(all, topic.functions...)
	}
	return all
}

// dispatched returns the functions that C hands to Go, which knows them by their index here.
func (t *table) dispatched() []function {
	return slices.DeleteFunc(t.functions(), func(f function) bool { return f.inC != "" })
}

func (t *table) maxArguments() (most int) {
	for _, f := range t.dispatched() {
		most = max(most, len(f.params))
	}
	return most
}
