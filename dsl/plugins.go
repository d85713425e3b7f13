package dsl

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stagegraph"
)

// Plugin is a plugin block. Its paths are absolute, or relative to the working folder.
type Plugin struct {
	Name        string
	Pos         stagegraph.Pos
	Path        string
	Interpreter []string // a program, found in PATH if it has no folder, and its arguments before Path
	Files       []string // further files, folders or patterns that its checksum covers
}

// Use is the first place where a stage names a plugin.
type Use struct {
	Plugin string
	Pos    stagegraph.Pos
}

// Plugins lists the valid plugin blocks.
func (s *Source) Plugins() []Plugin { return s.plugins }

// Uses lists the plugins that the stages name, built in or not.
func (s *Source) Uses() (uses []Use) {
	for _, b := range s.spec.Blocks {
		for _, a := range b.Attrs {
			text, _ := a.Value.(stagegraph.String)
			name, _, ok := strings.Cut(text.Text, "/")
			if b.Type == "stage" && a.Name == "uses" && ok && pluginName.MatchString(name) && len(uses) < stagegraph.MaxStages &&
				!slices.ContainsFunc(uses, func(u Use) bool { return u.Plugin == name }) {
				uses = append(uses, Use{name, a.Pos})
			}
		}
	}
	return uses
}

var (
	pluginName       = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	pluginAttributes = []string{"path", "interpreter", "files"}
)

func (s *Source) declarePlugin(b stagegraph.Block) {
	p, before := Plugin{Name: b.Label, Pos: b.Pos}, len(s.diags)
	if !pluginName.MatchString(b.Label) {
		s.diags.Errorf(b.Pos, "plugin %q: a plugin's name is up to 64 lower-case letters, digits and _", b.Label)
	}
	if i := slices.IndexFunc(s.plugins, func(other Plugin) bool { return other.Name == b.Label }); i >= 0 {
		s.diags.Errorf(b.Pos, "plugin %q is already declared at %v; remove one", b.Label, s.plugins[i].Pos)
	}
	for _, nested := range b.Blocks {
		s.diags.Errorf(nested.Pos, "a plugin block holds no other blocks; remove this one")
	}
	for _, a := range b.Attrs {
		texts, ok := textsOf(a.Value)
		_, isList := a.Value.([]any)
		switch {
		case !slices.Contains(pluginAttributes, a.Name):
			s.diags.Errorf(a.Pos, "plugin %q: unknown attribute %.80q%s", b.Label, a.Name, suggest.Remedy(a.Name, pluginAttributes))
		case isInvalid(a.Value):
			return
		case a.Name == "path" && (!ok || isList):
			s.diags.Errorf(a.Pos, "plugin %q: path needs the path of a program, not %s", b.Label, stagegraph.Describe(a.Value))
		case !ok:
			s.diags.Errorf(a.Pos, "plugin %q: %s needs a text or a list of texts, none empty, not %s", b.Label, a.Name, stagegraph.Describe(a.Value))
		default:
			p.set(a.Name, texts)
		}
	}
	if p.Path == "" && len(s.diags) == before {
		s.diags.Errorf(b.Pos, `plugin %q: path is missing; add path = "./%[1]s"`, b.Label)
	}
	if len(s.diags) == before {
		s.plugins = append(s.plugins, p)
	}
}

func (p *Plugin) set(attribute string, texts []stagegraph.String) {
	for i, text := range texts {
		switch {
		case attribute == "path":
			p.Path = resolvePath(text)
		case attribute == "files":
			p.Files = append(p.Files, resolvePath(text))
		case i == 0 && strings.ContainsAny(text.Text, `/\`):
			// Absolute, since "./python" would be cleaned to a name to look for in PATH.
			program, _ := filepath.Abs(resolvePath(text))
			p.Interpreter = []string{program}
		default:
			p.Interpreter = append(p.Interpreter, text.Text)
		}
	}
}

func textsOf(value any) (texts []stagegraph.String, ok bool) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		text, _ := item.(stagegraph.String)
		if text.Text == "" {
			return nil, false
		}
		texts = append(texts, text)
	}
	return texts, true
}
