package stagegraph

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

// VolumeOutput is the output that holds a world's caves and overhangs.
const VolumeOutput = "density"

var operatorsPort = stage.Port{Kind: field.KindRecords, RecordType: ops.Operator{}.RecordType()}

// warnOfLostVolumes finds stages that run, but whose operators never reach the world's volume.
func (c *compiler) warnOfLostVolumes(needed map[uint32]bool) {
	plan := c.recipe.Plan
	writes := func(link stage.Link) bool {
		schema := c.schemas[link.Stage]
		return schema != nil && schema.Output(link.Output) != nil && schema.Output(link.Output).Port == operatorsPort
	}
	stages, kept := plan.index(), map[uint32]bool{}
	var keep func(link stage.Link)
	keep = func(link stage.Link) {
		if writes(link) && !kept[link.Stage] {
			kept[link.Stage] = true
			for _, e := range stages[link.Stage].Edges() {
				keep(e.Link)
			}
		}
	}
	remedy := "pass them on to a stage that it keeps"
	if i := slices.IndexFunc(plan.Outputs, func(b Binding) bool { return b.Name == VolumeOutput }); i < 0 {
		remedy = "add " + VolumeOutput + " = stage.NAME.density to the output block, naming the last volume stage"
	} else if keep(plan.Outputs[i].Link); len(kept) == 0 {
		return // an error already
	}
	for i := range plan.Stages {
		s := &plan.Stages[i]
		if schema := c.schemas[s.ID]; schema != nil && needed[s.ID] && !kept[s.ID] && !s.Disabled &&
			slices.ContainsFunc(schema.Outputs, func(o stage.Output) bool { return o.Port == operatorsPort }) {
			c.diags = append(c.diags, Diagnostic{Pos: c.places[site{stage: s.ID}], Severity: Warning,
				Message: fmt.Sprintf("the operators of %v do not reach an output named %s, so they change no rock; %s", s, VolumeOutput, remedy)})
		}
	}
}
