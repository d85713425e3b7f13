// Package dsl reads recipes written in HCL. It parses and evaluates them into a
// specification with source positions, which package stagegraph checks and rounds.
//
// Expressions are evaluated here, over exact fractions and within a budget, rather than
// by HCL's own evaluator, whose binary floats would round two spellings of one number
// differently and whose work has no bound.
package dsl

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stagegraph"
)

// Limits on a recipe, with everything that it includes.
const (
	MaxSourceBytes = 256 << 10
	MaxFileBytes   = 4 * MaxSourceBytes // before decoding: UTF-16 with CRLF takes up to four times as many
	MaxFiles       = 100
	MaxAssetBytes  = 1 << 30 // for each file that a stage reads
)

// Load reads the recipe at path. vars overrides its variables, each as it would be typed
// after --var. The diagnostics are in a stable order, and the recipe is nil if any is an error.
func Load(path string, catalog stagegraph.Catalog, vars map[string]string) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	return Read(path, vars).Compile(catalog)
}

func resolvePath(path stagegraph.String) string {
	if filepath.IsAbs(path.Text) {
		return path.Text
	}
	return filepath.Join(path.Dir, path.Text)
}

func readAsset(path stagegraph.String) ([]byte, error) {
	return files.Read(resolvePath(path), MaxAssetBytes)
}

// loader holds one recipe's files and what has been found wrong with them.
type loader struct {
	sources map[string][]byte // by the name that positions carry
	reading map[string]bool   // by real path: true until a file's includes have been read
	bytes   int
	tokens  int
	blocks  []*hclsyntax.Block
	diags   stagegraph.Diagnostics

	tried    []string
	declared []Variable
}

func position(r hcl.Range) stagegraph.Pos {
	return stagegraph.Pos{File: r.Filename, Line: r.Start.Line, Column: r.Start.Column}
}

func (l *loader) errorf(at hcl.Range, format string, args ...any) {
	l.diags.Errorf(position(at), format, args...)
}

// read parses a file and those that it includes. A file that is included twice counts once.
func (l *loader) read(path string, from stagegraph.Pos) {
	if l.bytes > MaxSourceBytes || l.tokens > MaxTokens {
		return // reported at the file that passed the limit
	}
	// Absolute first, since the working folder may itself be reached through a link.
	realPath, _ := filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(realPath); err == nil {
		realPath = target
	}
	if open, seen := l.reading[realPath]; seen {
		if open {
			l.diags.Errorf(from, "%s includes itself, directly or through other files; remove this include", path)
		}
		return
	}
	if len(l.reading) == MaxFiles {
		l.diags.Errorf(from, "the recipe includes more than %d files, which is the limit", MaxFiles)
		return
	}
	l.reading[realPath] = true
	defer func() { l.reading[realPath] = false }()
	l.tried = append(l.tried, path)
	raw, err := files.Read(path, MaxFileBytes)
	if err != nil {
		l.diags.Errorf(from, "%v", err)
		return
	}
	body := l.parse(path, raw)
	if body == nil {
		return
	}
	for _, a := range attributes(body) {
		l.errorf(a.NameRange, "%s stands outside any block; move it into one, such as locals { … }", a.Name)
	}
	for _, b := range body.Blocks {
		switch {
		case b.Type != "include":
			l.blocks = append(l.blocks, b)
		case len(b.Labels) != 1 || len(b.Body.Attributes)+len(b.Body.Blocks) > 0:
			l.errorf(b.TypeRange, `an include is a path and empty braces, such as: include "common.hcl" {}`)
		default:
			l.read(resolvePath(stagegraph.String{Text: b.Labels[0], Dir: filepath.Dir(path)}), position(b.TypeRange))
		}
	}
}

// attributes returns a body's attributes in the order of the file.
func attributes(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.NameRange.Start.Byte, b.NameRange.Start.Byte)
	})
}

// labelCounts gives the labels that each top-level block takes.
var labelCounts = map[string]int{"recipe": 1, "variable": 1, "locals": 0, "include": 1, "domain": 0, "stage": 1, "output": 0, "plugin": 1, "gate": 0}

// evaluate reports false if it ran out of budget, which leaves the specification incomplete.
func (l *loader) evaluate(path string, vars map[string]string) (stagegraph.Spec, bool) {
	e := newEvaluator(l)
	var rest []*hclsyntax.Block
	for _, b := range l.blocks {
		l.boundLabels(b)
		labels, known := labelCounts[b.Type]
		switch {
		case !known:
			l.errorf(b.TypeRange, "unknown block %.80q%s", b.Type, remedy(l, b.Type, labelCounts))
			continue
		case labels == 0 && len(b.Labels) > 0:
			l.errorf(b.TypeRange, "a %s block has no label; write %[1]s { … }", b.Type)
		case labels == 1 && (len(b.Labels) != 1 || b.Type != "recipe" && !hclsyntax.ValidIdentifier(b.Labels[0])):
			l.errorf(b.TypeRange, `a %s block has one label, of letters, digits and _, that starts with a letter; write %[1]s "name" { … }`, b.Type)
		}
		switch b.Type {
		case "variable":
			e.declareVariable(b, vars)
		case "locals":
			e.declareLocals(b)
		default:
			rest = append(rest, b)
		}
	}
	e.rejectUndeclared(path, vars)
	e.evaluateLocals()
	spec := stagegraph.Spec{File: path}
	for _, b := range rest {
		spec.Blocks = append(spec.Blocks, e.block(b))
	}
	return spec, !e.exhausted()
}

// boundLabels reports and cuts long labels, which every message about their blocks would repeat.
func (l *loader) boundLabels(b *hclsyntax.Block) {
	for i, text := range b.Labels {
		if len(text) > MaxNameBytes {
			l.errorf(b.TypeRange, "%s", longName(text))
			b.Labels[i] = text[:MaxNameBytes]
		}
	}
	for _, nested := range b.Body.Blocks {
		l.boundLabels(nested)
	}
}

// remedy stops suggesting once there are more mistakes than will be shown.
func remedy[V any](l *loader, name string, known map[string]V) string {
	if len(l.diags) > stagegraph.MaxDiagnostics || len(known) > suggest.MaxKnown {
		return ""
	}
	return suggest.Remedy(name, slices.Collect(maps.Keys(known)))
}

func label(b *hclsyntax.Block) string {
	if len(b.Labels) == 0 {
		return ""
	}
	return b.Labels[0]
}

// block evaluates a block. An attribute that is null counts as left out.
func (e *evaluator) block(b *hclsyntax.Block) stagegraph.Block {
	out := stagegraph.Block{Type: b.Type, Label: label(b), Pos: position(b.TypeRange)}
	for _, a := range attributes(b.Body) {
		if v := e.final(a.Expr); v != nil {
			out.Attrs = append(out.Attrs, stagegraph.Attr{Name: a.Name, Pos: position(a.NameRange), Value: v})
		}
	}
	for _, nested := range b.Body.Blocks {
		if len(nested.Labels) > 1 {
			e.errorf(nested.TypeRange, "a %s block has at most one label", nested.Type)
		}
		out.Blocks = append(out.Blocks, e.block(nested))
	}
	return out
}

// maxShownLine bounds the source that a diagnostic quotes.
const maxShownLine = 240

// report sorts the diagnostics and gives each its line of source.
func (l *loader) report() stagegraph.Diagnostics {
	diags := l.diags.Sorted()
	lines := map[string][][]byte{}
	for i, d := range diags {
		if lines[d.File] == nil {
			lines[d.File] = bytes.Split(l.sources[d.File], []byte("\n"))
		}
		if d.Line >= 1 && d.Line <= len(lines[d.File]) {
			line := lines[d.File][d.Line-1]
			diags[i].Source = printable(line[:min(len(line), maxShownLine)])
		}
	}
	return diags
}
