package stagegraph

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stage"
)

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
