package meshing

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxPageStep is the coarsest step of a page.
const MaxPageStep = 4

// pager holds the working memory for one page.
type pager struct {
	samples
	volume *Volume
	column *column
	out    *Page
	steps  [3][3]int // of its column and those around, by z and then x
	// draws says, by z and then x, whether the volume draws the ground of each post and those around.
	draws [pagePosts + 2][pagePosts + 2]bool

	vertexOf [3 * (pageSide + 1) * (pageSide + 1) * (pageSide + 1)]uint32 // for each edge, one more than its vertex, or 0
	crossed  []edge                                                       // those that have one
	places   []place                                                      // of each vertex
	rim      map[plot]uint32                                              // the vertices on the ground's samples
	segments []segment
	loop     []uint32
}

// BuildPage replaces a page with that at c of o.Volume. It may have no triangles.
func (m *Mesher) BuildPage(into *Page, c volume.Coord, o Options) (err error) {
	if o.Volume == nil {
		return errors.New("a page needs a volume; set Options.Volume")
	}
	if limit := everyHeight / pageSide; min(c.X, c.Y, c.Z) < -limit || max(c.X, c.Y, c.Z) > limit {
		return fmt.Errorf("page (%d, %d, %d) is beyond %v", c.X, c.Y, c.Z, world.MaxPosition)
	}
	if m.pager == nil {
		m.pager = &pager{rim: map[plot]uint32{}}
	}
	p := m.pager
	for i := range 9 {
		if p.steps[i/3][i%3], err = o.stepOf(c.X+int64(i%3-1), c.Z+int64(i/3-1)); err != nil {
			return err
		}
	}
	into.reset(c)
	p.reset(o.Volume.field, c)
	p.volume, p.column, p.out = o.Volume, o.Volume.column(corner(c)), into
	for z := range p.draws {
		for x := range p.draws[z] {
			p.draws[z][x] = p.volume.draws(p.postAt(x-1, z-1))
		}
	}
	for i := range pageBricks * pageBricks * pageBricks {
		p.march(node{i % pageBricks * brickSide, i / (pageBricks * pageBricks) * brickSide, i / pageBricks % pageBricks * brickSide})
	}
	p.sew()
	if p.column.holed {
		p.openHoles()
	}
	p.release()
	return nil
}

// release readies it for another page, and lets go of the field.
func (p *pager) release() {
	for _, e := range p.crossed {
		p.vertexOf[e] = 0
	}
	clear(p.rim)
	p.reset(nil, volume.Coord{})
	p.crossed, p.places, p.volume, p.column, p.out = p.crossed[:0], p.places[:0], nil, nil, nil
}

func (o Options) stepOf(x, z int64) (int, error) {
	if o.Step == nil {
		return 1, nil
	}
	step := o.Step(x, z)
	if step != 1 && step != 2 && step != MaxPageStep {
		return 0, fmt.Errorf("the pages at x %d and z %d have the step %d; give 1, 2 or 4", x, z, step)
	}
	return step, nil
}

// postAt returns the address of a post that is counted from the page's first.
func (p *pager) postAt(x, z int) plot {
	return plot{p.page.X*pagePosts + int64(x), p.page.Z*pagePosts + int64(z)}
}

// owns reports whether the page draws a cell: it has ground, and is not in a band that a tile draws.
func (p *pager) owns(cell node) bool {
	x, z := cell[0]>>2, cell[2]>>2
	post, y := p.column.posts[z][x], p.page.Y*pageSide+int64(cell[1])
	return post.present() && (p.draws[z+1][x+1] || y < int64(post.low) || y >= int64(post.high))
}

// march meshes the cells of the brick that starts at a node.
func (p *pager) march(brick node) {
	if class := p.field.Class(p.brickOf(brick[0], brick[1], brick[2])); class == volume.Solid || class == volume.Air {
		return
	}
	owned := false
	for i := range 8 {
		owned = owned || p.owns(node{brick[0] + i&1*postSide, brick[1] + i>>1&1*postSide, brick[2] + i>>2*postSide})
	}
	if !owned {
		return
	}
	rows, step := p.rows(brick), p.steps[1][1]
	starts := uint16(255 / (1<<step - 1)) // a bit at each cell's x
	bordered := step > 1 && (min(brick[0], brick[2]) == 0 || max(brick[0], brick[2]) == pageSide-brickSide)
	for y := 0; y < brickSide; y += step {
		for z := 0; z < brickSide; z += step {
			a, b, c, d := rows[y][z], rows[y+step][z], rows[y][z+step], rows[y+step][z+step]
			some, all := a|b|c|d, a&b&c&d
			cells := (some | some>>step) &^ (all & (all >> step)) & starts
			if bordered {
				cells = starts // a finer neighbour may see a surface between the corners
			}
			for ; cells != 0; cells &= cells - 1 {
				x := bits.TrailingZeros16(cells)
				cell := node{brick[0] + x, brick[1] + y, brick[2] + z}
				pair := func(row uint16) uint8 { return uint8(row>>x&1 | row>>(x+step)&1<<1) }
				switch {
				case !p.owns(cell):
				case bordered && p.meetsFiner(cell):
					p.transition(cell)
				default:
					p.regular(cell, pair(a)|pair(b)<<2|pair(c)<<4|pair(d)<<6)
				}
			}
		}
	}
}

func (p *pager) regular(cell node, rock uint8) {
	step, first := p.steps[1][1], edgeAt(cell, 0)
	for _, t := range cubes.Table(rock) {
		a, b, c := p.vertex(first+edge(step)*edgeSteps[t[0]]+edge(t[0].Axis())), p.vertex(first+edge(step)*edgeSteps[t[1]]+edge(t[1].Axis())),
			p.vertex(first+edge(step)*edgeSteps[t[2]]+edge(t[2].Axis()))
		p.out.Indices = append(p.out.Indices, a, b, c)
	}
}

// edgeSteps leads from the first edge of a cell of step 1 to the first at the start of each other.
var edgeSteps = func() (steps [24]edge) {
	for e := range steps {
		steps[e] = edgeAt(node{e & 1, e >> 1 & 1, e >> 2 & 1}, 0)
	}
	return steps
}()
