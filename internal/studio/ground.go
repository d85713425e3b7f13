package studio

import (
	"encoding/binary"
	"image"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stagegraph"
)

// defaultPixels bounds the side of a picture whose size is not given.
const defaultPixels = 2049

// patchOf reads which samples a query names.
func patchOf(r *http.Request, g field.Grid) (Patch, error) {
	step, err := whole(r, "step", 1, 1, stagegraph.MaxSide)
	axis := func(startName, countName string, samples int) (start, count int) {
		if err == nil {
			start, err = whole(r, startName, 0, -stagegraph.MaxSide, stagegraph.MaxSide)
		}
		if err == nil {
			count, err = whole(r, countName, max(samples-1-start+step-1, 0)/step+1, 1, stagegraph.MaxSide)
		}
		return start, count
	}
	x, cols := axis("x", "cols", g.Cols)
	z, rows := axis("z", "rows", g.Rows)
	return Patch{x, z, step, cols, rows}, err
}

// sample holds the patch's (i, j) within the grid.
func (p Patch) sample(g field.Grid, i, j int) field.Sample {
	return field.Sample{Col: min(max(p.X+i*p.Step, 0), g.Cols-1), Row: min(max(p.Z+j*p.Step, 0), g.Rows-1)}
}

// writeWindow answers with the values of the samples that the query names.
func writeWindow(w http.ResponseWriter, r *http.Request, g field.Grid, span stagegraph.Range, value func(col, row int) uint16) error {
	p, err := patchOf(r, g)
	if err != nil {
		return err
	}
	h, cols, rows := w.Header(), p.Cols, p.Rows
	h.Set("Content-Type", "application/octet-stream")
	h.Set("Content-Length", strconv.FormatInt(2*int64(cols)*int64(rows), 10))
	h.Set("X-Cols", strconv.Itoa(cols))
	h.Set("X-Rows", strconv.Itoa(rows))
	h.Set("X-Z-Min-Mm", strconv.Itoa(int(span.Min)))
	h.Set("X-Z-Max-Mm", strconv.Itoa(int(span.Max)))
	const chunk = 64 << 10
	var data []byte
	for j := range rows {
		for i := range cols {
			at := p.sample(g, i, j)
			data = binary.LittleEndian.AppendUint16(data, value(at.Col, at.Row))
		}
		if len(data) >= chunk || j == rows-1 {
			if !send(w, data) {
				break
			}
			data = data[:0]
		}
	}
	return nil
}

func getHeights(w http.ResponseWriter, r *http.Request, v *view) error {
	return writeWindow(w, r, v.Codes.Grid, v.Range, func(col, row int) uint16 { return v.Codes.Values[row*v.Codes.Cols+col] })
}

func getWater(w http.ResponseWriter, r *http.Request, v *view) error {
	depth := func(int, int) int64 { return 0 }
	if water, wet := v.water(); wet && water.Grid == v.Codes.Grid {
		depth = func(col, row int) int64 { return int64(water.Values[row*water.Cols+col]) }
	} else if wet {
		// Coarser water keeps its level, and its shore follows the ground.
		snapshot, err := v.snapshot()
		if err != nil {
			return err
		}
		depth = func(col, row int) int64 {
			d, _, _ := snapshot.Water(v.Codes.Position(field.Sample{Col: col, Row: row}))
			return int64(d)
		}
	}
	return writeWindow(w, r, v.Codes.Grid, v.Range, func(col, row int) uint16 {
		return uint16(min(max(depth(col, row)+9, 0)/10, math.MaxUint16)) // rounded up, so that wet stays wet
	})
}

var shapes = []string{"rock", "bush", "tree", "conifer"}

func appendInstances(data []byte, instances []records.Instance) []byte {
	for _, t := range instances {
		for _, mm := range [4]float64{float64(t.X), float64(t.Y), float64(t.Z), float64(t.Size)} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(mm/1000)))
		}
		data = append(data, byte(t.Colour>>16), byte(t.Colour>>8), byte(t.Colour), byte(max(slices.Index(shapes, t.Shape), 0)))
	}
	return data
}

func getScatter(w http.ResponseWriter, _ *http.Request, v *view) error {
	return writeBytes(w, "application/octet-stream", v.scatter)
}

func (s *studio) getColour(w http.ResponseWriter, r *http.Request, v *view) error {
	return s.writePicture(w, r, v, func(size int) (*image.RGBA, error) {
		return preview.DrapeGround(r.Context(), v.World, size, v.job.options.Workers)
	})
}

// writePicture draws one picture at a time, since each may take tens of megabytes.
func (s *studio) writePicture(w http.ResponseWriter, r *http.Request, v *view, draw func(size int) (*image.RGBA, error)) error {
	size, err := whole(r, "size", defaultPixels, preview.MinSize, preview.MaxSize)
	if err != nil {
		return err
	}
	data, err := func() ([]byte, error) {
		if err := take(r.Context(), s.drawing); err != nil {
			return nil, err
		}
		defer func() { <-s.drawing }()
		// Two pixels a cell are enough to keep a coarse world's edges smooth.
		picture, err := draw(min(size, max(2*max(v.Codes.Cols, v.Codes.Rows)-1, preview.MinSize)))
		if err != nil {
			return nil, err
		}
		return encodePNG(r.Context(), picture, v.job.options.Workers)
	}()
	if err != nil {
		return err
	}
	return writeBytes(w, "image/png", data)
}
