package stagegraph

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pcgd/pcgd/stage"
)

// site is a place in a plan: a stage's parameter, or with stage 0 a path such as "output.height".
type site struct {
	stage uint32
	path  string
}

// problem is an error in a plan. Compile turns its site into a place in the source.
type problem struct {
	site
	message string
}

func (p problem) Error() string { return p.message }

// checkArgs returns the first way in which args are not canonical arguments for params.
func checkArgs(params []stage.Param, args stage.Args, prefix string) error {
	for _, p := range params {
		if p.Required && args.Get(p.Name) == nil {
			return fmt.Errorf("%s%s is missing", prefix, p.Name)
		}
	}
	for i, a := range args {
		p := stage.FindParam(params, a.Name)
		switch {
		case p == nil:
			return fmt.Errorf("%s%.80s is a parameter that this release does not know", prefix, a.Name)
		case i > 0 && args[i-1].Name >= a.Name:
			return fmt.Errorf("%s%s is out of order", prefix, a.Name)
		case stage.Equal(a.Value, p.Default):
			return fmt.Errorf("%s%s equals its default, so it must be left out", prefix, a.Name)
		}
		if err := checkValue(p, a.Value, prefix+a.Name); err != nil {
			return err
		}
	}
	return nil
}

func checkValue(p *stage.Param, value stage.Value, path string) error {
	_, isAsset := value.(stage.AssetID)
	_, isLink := value.(stage.Link)
	table, _ := value.(stage.Table)
	switch {
	case p.Type == stage.TypeAsset && isAsset, p.Type == stage.TypeInput && isLink:
	case p.Type == stage.TypeTable && len(table) > 0:
		previous := uint32(0)
		for _, row := range table {
			if row.ID <= previous {
				return fmt.Errorf("%s has ids that are not ascending from 1", path)
			}
			if err := checkArgs(p.Fields, row.Args, rowPath(path, row.ID)); err != nil {
				return err
			}
			previous = row.ID
		}
	default:
		if err := p.Check(value); err != nil {
			return fmt.Errorf("%s %w", path, err)
		}
	}
	return nil
}

// checkStructure returns the first error that shows without any schema.
func (p *Plan) checkStructure() error {
	if len(p.Stages) > MaxStages || len(p.Outputs) > MaxOutputs {
		return fmt.Errorf("it has more than %d stages or %d outputs", MaxStages, MaxOutputs)
	}
	err := errors.Join(checkArgs(recipeParams, p.settings(), "recipe."), checkArgs(domainParams, p.Domain.settings(), "domain."))
	if err != nil {
		return err
	}
	seen := map[uint32]bool{}
	for i := range p.Stages {
		if err := p.Stages[i].checkStructure(seen); err != nil {
			return fmt.Errorf("%v: %w", &p.Stages[i], err)
		}
		seen[p.Stages[i].ID] = true
	}
	if sorted, _ := order(p.Stages); !slices.EqualFunc(sorted, p.Stages, func(a, b Stage) bool { return a.ID == b.ID }) {
		return errors.New("its stages are not in canonical order")
	}
	for _, b := range p.Outputs {
		if !seen[b.Link.Stage] {
			return fmt.Errorf("output %.80q names no stage", b.Name)
		}
	}
	if err := p.checkOutputNames(); err != nil {
		return err
	}
	if found := append(p.Domain.problems(), p.ownerProblems()...); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (p *Plan) checkOutputNames() error {
	previous := ""
	for _, b := range p.Outputs {
		if b.Name <= previous {
			return fmt.Errorf("output %.80q is out of order", b.Name)
		}
		if strings.ContainsFunc(b.Name, notInName) {
			return fmt.Errorf("output %.80q needs a name of letters, digits, _ and -", b.Name)
		}
		previous = b.Name
	}
	if !slices.ContainsFunc(p.Outputs, func(b Binding) bool { return b.Name == HeightOutput }) {
		return errors.New("it has no height output")
	}
	return nil
}

// notInName keeps separators and control codes out of names that come from a peer and
// end up in messages and file names.
func notInName(r rune) bool {
	return r != '_' && r != '-' && !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

func (s *Stage) checkStructure(earlier map[uint32]bool) error {
	if s.ID == 0 || earlier[s.ID] || s.Owner == "" {
		return errors.New("it needs an owner and a non-zero id of its own")
	}
	if s.Step&(s.Step-1) != 0 {
		return errors.New("its step is not a power of two")
	}
	for _, id := range s.predecessors() {
		if !earlier[id] {
			return fmt.Errorf("it reads from or follows stage %d, which does not come before it", id)
		}
	}
	if !slices.Equal(s.After, s.canonicalAfter()) {
		return errors.New("its after list is out of order, or repeats an input")
	}
	return checkArgs(stageParams, s.settings(), "")
}

// canonicalAfter drops the orderings that the stage's inputs already give.
func (s *Stage) canonicalAfter() []uint32 {
	read := map[uint32]bool{}
	for _, e := range s.Edges() {
		read[e.Link.Stage] = true
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(s.After))), func(id uint32) bool { return read[id] })
}

func (p *Plan) index() map[uint32]*Stage {
	stages := map[uint32]*Stage{}
	for i := range p.Stages {
		stages[p.Stages[i].ID] = &p.Stages[i]
	}
	return stages
}

// ownerProblems passes over stages with no owner, which have been reported.
func (p *Plan) ownerProblems() (found []problem) {
	if len(p.Owners) > MaxOwners {
		return []problem{{site{path: "recipe.owners"}, fmt.Sprintf("recipe: there are more than %d owners, which is the limit", MaxOwners)}}
	}
	rank := map[string]int{}
	for i, owner := range p.Owners {
		if rank[owner] != 0 || owner == "" {
			found = append(found, problem{site{path: "recipe.owners"}, fmt.Sprintf("recipe: owner %.80q is empty or listed twice; give each owner one name and one place", owner)})
			continue
		}
		rank[owner] = i + 1
	}
	stages, ranks := p.index(), map[uint32]int{}
	for i := range p.Stages {
		ranks[p.Stages[i].ID] = rank[p.Stages[i].Owner]
	}
	for i := range p.Stages {
		s := &p.Stages[i]
		if ranks[s.ID] == 0 {
			if s.Owner != "" {
				found = append(found, problem{site{s.ID, "owner"}, fmt.Sprintf("%v has the owner %.80q, which is not in recipe.owners%s", s, s.Owner, remedy(len(found), s.Owner, p.Owners))})
			}
			continue
		}
		forward := func(path, verb string, other *Stage) {
			if len(found) <= MaxDiagnostics && ranks[other.ID] > ranks[s.ID] {
				found = append(found, problem{site{s.ID, path}, fmt.Sprintf(
					"%v (owner %.80q) %s %q, whose owner %.80q comes later; move one of them, or reorder recipe.owners",
					s, s.Owner, verb, other.Name(), other.Owner)})
			}
		}
		for _, e := range s.Edges() {
			forward(e.Param, "reads", stages[e.Link.Stage])
		}
		for _, id := range s.After {
			forward("after", "follows", stages[id])
		}
	}
	return found
}
