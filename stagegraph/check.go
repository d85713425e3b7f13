package stagegraph

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/suggest"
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

// linker follows links between stages whose schemas it knows. A nil schema has been reported.
type linker struct {
	plan     *Plan
	stages   map[uint32]*Stage
	schemas  map[uint32]*stage.Schema
	resolved map[stage.Link]stage.Link
}

func newLinker(plan *Plan, schemas map[uint32]*stage.Schema) *linker {
	return &linker{plan, plan.index(), schemas, map[stage.Link]stage.Link{}}
}

// passed returns the input that a switched-off stage passes on in place of an output.
func (l *linker) passed(link stage.Link) (stage.Link, bool) {
	s, schema := l.stages[link.Stage], l.schemas[link.Stage]
	if !s.Disabled || schema == nil || schema.Main() == nil || link.Output != schema.Outputs[0].Name {
		return stage.Link{}, false
	}
	main, ok := s.Args.Get(schema.Main().Name).(stage.Link)
	return main, ok
}

// resolve follows a link through switched-off stages to the one that writes it. It stops
// at a switched-off stage that has nothing to pass on.
func (l *linker) resolve(link stage.Link) stage.Link {
	if _, seen := l.resolved[link]; !seen {
		l.resolved[link] = link // where a cycle ends
		if main, ok := l.passed(link); ok {
			l.resolved[link] = l.resolve(main)
		}
	}
	return l.resolved[link]
}

// problems checks each link's name and kind, and that its value can be had.
func (l *linker) problems() (found []problem) {
	for i := range l.plan.Stages {
		s := &l.plan.Stages[i]
		var params []stage.Param
		if schema := l.schemas[s.ID]; schema != nil {
			params = schema.Params
		}
		walk(params, s.Args, "", func(path string, p *stage.Param, v *stage.Value) {
			if link, ok := (*v).(stage.Link); ok && len(found) <= MaxDiagnostics {
				if err := l.checkInput(s, p, link); err != nil {
					found = append(found, problem{site{s.ID, path}, fmt.Sprintf("%v: %s %v", s, path, err)})
				}
			}
		})
	}
	for _, b := range l.plan.Outputs {
		var want stage.Port
		switch b.Name {
		case HeightOutput:
			want.Kind = field.KindHeight
		case VolumeOutput:
			want = operatorsPort
		}
		err := l.checkPort(b.Link, want)
		if err == nil {
			err = l.checkWritten(b.Link)
		}
		if err != nil {
			found = append(found, problem{site{path: "output." + b.Name}, fmt.Sprintf("output: %s %v", b.Name, err)})
		}
	}
	return found
}

func (l *linker) checkInput(reader *Stage, p *stage.Param, link stage.Link) error {
	if p == nil {
		return l.checkPort(link, stage.Port{})
	}
	if err := l.checkPort(link, p.Port); err != nil || reader.Disabled {
		return err
	}
	source := l.stages[l.resolve(link).Stage]
	if kind := p.Port.Kind; !p.Native && source.Step != reader.Step && (kind == field.KindCount || kind == field.KindDirection) {
		return fmt.Errorf("reads a %v field from %q, which runs at another resolution, and such a field cannot be resampled; give both stages the same resolution", kind, source.Name())
	}
	return l.checkWritten(link)
}

// checkPort checks that the linked output exists and, unless want is zero, has that type.
func (l *linker) checkPort(link stage.Link, want stage.Port) error {
	source, schema := l.stages[link.Stage], l.schemas[link.Stage]
	if schema == nil {
		return nil
	}
	var all, fitting []string
	for _, o := range schema.Outputs {
		all = append(all, o.Name)
		if o.Port == want {
			fitting = append(fitting, o.Name)
		}
	}
	switch o := schema.Output(link.Output); {
	case o == nil:
		return fmt.Errorf("reads %.80q, which is not an output of %v%s", link.Output, source, suggest.Remedy(link.Output, all))
	case want == stage.Port{} || o.Port == want:
		return nil
	case len(fitting) > 0:
		return fmt.Errorf("needs the kind %v, but stage.%s.%s has the kind %v; did you mean stage.%[2]s.%[5]s?", want, source.Name(), o.Name, o.Port, fitting[0])
	default:
		return fmt.Errorf("needs the kind %v, but stage.%s.%s has the kind %v; read from a stage that has a %[1]v output", want, source.Name(), o.Name, o.Port)
	}
}

func (l *linker) checkWritten(link stage.Link) error {
	link = l.resolve(link)
	if _, inCycle := l.passed(link); inCycle {
		return nil // reported as a cycle
	}
	if s := l.stages[link.Stage]; s.Disabled && l.schemas[s.ID] != nil {
		why := "has no main input to pass through in its place"
		if first := l.schemas[s.ID].Outputs[0].Name; link.Output != first {
			why = "can pass an input through only as its " + first
		}
		return fmt.Errorf("needs stage.%s.%s, but that stage is switched off and %s; switch it on, or read from another stage", s.Name(), link.Output, why)
	}
	return nil
}
