package lock

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pcgd/pcgd/digest"
)

// Encode returns the file: a line for each fact, in a fixed order, and in the layout of pcgd fmt.
func (l *Lock) Encode() []byte {
	w := &bytes.Buffer{}
	fmt.Fprintf(w, "# Written by pcgd freeze. Keep it with the recipe, and do not edit it.\n"+
		"format  = %d\nrecipe  = %s\nversion = %d\nsource  = \"%v\"\n", l.Format, quote(l.Recipe), l.Version, l.Source)
	if len(l.Variables) > 0 {
		w.WriteString("\n")
		object(w, "", "variables", slices.Sorted(maps.Keys(l.Variables)), l.Variables)
	}
	list(w, "plugins", l.Plugins, func(p Plugin) {
		fmt.Fprintf(w, "  {\n    name     = %s\n    declares = %s\n    version  = %s\n", quote(p.Name), quote(p.Declares), quote(p.Version))
		object(w, "    ", "checksums", slices.Sorted(maps.Keys(p.Checksums)), p.Checksums)
		w.WriteString("  },\n")
	})
	if len(l.Assets) > 0 {
		w.WriteString("\nassets = [\n")
		for _, a := range l.Assets {
			fmt.Fprintf(w, "  \"%v\",\n", a)
		}
		w.WriteString("]\n")
	}
	list(w, "stages", l.Stages, func(s Stage) {
		fmt.Fprintf(w, "  { id = %d, name = %s, uses = %s, settings = %s },\n", s.ID, quote(s.Name), quote(s.Uses), quote(s.Settings))
	})
	list(w, "fixtures", l.Fixtures, func(f Fixture) {
		fmt.Fprintf(w, "  {\n    seed     = \"%d\"\n    resolved = \"%d\"\n    world    = \"%v\"\n", f.Seed, f.Resolved, f.World)
		if f.Regions != (digest.Digest{}) {
			fmt.Fprintf(w, "    regions  = \"%v\"\n", f.Regions)
		}
		var ran []string
		for _, s := range l.Stages {
			if _, ok := f.Stages[s.Name]; ok {
				ran = append(ran, s.Name)
			}
		}
		object(w, "    ", "stages", ran, f.Stages)
		w.WriteString("  },\n")
	})
	return w.Bytes()
}

func list[T any](w *bytes.Buffer, name string, items []T, write func(T)) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s = [\n", name)
	for _, item := range items {
		write(item)
	}
	w.WriteString("]\n")
}

// object quotes its keys, since a stage may be named "for" or "null".
func object[V any](w *bytes.Buffer, indent, name string, keys []string, values map[string]V) {
	width := 0
	for _, key := range keys {
		width = max(width, len([]rune(quote(key))))
	}
	fmt.Fprintf(w, "%s%s = {\n", indent, name)
	for _, key := range keys {
		fmt.Fprintf(w, "%s  %-*s = %s\n", indent, width, quote(key), quote(fmt.Sprint(values[key])))
	}
	fmt.Fprintf(w, "%s}\n", indent)
}

// quote spells a text for HCL, whose escapes are not Go's, and in which ${ and %{ would start a template.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '$' || r == '%' || unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
