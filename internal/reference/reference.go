// Package reference turns stage schemas into their manual: as data, as text and as Markdown.
package reference

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Entry is one stage type's page.
type Entry struct {
	Uses    string `json:"uses"`
	Doc     string `json:"doc"`
	Reach   string `json:"reach"`
	Decides bool   `json:"decides_layout"`
	Inputs  []Item `json:"inputs"`
	Params  []Item `json:"params"`
	Outputs []Item `json:"outputs"`
}

// Item is an input, a parameter or an output. Values are spelled as in a recipe.
type Item struct {
	Name     string   `json:"name"` // "table.field" within a table
	Type     string   `json:"type"`
	Doc      string   `json:"doc"`
	Required bool     `json:"required,omitempty"`
	Main     bool     `json:"main,omitempty"`
	Default  string   `json:"default,omitempty"`
	Min      string   `json:"min,omitempty"`
	Max      string   `json:"max,omitempty"`
	Choices  []string `json:"choices,omitempty"`
}

// New describes a stage type.
func New(uses stagegraph.Uses, s *stage.Schema) Entry {
	e := Entry{Uses: uses.String(), Doc: s.Doc, Reach: s.Reach.String(), Decides: s.Decides, Inputs: []Item{}, Params: []Item{}}
	e.add(s.Params, "")
	for _, o := range s.Outputs {
		e.Outputs = append(e.Outputs, Item{Name: o.Name, Type: o.Port.String(), Doc: o.Doc})
	}
	for _, p := range s.Params {
		if o := p.RowOutput; o != nil {
			e.Outputs = append(e.Outputs, Item{Name: "each " + p.Name + "'s name", Type: o.Port.String(), Doc: o.Doc})
		}
	}
	return e
}

func (e *Entry) add(params []stage.Param, prefix string) {
	for _, p := range params {
		item := Item{Name: prefix + p.Name, Type: p.Shape(), Doc: p.Doc, Required: p.Required, Main: p.Main, Choices: p.Choices}
		if p.Default != nil {
			item.Default = p.Default.String()
		}
		if p.Type.Unit() != 0 && p.Type != stage.TypeBool && (p.Min != -math.MaxInt32 || p.Max != math.MaxInt32) {
			item.Min, item.Max = stage.Number{Type: p.Type, Int: p.Min}.String(), stage.Number{Type: p.Type, Int: p.Max}.String()
		}
		if p.Type == stage.TypeInput {
			item.Type = p.Port.String()
		}
		if p.Type == stage.TypeInput && prefix == "" {
			e.Inputs = append(e.Inputs, item)
		} else {
			e.Params = append(e.Params, item)
		}
		e.add(p.Fields, item.Name+".")
	}
}

// terms says what a recipe may or must write for an input or a parameter.
func (i Item) terms() string {
	terms := []string{"optional"}
	if i.Required {
		terms[0] = "required"
	} else if i.Default != "" {
		terms[0] = "default " + i.Default
	}
	if i.Main {
		terms = append(terms, "main")
	}
	if i.Min != "" {
		terms = append(terms, i.Min+" to "+i.Max)
	}
	if len(i.Choices) > 0 {
		terms = append(terms, "one of "+strings.Join(i.Choices, ", "))
	}
	return strings.Join(terms, "; ")
}

func (e Entry) each(visit func(role string, i Item, terms string)) {
	for _, i := range e.Inputs {
		visit("input", i, i.terms())
	}
	for _, i := range e.Params {
		visit("parameter", i, i.terms())
	}
	for _, i := range e.Outputs {
		visit("output", i, "")
	}
}

func (e Entry) traits() string {
	if e.Decides {
		return "Reach: " + e.Reach + ". It decides layout."
	}
	return "Reach: " + e.Reach + "."
}

// Text writes the page for a terminal.
func (e Entry) Text(w io.Writer) {
	fmt.Fprintf(w, "%s\n%s\n", e.Uses, wrap(e.Doc+" "+e.traits(), "  "))
	e.each(func(role string, i Item, terms string) {
		fmt.Fprintf(w, "  %-9s  %s (%s)\n%s", role, i.Name, strings.TrimSuffix(i.Type+"; "+terms, "; "), wrap(i.Doc, strings.Repeat(" ", 15)))
	})
}

func wrap(text, indent string) string {
	const width = 100
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(text) {
		if line != indent && len(line)+len(word) > width {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	if line != indent {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// Markdown writes the page as a section.
func (e Entry) Markdown(w io.Writer) {
	fmt.Fprintf(w, "## `%s`\n\n%s %s\n\n| | Name | Type | Terms | Meaning |\n|---|---|---|---|---|\n", e.Uses, e.Doc, e.traits())
	e.each(func(role string, i Item, terms string) {
		fmt.Fprintf(w, "| %s | `%s` | %s | %s | %s |\n", role, i.Name, i.Type, terms, strings.ReplaceAll(i.Doc, "|", `\|`))
	})
}
