// Package docs_test checks the documentation against the product.
package docs_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

const root = ".."

var (
	fenced   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan = regexp.MustCompile("`[^`]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	heading  = regexp.MustCompile(`(?m)^#+ +(.*)$`)
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func markdownFiles(t *testing.T) (paths []string) {
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// TestPrograms runs each go block that starts with a package clause. One that has tests is saved beside the
// program before it. If a console block is the next block, its commands must print what it shows, where …
// stands for any text. Any other program must succeed on four ranks.
func TestPrograms(t *testing.T) {
	t.Parallel()
	for _, page := range []string{filepath.Join(root, "README.md"), "tutorial.md"} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			count := 0
			m := newModule(t)
			blocks := fenced.FindAllStringSubmatch(read(t, page), -1)
			for i, block := range blocks {
				if block[1] != "go" || !strings.HasPrefix(block[2], "package ") {
					continue
				}
				count++
				name, command := "main.go", "gorun -n 4 ."
				if strings.Contains(block[2], "\nfunc Test") {
					name, command = "main_test.go", "go test"
				}
				require.NoError(t, os.WriteFile(filepath.Join(m.dir, name), []byte(block[2]), 0o600))
				if i+1 < len(blocks) && blocks[i+1][1] == "console" {
					m.replay(t, blocks[i+1][2])
				} else {
					result := m.run(t, command)
					assert.Zero(t, result.Status, "%s\n%s%s", block[2], result.Stdout, result.Stderr)
				}
			}
			assert.NotZero(t, count)
		})
	}
}

// The README's other command is the one that runs this test.
func TestReadmeCommands(t *testing.T) {
	t.Parallel()
	rig.Build(t, "examples/cg") // so that the command finds what other tests have linked
	_, block, _ := strings.Cut(read(t, filepath.Join(root, "README.md")), "```sh\n")
	commands := strings.SplitN(block, "\n", 3)
	require.Equal(t, "go test ./...", commands[1])
	result := module{dir: root, env: os.Environ()}.run(t, commands[0])
	require.Zero(t, result.Status, result.Stderr)
	assert.Contains(t, result.Stdout, "verified")
}

// module is a reader's own module, which uses this checkout of Weft.
type module struct {
	dir string
	env []string
}

func newModule(t *testing.T) module {
	weft, err := filepath.Abs(root)
	require.NoError(t, err)
	m := module{dir: t.TempDir()}
	path := filepath.Dir(rig.Build(t, "cmd/gorun")) + string(filepath.ListSeparator) + os.Getenv("PATH")
	m.env = append(os.Environ(), "PATH="+path, "WEFT="+weft, "GOWORK=")
	setup := m.run(t, `go mod init rod && go work init . "$WEFT" && go env GOCACHE`)
	require.Zero(t, setup.Status, setup.Stderr)
	// What gorun builds goes away with the test, while the go command keeps its cache.
	m.env = append(m.env, "XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+strings.TrimSpace(setup.Stdout))
	return m
}

func (m module) run(t *testing.T, command string) rig.Result {
	cmd := rig.Command(t, "sh", "-c", command)
	cmd.Dir, cmd.Env = m.dir, m.env
	return rig.Start(t, cmd)()
}

// replay runs a transcript's commands. Only those may fail whose output shows a failure, and they must.
func (m module) replay(t *testing.T, transcript string) {
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript, -1)[1:] {
		command, want, _ := strings.Cut(step, "\n")
		result := m.run(t, command)
		got := result.Stdout + result.Stderr
		assert.Regexp(t, "(?s)^"+strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*")+"$", got, command)
		fails := strings.Contains(want, "gorun: ") || strings.Contains(want, "--- FAIL")
		assert.Equal(t, fails, result.Status != 0, "%s: status %d", command, result.Status)
	}
}

// receivers are the letters by which mpi-names.md calls values of mpi's types.
var receivers = map[string]string{"Status": "s", "Comm": "c", "Group": "g", "Message": "m", "Request": "r", "View": "v", "Window": "w"}

// exported returns mpi's names as mpi-names.md spells them, and whether each is a function or a method.
func exported(t *testing.T) map[string]bool {
	paths, err := filepath.Glob(filepath.Join(root, "mpi/*.go"))
	require.NoError(t, err)
	names := map[string]bool{}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		ast.FileExports(file)
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if owner, ok := ownerOf(node); ok {
					names[owner+"."+node.Name.Name] = true
				}
			case *ast.GenDecl:
				for _, spec := range node.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						names["mpi."+spec.Name.Name] = false
					case *ast.ValueSpec:
						for _, name := range spec.Names {
							names["mpi."+name.Name] = false
						}
					}
				}
			}
		}
	}
	return names
}

// ownerOf returns what stands before the dot in a function's name, unless it is a method of a hidden type.
func ownerOf(f *ast.FuncDecl) (owner string, visible bool) {
	if f.Recv == nil {
		return "mpi", true
	}
	for node := range ast.Preorder(f.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return cmp.Or(receivers[name.Name], name.Name), name.IsExported()
		}
	}
	return "", false
}

func TestNamesMatchPackage(t *testing.T) {
	code := strings.Join(codeSpan.FindAllString(read(t, "mpi-names.md"), -1), " ")
	listed, names := regexp.MustCompile(`\b(mpi|[a-z])\.[A-Z]\w*`).FindAllString(code, -1), exported(t)
	require.NotEmpty(t, listed)
	for _, name := range listed {
		_, exists := names[name]
		assert.True(t, exists, "mpi-names.md has %s, but package mpi has not", name)
	}
	for name, callable := range names {
		assert.True(t, !callable || slices.Contains(listed, name), "mpi-names.md lacks %s", name)
	}
}

func TestGorunsFlagsAndVariablesAreListed(t *testing.T) {
	page := read(t, "gorun.md")
	cases := regexp.MustCompile(`(?m)^\tcase ".*:$`).FindAllString(read(t, filepath.Join(root, "cmd/gorun/flags.go")), -1)
	require.NotEmpty(t, cases)
	for _, name := range regexp.MustCompile(`"(.+?)"`).FindAllStringSubmatch(strings.Join(cases, ""), -1) {
		assert.True(t, regexp.MustCompile("`--?"+name[1]+"[` ]").MatchString(page), "gorun.md lacks the flag %s", name[1])
	}
	variables := regexp.MustCompile(`WEFT_[A-Z_]+`).FindAllString(read(t, filepath.Join(root, "internal/settings/settings.go")), -1)
	require.NotEmpty(t, variables)
	assert.Subset(t, regexp.MustCompile(`WEFT_[A-Z_]+`).FindAllString(page, -1), variables)
}

func TestRelativeLinksResolve(t *testing.T) {
	for _, page := range markdownFiles(t) {
		prose := codeSpan.ReplaceAllString(fenced.ReplaceAllString(read(t, page), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], ":") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
			_, err := os.Stat(target)
			if assert.NoError(t, err, "%s links to %s", page, match[1]) && anchor != "" && filepath.Ext(target) == ".md" {
				assert.Contains(t, anchors(read(t, target)), anchor, "%s links to %s", page, match[1])
			}
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, match := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
