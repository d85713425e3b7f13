package world

import (
	"errors"
	"sync"

	"github.com/pcgd/pcgd/field"
)

// pageCache reads each page once, since a coarse one serves many tiles.
type pageCache struct {
	*Reader
	all     []layer
	readers sync.Pool
	mutex   sync.Mutex
	pages   map[[2]int]func() ([]byte, error)
}

func (p *pageCache) page(k, i int) ([]byte, error) {
	p.mutex.Lock()
	read := p.pages[[2]int{k, i}]
	if read == nil {
		read = sync.OnceValues(func() ([]byte, error) { return p.decode(k, i) })
		p.pages[[2]int{k, i}] = read
	}
	p.mutex.Unlock()
	return read()
}

func (p *pageCache) decode(k, i int) ([]byte, error) {
	reader, ok := p.readers.Get().(*pageReader)
	if !ok {
		reader = new(pageReader)
	}
	defer p.readers.Put(reader)
	reader.raw = nil // the cache keeps the last page's
	l := p.all[k]
	raw, err := reader.read(p.Reader.pages, l, p.index[k][i], i)
	if err != nil {
		c := l.coord(i)
		return nil, damaged(p.dir, errors.New(Damage{l.name, c.X, c.Z, err.Error()}.String()))
	}
	return raw, nil
}

// window returns the page that holds a window of layer k, or else pieces the window together.
func (p *pageCache) window(k int, w window) (field.Field, error) {
	l := p.all[k]
	first := TileCoord{w.first.Col / l.tile, w.first.Row / l.tile}
	last := TileCoord{(w.last.Col - 1) / l.tile, (w.last.Row - 1) / l.tile}
	if i := first.Z*l.across + first.X; first == last {
		raw, err := p.page(k, i)
		return field.Field{Grid: l.page(i).Grid, Data: raw}, err
	}
	g := w.of(l.grid)
	data := make([]byte, g.Len()*l.size, aligned(g.Len()*l.size))
	for z := first.Z; z <= last.Z; z++ {
		for x := first.X; x <= last.X; x++ {
			raw, err := p.page(k, z*l.across+x)
			if err != nil {
				return field.Field{}, err
			}
			shape, left, top := l.page(z*l.across+x).shape, x*l.tile, z*l.tile
			from, to := max(left, w.first.Col), min(left+shape.Cols-1, w.last.Col)
			for row := max(top, w.first.Row); row <= min(top+shape.Rows-1, w.last.Row); row++ {
				copy(data[((row-w.first.Row)*g.Cols+from-w.first.Col)*l.size:], raw[((row-top)*shape.Cols+from-left)*l.size:][:(to-from+1)*l.size])
			}
		}
	}
	return field.Field{Grid: g, Data: data}, nil
}
