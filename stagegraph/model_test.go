package stagegraph_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/pcgd/pcgd/stagegraph"
)

// model is the meaning of a recipe, which a speller can write in many ways.
type model struct {
	seed                                          uint64
	version, retries                              int
	cols, rows, spacing, tile, originX, maxHeight int
	owners                                        []string
	stages                                        []node // each refers only to earlier ones
	ground, kept                                  int    // the outputs; kept may be none
	catalog                                       stagegraph.Catalog
}

// none is a reference that is left out. Others are places in model.stages.
const none = -1

type node struct {
	id, version, size, step int
	plugin, owner           string
	picker, off             bool
	height, sites, after    int
	steps                   []int
	content                 string // of its asset, if any
	raw                     bool
	rules                   []rule
}

type rule struct{ id, size, height int }

func (m model) clone() model {
	m.owners, m.stages = slices.Clone(m.owners), slices.Clone(m.stages)
	for i := range m.stages {
		m.stages[i].rules, m.stages[i].steps = slices.Clone(m.stages[i].rules), slices.Clone(m.stages[i].steps)
	}
	return m
}

func (n node) reads() []int {
	list := []int{n.height, n.sites}
	for _, r := range n.rules {
		list = append(list, r.height)
	}
	return slices.DeleteFunc(list, func(i int) bool { return i == none })
}

func (m model) isLayout(i int) bool {
	return m.stages[i].picker || slices.ContainsFunc(m.stages[i].reads(), m.isLayout)
}

// earlier lists the pickers, or the other stages, before a place.
func (m model) earlier(i int, picker bool) (list []int) {
	for j, n := range m.stages[:i] {
		if n.picker == picker {
			list = append(list, j)
		}
	}
	return list
}

func drawModel(t *rapid.T) model {
	number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
	pick := func(list []int) int { return rapid.SampledFrom(append(list, none)).Draw(t, "reference") }
	size := func() int { return rapid.OneOf(rapid.Just(2000), rapid.IntRange(-5000, 5000)).Draw(t, "size") }
	m := model{
		seed: rapid.Uint64().Draw(t, "seed"), version: number(1, 2), retries: number(2, 3),
		cols: number(2, 99), rows: number(2, 99), spacing: number(100, 2000), tile: number(255, 256),
		originX: number(0, 9), maxHeight: number(0, 9), owners: []string{"a", "b", "c"}, catalog: catalog,
	}
	for i, id := range rapid.SliceOfNDistinct(rapid.IntRange(1, 50), 2, 7, rapid.ID).Draw(t, "ids") {
		n := node{
			id: id, version: number(1, 2), size: size(), step: 1 << number(0, 2), owner: m.owners[min(i/3, 1)],
			plugin: "t", picker: i > 0 && number(0, 2) == 0,
			height: pick(m.earlier(i, false)), sites: none, after: number(none, i-1),
		}
		if !n.picker {
			n.sites, n.off = pick(m.earlier(i, true)), n.height != none && number(0, 3) == 0
			n.steps = rapid.SliceOfN(rapid.IntRange(0, 9999), 0, 3).Draw(t, "steps")
			n.content, n.raw = strings.Repeat("data", number(0, 2)), number(0, 1) == 1
			for j := range number(0, 3) {
				n.rules = append(n.rules, rule{10*j + number(1, 9), size(), pick(m.earlier(i, false))})
			}
		}
		m.stages = append(m.stages, n)
	}
	m.stages[number(0, len(m.stages)-1)].plugin = "x"
	grounds := m.earlier(len(m.stages), false)
	m.ground, m.kept = rapid.SampledFrom(grounds).Draw(t, "ground"), pick(grounds)
	return m
}

// speller makes every choice that has no meaning.
type speller struct {
	*rand.Rand
	files  map[string]string
	blocks []string
}

func (s *speller) oneOf(options ...string) string { return options[s.IntN(len(options))] }

// metres spells a length, given in millimetres.
func (s *speller) metres(mm int) string {
	text := s.oneOf(fmt.Sprintf("%.3f", float64(mm)/1000), fmt.Sprintf("%de-3", mm), fmt.Sprintf("(%d / 3000 * 3)", mm),
		fmt.Sprintf("%de-4", 10*mm+4), fmt.Sprintf("%de-4", 10*mm-4))
	name := fmt.Sprintf("n%d", len(s.blocks))
	switch s.IntN(8) {
	case 0:
		s.blocks = append(s.blocks, s.block("locals", name+" = "+text))
		return "local." + name
	case 1:
		s.blocks = append(s.blocks, s.block(fmt.Sprintf("variable %q", name), "default = "+text))
		return "var." + name
	}
	return text
}

// set spells an attribute, which may be left out if it has its default.
func (s *speller) set(name string, value any, isDefault bool) string {
	line := fmt.Sprint(name, s.oneOf("=", " = ", "\t=  "), value)
	if isDefault {
		return s.oneOf(line, "", name+" = null")
	}
	return line
}

func (s *speller) block(header string, lines ...string) string {
	s.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	text := header + " {\n"
	for _, line := range lines {
		text += s.oneOf("", "  ", "\t", "/* é */ ") + line + s.oneOf("\n", "\n\n", " # }\n", " // x = 1\n")
	}
	return text + "}\n"
}

func (s *speller) stage(m model, n node, label func(int) string) []string {
	link := func(name string, to int) string {
		if to == none {
			return ""
		}
		return name + " = stage." + label(to) + "." + name
	}
	var after []string
	for _, i := range append(n.reads(), n.after, n.after) {
		// Following a stage that is read, or following one twice, adds nothing.
		if i != none && (s.IntN(2) == 0 || i == n.after) {
			after = append(after, "stage."+label(i))
		}
	}
	lines := []string{
		fmt.Sprintf(`uses = "%s/%s@%d"`, n.plugin, map[bool]string{true: "picker", false: "ground"}[n.picker], n.version),
		fmt.Sprint("id = ", n.id, s.oneOf("", ".0", "e0")), fmt.Sprintf("owner = %q", n.owner),
		s.set("enabled", !n.off, !n.off), s.set("size", s.metres(n.size), n.size == 2000),
		s.set("resolution", s.metres(m.spacing*n.step+s.IntN(m.spacing)), n.step == 1),
		s.set("after", "["+strings.Join(after, ", ")+"]", n.after == none), link("height", n.height), link("sites", n.sites),
	}
	if n.picker {
		return lines
	}
	var steps string
	for _, mm := range n.steps {
		steps += s.metres(mm) + ", "
	}
	lines = append(lines, s.set("steps", "["+steps+"]", steps == ""))
	format, implied := map[bool]string{true: "raw", false: "auto"}[n.raw], "auto"
	if n.content != "" {
		name := fmt.Sprint("f", len(s.files), s.oneOf(".bin", ".raw", ".RAW"))
		s.files[name] = n.content
		lines = append(lines, fmt.Sprintf("file = %q", s.oneOf("", "./")+name))
		if !strings.HasSuffix(name, ".bin") {
			implied = "raw"
		}
	}
	lines = append(lines, s.set("format", `"`+format+`"`, format == implied))
	for _, r := range n.rules {
		lines = append(lines, s.block(s.oneOf("rule", `rule "p"`, `rule "q"`),
			fmt.Sprint("id = ", r.id), s.set("size", s.metres(r.size), r.size == 2000), link("height", r.height)))
	}
	return lines
}

// spell returns the files of one way to write the model.
func (m model) spell(seed uint64) map[string]string {
	s := &speller{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{}}
	prefix, names := s.oneOf("s", "stage_", "é"), s.Perm(len(m.stages))
	label := func(i int) string { return fmt.Sprint(prefix, names[i]) }
	add := func(header string, lines ...string) { s.blocks = append(s.blocks, s.block(header, lines...)) }
	add("recipe "+s.oneOf(`"one"`, `"Another name"`), s.set("version", m.version, m.version == 1), s.set("retries", m.retries, m.retries == 3),
		s.set("seed", fmt.Sprintf(s.oneOf("%d", `"%d"`), m.seed), m.seed == 1), `owners = ["`+strings.Join(m.owners, `", "`)+`"]`)
	heights := ""
	if m.maxHeight > 0 {
		heights = "height_range = [0, " + s.metres(m.maxHeight) + "]"
	}
	add("domain", fmt.Sprintf("samples = [%d, %d]", m.cols, m.rows), "spacing = "+s.metres(m.spacing), heights,
		s.set("tile", m.tile, m.tile == 256), s.set("origin", "["+s.metres(m.originX)+", 0]", m.originX == 0))
	for i, n := range m.stages {
		add(fmt.Sprintf("stage %q", label(i)), s.stage(m, n, label)...)
	}
	kept := ""
	if m.kept != none {
		kept = "kept = stage." + label(m.kept) + ".height"
	}
	add("output", "height = stage."+label(m.ground)+".height", kept)

	s.Shuffle(len(s.blocks), func(i, j int) { s.blocks[i], s.blocks[j] = s.blocks[j], s.blocks[i] })
	cut := s.IntN(len(s.blocks))
	s.files["more.hcl"] = s.save(strings.Join(s.blocks[:cut], ""))
	s.files["r.hcl"] = s.save(strings.Join(s.blocks[cut:], "") + `include "more.hcl" {}`)
	return s.files
}

func (s *speller) save(text string) string {
	text = s.oneOf("", "\uFEFF") + strings.ReplaceAll(text, "\n", s.oneOf("\n", "\r\n"))
	if s.IntN(4) == 0 {
		text, _ = unicode.UTF16(s.IntN(2) == 0, unicode.IgnoreBOM).NewEncoder().String(text)
	}
	return text
}

// compile loads the model in a spelling of rapid's choice.
func (m model) compile(t *rapid.T, dir string) *stagegraph.Recipe {
	files := m.spell(rapid.Uint64().Draw(t, "spelling"))
	recipe, diags := load(t, dir, files, m.catalog)
	if recipe == nil {
		t.Fatalf("%v\n%q", diags, files)
	}
	return recipe
}
