package stagegraph

import (
	"fmt"
	"strings"

	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stage"
)

// Catalog lists the plugins that a plan may use.
type Catalog []Provider

// Provider is a plugin, under the name by which recipes use it.
type Provider struct {
	Name        string
	Description stage.Description
	// Outside is true for any plugin that is not built in, even one that stands in for
	// a built-in one. Its declared name and version then enter the digests.
	Outside bool
	// Check, if set, applies a stage type's own rules to arguments that fit its schema.
	Check func(*stage.Schema, stage.Args) error
}

func (p *Provider) identity() Identity {
	if !p.Outside {
		return Identity{}
	}
	return Identity{p.Description.Name, p.Description.Version}
}

// Uses lists every stage type.
func (c Catalog) Uses() []Uses {
	var all []Uses
	for _, p := range c {
		for _, s := range p.Description.Schemas {
			all = append(all, Uses{p.Name, s.Name, s.Version})
		}
	}
	return all
}

// Find returns the stage type that text spells, such as "macro/noise@1". Its error
// suggests what was meant.
func (c Catalog) Find(text string) (Uses, *Provider, *stage.Schema, error) {
	if u, ok := parseUses(text); ok {
		for i := range c {
			if s := c[i].Description.Schema(u.Type, u.Version); c[i].Name == u.Plugin && s != nil {
				return u, &c[i], s, nil
			}
		}
	}
	var known, sameType []string
	bare, _, _ := strings.Cut(text[strings.LastIndex(text, "/")+1:], "@")
	for _, u := range c.Uses() {
		known = append(known, u.String())
		if u.Type == bare {
			sameType = append(sameType, u.String())
		}
	}
	remedy := suggest.Remedy(text, known)
	if len(sameType) == 1 {
		remedy = fmt.Sprintf("; did you mean %q?", sameType[0])
	}
	return Uses{}, nil, nil, fmt.Errorf("unknown stage type %.80q%s", text, remedy)
}
