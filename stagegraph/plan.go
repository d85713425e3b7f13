// Package stagegraph holds the validated plan of a world: its stages, their types,
// owners and order, and the canonical bytes that are hashed and sent to clients.
//
// Compile turns what a recipe says into a Plan, Decode reads one from bytes, and Bind
// joins a Plan to the schemas of its stages to give the Graph that the engine runs.
package stagegraph

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// Limits on a plan.
const (
	MaxSide      = 16385   // samples along each edge of the domain
	MaxTile      = 4096    // cells along each edge of a tile
	MaxTiles     = 1 << 16 // tiles in the domain
	MaxAddress   = 1 << 30 // samples between the world's origin and any sample
	MaxStep      = 1024    // a stage's spacing, in samples of the domain
	MaxHalo      = 4096    // samples that stencils may reach in all
	MaxStages    = 2000
	MaxOwners    = 256
	MaxOutputs   = 64
	MaxRetries   = 32
	MaxPlanBytes = 16 << 20
)

// HeightOutput is the output that names the ground.
const HeightOutput = "height"

// Recipe is a plan, with the seed and the files that building it takes.
type Recipe struct {
	Name   string // for people; it is in no digest
	Seed   uint64
	Plan   *Plan
	Assets map[stage.AssetID][]byte
}

// Plan is everything that a recipe means, apart from its seed. Treat it as immutable.
type Plan struct {
	Version int
	Owners  []string // first to last
	Retries int      // further seeds to try after a rejection
	Domain  Domain
	Stages  []Stage   // in canonical order: topological, ties broken by id
	Outputs []Binding // sorted by name
}

// Domain is the world's grid, and how it is cut and quantised.
type Domain struct {
	field.Grid
	Tile  int    // cells along each edge of a tile
	Range *Range // nil to use the ground's own
	// Preview, if above 1, marks a plan that Reduced made: its grid is this many times coarser than the recipe's.
	Preview int
}

// Range is a span of heights, in millimetres.
type Range struct{ Min, Max int32 }

func (r Range) String() string {
	return fmt.Sprintf("[%v, %v]", fixed.Length(r.Min), fixed.Length(r.Max))
}

// Stage is one node of the plan.
type Stage struct {
	ID       uint32
	Label    string // for people; it is in no digest, and empty in a decoded plan
	Uses     Uses
	Outside  Identity // set if an outside plugin runs it
	Owner    string
	Disabled bool
	Decides  bool
	Step     int        // its spacing, in samples of the domain: a power of two
	Args     stage.Args // inputs included, defaults left out
	After    []uint32   // ascending; none is also read from
}

// Name is the stage's label, or its id where there is none.
func (s *Stage) Name() string {
	if s.Label == "" {
		return strconv.FormatUint(uint64(s.ID), 10)
	}
	return s.Label
}

// String names the stage in messages.
func (s *Stage) String() string { return fmt.Sprintf("stage %q", s.Name()) }

// Identity is the name and version that an outside plugin declares.
type Identity struct{ Name, Version string }

func (i Identity) String() string {
	if i == (Identity{}) {
		return "the built-in plugin"
	}
	return fmt.Sprintf("the outside plugin %s %s", i.Name, i.Version)
}

// Binding keeps a stage's output in the world, under a name.
type Binding struct {
	Name string
	Link stage.Link
}

// Uses names a version of a stage type.
type Uses struct {
	Plugin, Type string
	Version      int
}

func (u Uses) String() string { return fmt.Sprintf("%s/%s@%d", u.Plugin, u.Type, u.Version) }

var usesPattern = regexp.MustCompile(`^([a-z][a-z0-9_]*)/([a-z][a-z0-9_]*)@([1-9][0-9]{0,8})$`)

func parseUses(text string) (Uses, bool) {
	m := usesPattern.FindStringSubmatch(text)
	if m == nil {
		return Uses{}, false
	}
	version, err := strconv.Atoi(m[3])
	return Uses{m[1], m[2], version}, err == nil
}

// Stage returns the stage with that id, or nil.
func (p *Plan) Stage(id uint32) *Stage {
	for i := range p.Stages {
		if p.Stages[i].ID == id {
			return &p.Stages[i]
		}
	}
	return nil
}

// Edge is one input of a stage.
type Edge struct {
	Param string // such as "height", or "rule[3].mask" in a table
	Link  stage.Link
}

// Edges lists what the stage reads.
func (s *Stage) Edges() []Edge {
	var edges []Edge
	walk(nil, s.Args, "", func(path string, _ *stage.Param, v *stage.Value) {
		if link, ok := (*v).(stage.Link); ok {
			edges = append(edges, Edge{path, link})
		}
	})
	return edges
}

// walk visits every value that is not a table, with its parameter where params has it.
func walk(params []stage.Param, args stage.Args, prefix string, visit func(path string, p *stage.Param, v *stage.Value)) {
	for i, a := range args {
		p := stage.FindParam(params, a.Name)
		table, ok := a.Value.(stage.Table)
		if !ok {
			visit(prefix+a.Name, p, &args[i].Value)
		}
		var fields []stage.Param
		if p != nil {
			fields = p.Fields
		}
		for _, row := range table {
			walk(fields, row.Args, rowPath(prefix+a.Name, row.ID), visit)
		}
	}
}

func rowPath(table string, id uint32) string { return fmt.Sprintf("%s[%d].", table, id) }

// LayoutStages holds the id of each stage that decides gameplay or reads from one that
// does. All others are natural.
func (p *Plan) LayoutStages() map[uint32]bool {
	layout := map[uint32]bool{}
	for i := range p.Stages {
		s := &p.Stages[i]
		layout[s.ID] = s.Decides
		for _, e := range s.Edges() {
			layout[s.ID] = layout[s.ID] || layout[e.Link.Stage]
		}
	}
	return layout
}
