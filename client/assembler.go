package client

import (
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// assembler puts chunks together into compressed pages. A chunk that is a duplicate, is late, belongs to another
// generation or was not asked for changes nothing, and order does not matter.
type assembler struct {
	generation uint64
	heights    stagegraph.Range
	pages      map[world.PageID]*partial
}

// partial is a page that is on its way.
type partial struct {
	world.Page
	data    []byte
	have    []bool // for each chunk
	missing int

	gained bool  // a chunk, since it was last asked for
	fault  error // the last thing wrong with it
	tries  int
}

func (p *partial) whole() bool { return p.data != nil && p.missing == 0 }

func (p *partial) forget() { p.data, p.have, p.missing = nil, nil, 0 }

func chunksIn(bytes int) int { return (bytes + publish.ChunkBytes - 1) / publish.ChunkBytes }

// add returns the page that a chunk has added to, or nil.
func (a *assembler) add(c *matchv1.FetchPagesResponse) *partial {
	p := a.pages[world.PageID{Output: c.GetPage().GetOutput(), X: int(c.GetPage().GetX()), Z: int(c.GetPage().GetZ())}]
	if c.GetGeneration() != a.generation || p == nil || p.whole() {
		return nil
	}
	size, offset := int64(c.GetBytes()), int64(c.GetOffset())
	switch heights := (stagegraph.Range{Min: c.GetZMinMm(), Max: c.GetZMaxMm()}); {
	case heights != a.heights:
		p.fault = fmt.Errorf("it came with the height range %v, where the match has %v", heights, a.heights)
	case size > int64(p.MaxCompressed):
		p.fault = fmt.Errorf("it claims %d bytes, above the limit of %d", size, p.MaxCompressed)
	case offset >= size || offset%publish.ChunkBytes != 0 || int64(len(c.GetData())) != min(size-offset, publish.ChunkBytes) || p.data != nil && int(size) != len(p.data):
		p.fault = errors.New("its chunks do not fit together")
	default:
		if p.data == nil {
			p.missing = chunksIn(int(size))
			p.data, p.have = make([]byte, size), make([]bool, p.missing)
		}
		if i := offset / publish.ChunkBytes; !p.have[i] {
			copy(p.data[offset:], c.GetData())
			p.have[i], p.missing, p.gained = true, p.missing-1, true
			return p
		}
	}
	return nil
}
