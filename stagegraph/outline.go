package stagegraph

import (
	"fmt"
	"slices"
)

// Outline returns what is left of a plan that a server hides: its domain, and the names of its outputs
// other than the ground. It checks them, wherever they come from. An outline cannot be built or encoded.
func Outline(domain Domain, outputs []string) (*Plan, error) {
	p := &Plan{Domain: domain}
	for _, name := range slices.Sorted(slices.Values(append([]string{HeightOutput}, outputs...))) {
		p.Outputs = append(p.Outputs, Binding{Name: name})
	}
	err := checkArgs(domainParams, domain.settings(), "domain.")
	if err == nil && (len(p.Outputs) > MaxOutputs || domain.Preview < 0 || domain.Preview == 1) {
		err = fmt.Errorf("it has more than %d outputs, or a preview's scale below 2", MaxOutputs)
	}
	if err == nil {
		err = p.checkOutputNames()
	}
	if err == nil && len(domain.problems()) > 0 {
		err = domain.problems()[0]
	}
	if err != nil {
		return nil, fmt.Errorf("invalid outline: %w", err)
	}
	return p, nil
}

// Hidden reports whether the plan is only an Outline.
func (p *Plan) Hidden() bool { return len(p.Stages) == 0 }
