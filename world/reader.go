package world

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stage"
)

// ErrDamaged marks every error that means a world's files are not what was saved.
var ErrDamaged = errors.New("damaged")

// Damage is one page that cannot be trusted.
type Damage struct {
	Output string `json:"output"` // "height" for a tile
	X      int    `json:"x"`
	Z      int    `json:"z"`
	Cause  string `json:"cause"`
}

func (d Damage) String() string {
	return fmt.Sprintf("page (%d, %d) of %q: %s", d.X, d.Z, d.Output, d.Cause)
}

// Reader reads the pages of a saved world on demand, checking each. It is safe for concurrent use.
type Reader struct {
	Manifest
	dir   string
	pack  *os.File
	pages *io.SectionReader // pack, at the size that it had when opened
	index [][]storedPage
}

// Open reads and checks a world's manifest. It reads no page.
func Open(dir string) (*Reader, error) {
	// A build into the same folder can remove the pages between the two reads. They are
	// missing only if the manifest has stayed the same meanwhile.
	const maxTries = 100
	manifest := filepath.Join(dir, manifestName)
	for try := 1; ; try++ {
		before, errBefore := os.Stat(manifest)
		r, pack, err := openManifest(dir)
		if err != nil {
			return nil, err
		}
		if err = r.openPack(pack); err == nil {
			return r, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		after, errAfter := os.Stat(manifest)
		if try == maxTries || errBefore == nil && errAfter == nil && os.SameFile(before, after) && before.ModTime().Equal(after.ModTime()) {
			return nil, damaged(dir, fmt.Errorf("its pages, %s, are missing", filepath.Base(pack)))
		}
	}
}

func (r *Reader) openPack(path string) error {
	// This comes first because opening a pipe would block.
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return damaged(r.dir, fmt.Errorf("%s is not a regular file", path))
	}
	r.pack, err = os.Open(path)
	r.pages = io.NewSectionReader(r.pack, 0, info.Size())
	return err
}

func damaged(dir string, cause error) error {
	return fmt.Errorf("the world in %s is %w: %w; build it again with --no-cache", dir, ErrDamaged, cause)
}

func openManifest(dir string) (r *Reader, pack string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("there is no folder %s; name the folder that pcgd build wrote", dir)
	}
	data, err := files.Read(filepath.Join(dir, manifestName), MaxManifestBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf("%s is not a world: it has no %s; name the folder that pcgd build wrote", dir, manifestName)
	} else if err != nil {
		return nil, "", err
	}
	r = &Reader{dir: dir}
	switch r.Manifest, pack, r.index, err = parseManifest(data); {
	case errors.Is(err, errForeign), errors.Is(err, errNewer):
		return nil, "", fmt.Errorf("cannot read %s: %w", dir, err)
	case err != nil:
		return nil, "", damaged(dir, err)
	}
	return r, filepath.Join(dir, pack), nil
}

// Close releases the world's files.
func (r *Reader) Close() error { return r.pack.Close() }

// Holds reports whether path is the world's manifest, its file of pages or its edits.
func (r *Reader) Holds(path string) bool {
	target, err := os.Stat(path)
	return err == nil && slices.ContainsFunc([]string{filepath.Join(r.dir, manifestName), filepath.Join(r.dir, EditsName), r.pack.Name()}, func(own string) bool {
		info, err := os.Stat(own)
		return err == nil && os.SameFile(info, target)
	})
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

var errCutShort = errors.New("the file of pages is cut short")

// pageReader holds the working memory of one goroutine.
type pageReader struct {
	codec       pagecodec.Codec
	stored, raw []byte
}

// read returns a page's checked bytes, which are valid until the next call.
func (p *pageReader) read(pack *io.SectionReader, l layer, entry storedPage, i int) ([]byte, error) {
	if entry.Offset+int64(entry.Size) > pack.Size() {
		return nil, errCutShort
	}
	shape := l.page(i).shape
	p.stored = slices.Grow(p.stored[:0], entry.Size)[:entry.Size]
	if _, err := pack.ReadAt(p.stored, entry.Offset); errors.Is(err, io.EOF) {
		return nil, errCutShort
	} else if err != nil {
		return nil, err
	}
	if crc32.Checksum(p.stored, castagnoli) != entry.CRC {
		return nil, errors.New("its stored bytes do not match their checksum")
	}
	p.raw = slices.Grow(p.raw[:0], aligned(shape.Bytes()))[:shape.Bytes()]
	if err := p.codec.Decode(p.raw, p.stored, shape); err != nil {
		return nil, err
	}
	if digest.Of(p.raw) != entry.Digest {
		return nil, errors.New("its content does not match its digest")
	}
	return p.raw, l.check(p.raw, i)
}

// Tile reads one tile, and no other page.
func (r *Reader) Tile(c TileCoord) (field.Raster[uint16], error) {
	l := r.ground()
	if c.X < 0 || c.X >= l.across || c.Z < 0 || c.Z >= l.down {
		return field.Raster[uint16]{}, fmt.Errorf("there is no tile (%d, %d) among %d × %d", c.X, c.Z, l.across, l.down)
	}
	i := c.Z*l.across + c.X
	raw, err := new(pageReader).read(r.pages, l, r.index[0][i], i)
	if err != nil {
		return field.Raster[uint16]{}, damaged(r.dir, errors.New(Damage{l.name, c.X, c.Z, err.Error()}.String()))
	}
	return field.Raster[uint16]{Grid: l.page(i).Grid, Values: field.Samples[uint16](raw)}, nil
}

// borders are the digests of a page's four edges.
type borders struct{ north, south, west, east digest.Digest }

func bordersOf(raw []byte, s pagecodec.Shape) borders {
	width := s.Cols * s.Size
	var west, east []byte
	for row := range slices.Chunk(raw, width) {
		west, east = append(west, row[:s.Size]...), append(east, row[width-s.Size:]...)
	}
	return borders{digest.Of(raw[:width]), digest.Of(raw[len(raw)-width:]), digest.Of(west), digest.Of(east)}
}

// scan checks every page of layer k and the borders between them. Unless into is nil, it gathers them there.
func (r *Reader) scan(ctx context.Context, k int, into []byte) ([]Damage, error) {
	layers, _ := r.layers()
	l := layers[k]
	causes, edges := make([]error, l.pages()), make([]borders, l.pages())
	readers := make([]pageReader, runtime.GOMAXPROCS(0))
	err := stage.Parallel(ctx, len(readers), l.pages(), func(worker, i int) error {
		raw, err := readers[worker].read(r.pages, l, r.index[k][i], i)
		if causes[i] = err; err != nil {
			return nil //nolint:nilerr // damage is a result, and the other pages are still checked
		}
		if l.kind != field.KindRecords {
			edges[i] = bordersOf(raw, l.page(i).shape)
		}
		if into != nil {
			l.paste(into, raw, i)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var found []Damage
	for i, cause := range causes {
		c := l.coord(i)
		switch {
		case cause != nil:
		case c.X > 0 && causes[i-1] == nil && edges[i-1].east != edges[i].west:
			cause = errors.New("its western border differs from its neighbour's")
		case c.Z > 0 && causes[i-l.across] == nil && edges[i-l.across].south != edges[i].north:
			cause = errors.New("its northern border differs from its neighbour's")
		default:
			continue
		}
		found = append(found, Damage{l.name, c.X, c.Z, cause.Error()})
	}
	if l.kind == field.KindRecords && into != nil && len(found) == 0 {
		if _, err := field.ParseTable(into); err != nil {
			found = append(found, Damage{Output: l.name, Cause: err.Error()})
		}
	}
	return found, nil
}

// Verify reads every page and returns those that are damaged. Stray bytes after the last
// page are returned as an error.
func (r *Reader) Verify(ctx context.Context) ([]Damage, error) {
	var all []Damage
	for k := range r.index {
		var found []Damage
		var err error
		if k > 0 && r.Outputs[k-1].Kind == field.KindRecords {
			_, found, err = r.gather(ctx, k, r.Outputs[k-1].Bytes) // a table parses only whole
		} else {
			found, err = r.scan(ctx, k, nil)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	pages := r.index[len(r.index)-1]
	last := pages[len(pages)-1]
	if info, err := r.pack.Stat(); err == nil && len(all) == 0 && info.Size() != last.Offset+int64(last.Size) {
		return nil, damaged(r.dir, errors.New("stray bytes follow its last page"))
	}
	return all, nil
}

// plausibleRatio is how many bytes are allocated on a manifest's word for each that is stored.
const plausibleRatio = 64

// gather returns layer k whole. One that claims to be far larger than its stored bytes is
// checked page by page first, so that a small forgery cannot take much memory.
func (r *Reader) gather(ctx context.Context, k, bytes int) ([]byte, []Damage, error) {
	first, last := r.index[k][0], r.index[k][len(r.index[k])-1]
	if stored := min(last.Offset+int64(last.Size), r.pages.Size()) - first.Offset; int64(bytes) > plausibleRatio*stored {
		if found, err := r.scan(ctx, k, nil); err != nil || len(found) > 0 {
			return nil, found, err
		}
	}
	data := make([]byte, bytes, aligned(bytes))
	found, err := r.scan(ctx, k, data)
	return data, found, err
}

func (r *Reader) load(ctx context.Context, k, bytes int) ([]byte, error) {
	data, found, err := r.gather(ctx, k, bytes)
	if len(found) > 0 {
		return nil, damaged(r.dir, errors.New(found[0].String()))
	}
	return data, err
}

// Codes reads the whole ground.
func (r *Reader) Codes(ctx context.Context) (field.Raster[uint16], error) {
	data, err := r.load(ctx, 0, r.ground().bytes)
	return field.Raster[uint16]{Grid: r.Plan.Domain.Grid, Values: field.Samples[uint16](data)}, err
}

// Field reads one of Outputs.
func (r *Reader) Field(ctx context.Context, name string) (field.Field, error) {
	i := slices.IndexFunc(r.Outputs, func(o Output) bool { return o.Name == name })
	if i < 0 {
		var known []string
		for _, b := range r.Plan.Outputs {
			known = append(known, b.Name)
		}
		return field.Field{}, fmt.Errorf("the world in %s has no output %q%s", r.dir, name, suggest.Remedy(name, known))
	}
	o := r.Outputs[i]
	data, err := r.load(ctx, i+1, o.Bytes)
	return field.Field{Kind: o.Kind, Grid: o.Grid, Data: data}, err
}

// Load reads the whole world.
func (r *Reader) Load(ctx context.Context) (*World, error) {
	w := &World{Manifest: r.Manifest}
	var err error
	if w.Codes, err = r.Codes(ctx); err != nil {
		return nil, err
	}
	for _, o := range r.Outputs {
		f, err := r.Field(ctx, o.Name)
		if err != nil {
			return nil, err
		}
		w.Fields = append(w.Fields, f)
	}
	return w, nil
}
