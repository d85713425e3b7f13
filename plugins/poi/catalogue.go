package poi

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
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

func (s *layoutStage) newCatalogue(random fixed.Stream) (*catalogue, error) {
	if len(s.Cells) > maxCells {
		return nil, fmt.Errorf("it has %d cell blocks; give it at most %d", len(s.Cells), maxCells)
	}
	byName, ecologies := map[string]*cell{}, slices.Clone(s.Ecologies)
	for i := range s.Cells {
		c := &s.Cells[i]
		_, half, _ := c.side(c.Footprint[0], c.Footprint[1])
		switch {
		case c.Name == "" || byName[c.Name] != nil:
			return nil, fmt.Errorf("cell %d is named %.80q; give each cell a name of its own", c.ID, c.Name)
		case max(len(c.Name), len(c.Asset), len(c.Ecology)) > maxNameBytes:
			return nil, fmt.Errorf("cell %d has a name, asset or ecology of more than %d bytes; shorten it", c.ID, maxNameBytes)
		case abs(c.Offset) > half:
			return nil, fmt.Errorf("cell %q has its entrance off the end of its %s side; keep entrance_offset within ±%v", c.Name, c.Entrance, half)
		}
		if byName[c.Name] = c; len(s.Ecologies) == 0 && c.Ecology != "" {
			ecologies = append(ecologies, c.Ecology)
		}
	}
	k := &catalogue{pinned: map[int64]*cell{}}
	slices.Sort(ecologies)
	if ecologies = slices.Compact(ecologies); len(ecologies) > 0 {
		k.ecology = ecologies[fixed.Between(random.At(0, 0, 0, drawEcology)[0], 0, int64(len(ecologies)-1))]
	}
	for _, p := range s.Pins {
		c := byName[p.Cell]
		switch {
		case int64(p.ID) > int64(s.POICount):
			return nil, fmt.Errorf("pin %d names no POI, as there are %d; lower its id, or raise pois", p.ID, s.POICount)
		case c == nil || !c.isPOI():
			return nil, fmt.Errorf("pin %d names %.80q, which is not a cell of role poi or stronghold; add the cell, or correct the name", p.ID, p.Cell)
		}
		if k.pinned[int64(p.ID)] = c; c.Limit > 0 && c.uses == c.Limit {
			return nil, fmt.Errorf("cell %q is pinned more often than its limit of %d; raise it, or remove a pin", c.Name, c.Limit)
		}
		c.uses++
	}
	k.shuffle(s.Cells, random)
	return k, k.check([]need{{layout.RoleSpawn, s.SpawnCount}, {layout.RoleExtraction, s.ExtractionCount}, {layout.RolePOI, s.POICount - len(s.Pins)}})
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
