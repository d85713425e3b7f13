package poi

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

// Limits on a catalogue.
const (
	maxCells     = 1024
	maxNameBytes = 1024
)

// cell is an entry of the catalogue: something of the game's that stands on a platform.
type cell struct {
	ID        uint32
	Name      string          `param:"name" doc:"Names it in pins and in the layout."`
	Asset     string          `param:"asset" default:"" doc:"The name by which a game knows it. It is passed on as written."`
	Role      string          `param:"role" default:"poi" choices:"poi stronghold spawn extraction" doc:"What it may stand for. A stronghold is a POI that is preferred for the middle of a ring."`
	Type      string          `param:"type" default:"any" choices:"any tower bunker airfield" doc:"The place that it wants: level ground, high ground with sight lines, a pass, or a long flat."`
	Ecology   string          `param:"ecology" default:"" doc:"It is drawn only when the seed picks this ecology. Left out, it is a wildcard."`
	Footprint [2]fixed.Length `param:"footprint" default:"[16, 16]" min:"1" max:"1000" doc:"Length, in the direction that it faces, and width."`
	Entrance  string          `param:"entrance" default:"front" choices:"front right back left" doc:"The side on which its road arrives."`
	Offset    fixed.Length    `param:"entrance_offset" default:"0" min:"-500" max:"500" doc:"How far clockwise from the middle of that side."`
	Relief    fixed.Length    `param:"relief" default:"5" min:"0" max:"200" doc:"The most relief of natural ground that its platform levels."`
	Scale     fixed.Ratio     `param:"scale" default:"1" min:"0.001" max:"1000" doc:"The scale of its transform. The footprint is that of the scaled asset."`
	Limit     int             `param:"limit" default:"0" min:"0" max:"256" doc:"The most of it in one layout, pins included, or 0 for any number."`

	uses int
}

type pin struct {
	ID   uint32
	Cell string `param:"cell" doc:"The name of the cell that the POI with this id must be, whatever its ecology."`
}

// catalogue deals cells.
type catalogue struct {
	ecology string
	cells   []*cell // those that may be drawn, in the seed's order
	pinned  map[int64]*cell
}

func (c *cell) isPOI() bool { return c.Role == layout.RolePOI || c.Role == layout.RoleStronghold }

func (c *cell) serves(role string) bool { return c.Role == role || role == layout.RolePOI && c.isPOI() }

// side returns how far the entrance's side is from the middle, half of that side's length, and its direction from the yaw.
func (c *cell) side(length, width fixed.Length) (out, half fixed.Length, turn fixed.Angle) {
	quarter := slices.Index([]string{"front", "right", "back", "left"}, c.Entrance)
	if quarter%2 == 1 {
		length, width = width, length
	}
	return length / 2, width / 2, fixed.Angle(quarter) * 90 * fixed.Degree
}

// ecologies lists those that the seed picks from, or one empty name.
func (s *layoutStage) ecologies() []string {
	names := slices.Clone(s.Ecologies)
	for _, c := range s.Cells {
		if len(s.Ecologies) == 0 && c.Ecology != "" {
			names = append(names, c.Ecology)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return []string{""}
	}
	return slices.Compact(names)
}

// checkCatalogue tries every ecology, so that a mistake does not show on some seeds only.
func (s *layoutStage) checkCatalogue() error {
	if max(len(s.Cells), len(s.Ecologies)) > maxCells {
		return fmt.Errorf("it has more than %d cell blocks or ecologies, which is the limit", maxCells)
	}
	byName, pins := map[string]*cell{}, map[string]int{}
	for i := range s.Cells {
		c := &s.Cells[i]
		_, half, _ := c.side(c.Footprint[0], c.Footprint[1])
		switch {
		case c.Name == "" || byName[c.Name] != nil:
			return fmt.Errorf("cell %d is named %.80q; give each cell a name of its own", c.ID, c.Name)
		case max(len(c.Name), len(c.Asset), len(c.Ecology)) > maxNameBytes:
			return fmt.Errorf("cell %d has a name, asset or ecology of more than %d bytes; shorten it", c.ID, maxNameBytes)
		case abs(c.Offset) > half:
			return fmt.Errorf("cell %q has its entrance off the end of its %s side; keep entrance_offset within ±%v", c.Name, c.Entrance, half)
		}
		byName[c.Name] = c
	}
	for _, p := range s.Pins {
		pins[p.Cell]++
		switch c := byName[p.Cell]; {
		case int64(p.ID) > int64(s.POICount):
			return fmt.Errorf("pin %d names no POI, as there are %d; lower its id, or raise pois", p.ID, s.POICount)
		case c == nil || !c.isPOI():
			return fmt.Errorf("pin %d names %.80q, which is not a cell of role poi or stronghold; add the cell, or correct the name", p.ID, p.Cell)
		case c.Limit > 0 && pins[p.Cell] > c.Limit:
			return fmt.Errorf("cell %q is pinned more often than its limit of %d; raise it, or remove a pin", c.Name, c.Limit)
		}
	}
	for _, ecology := range s.ecologies() {
		k := s.catalogueOf(ecology, fixed.Stream{})
		if err := k.check([]need{{layout.RoleSpawn, s.SpawnCount}, {layout.RoleExtraction, s.ExtractionCount}, {layout.RolePOI, s.POICount - len(s.Pins)}}); err != nil {
			return err
		}
	}
	return nil
}

func (s *layoutStage) newCatalogue(random fixed.Stream) *catalogue {
	names := s.ecologies()
	return s.catalogueOf(names[fixed.Between(random.At(0, 0, 0, drawEcology)[0], 0, int64(len(names)-1))], random)
}

func (s *layoutStage) catalogueOf(ecology string, random fixed.Stream) *catalogue {
	k, cells := &catalogue{ecology: ecology, pinned: map[int64]*cell{}}, slices.Clone(s.Cells)
	for _, p := range s.Pins {
		c := &cells[slices.IndexFunc(cells, func(c cell) bool { return c.Name == p.Cell })]
		k.pinned[int64(p.ID)] = c
		c.uses++
	}
	k.shuffle(cells, random)
	return k
}

// warnOfIdleCells names those that no seed can draw, which is most often a misspelling.
func (s *layoutStage) warnOfIdleCells(env *stage.Env) {
	names := s.ecologies()
	for _, c := range s.Cells {
		if c.Ecology != "" && !slices.Contains(names, c.Ecology) && !slices.ContainsFunc(s.Pins, func(p pin) bool { return p.Cell == c.Name }) {
			env.Warnf("cell %q is never used, since its ecology %q is not among ecologies; add it there, or correct it", c.Name, c.Ecology)
		}
	}
}

// shuffle lists the cells of the ecology and the wildcards. A role that has no cell at all gets a plain one.
func (k *catalogue) shuffle(cells []cell, random fixed.Stream) {
	for i := range cells {
		if c := &cells[i]; c.Ecology == "" || c.Ecology == k.ecology {
			k.cells = append(k.cells, c)
		}
	}
	luck := func(c *cell) uint32 { return random.At(int32(c.ID), 0, 0, drawCells)[0] }
	slices.SortStableFunc(k.cells, func(a, b *cell) int { return cmp.Or(cmp.Compare(b.Ecology, a.Ecology), cmp.Compare(luck(a), luck(b))) })
	for _, role := range []string{layout.RoleSpawn, layout.RoleExtraction, layout.RolePOI} {
		if !slices.ContainsFunc(cells, func(c cell) bool { return c.serves(role) }) {
			k.cells = append(k.cells, &cell{Name: role, Role: role, Type: "any", Entrance: "front",
				Footprint: [2]fixed.Length{16 * fixed.Metre, 16 * fixed.Metre}, Relief: 5 * fixed.Metre, Scale: fixed.One})
		}
	}
}

type need struct {
	role  string
	count int
}

func (k *catalogue) check(needs []need) error {
	for _, n := range needs {
		left := n.count
		for _, c := range k.draw(n.role, "") {
			left -= cmp.Or(c.Limit, c.uses+n.count) - c.uses
		}
		if left > 0 {
			return fmt.Errorf("in the ecology %q, the catalogue is %d short of cells of role %s; add a wildcard cell, or raise a limit", k.ecology, left, n.role)
		}
	}
	return nil
}

// draw lists the cells that may fill a role, in the order to try them: those of the preferred
// role, then the least used, then the ecology's own before wildcards.
func (k *catalogue) draw(role, preferred string) []*cell {
	cells := slices.DeleteFunc(slices.Clone(k.cells), func(c *cell) bool { return !c.serves(role) || c.Limit > 0 && c.uses >= c.Limit })
	rank := func(c *cell) int {
		if c.Role == preferred {
			return c.uses - 1<<20
		}
		return c.uses
	}
	slices.SortStableFunc(cells, func(a, b *cell) int { return cmp.Compare(rank(a), rank(b)) })
	return cells
}
