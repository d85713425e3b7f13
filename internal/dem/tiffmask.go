package dem

import "fmt"

const (
	tagSubfile, subfileMask = 254, 4
	// maxImages bounds the search for a mask, since directories can point in a ring.
	maxImages = 64
)

// alphaBand returns the index of the last band if that is alpha, and otherwise 0.
func (m *tiffImage) alphaBand() int {
	const associated, unassociated = 1, 2
	if extra := m.tags[tagExtra]; extra.count() > 0 {
		if kind := m.word(extra, extra.count()-1); kind == associated || kind == unassociated {
			return int(m.value(tagBands, 1)) - 1
		}
	}
	return 0
}

// cover returns the image that is 0 where m has no data, or nil: a mask kept in the file, or else
// an alpha band. With a channel chosen, as of a splat map, alpha is just another layer.
func (r *reader) cover(m *tiffImage, data []byte) (*tiffImage, error) {
	for d, n := m.directory, 0; d.next != 0 && n < maxImages; n++ {
		var err error
		if d, err = d.following(data); err != nil {
			r.env.Warnf("the TIFF is cut short or damaged after its first image, so any mask of its voids is lost")
			break
		}
		if d.value(tagSubfile, 0) != subfileMask || d.value(tagWidth, 0) != int64(m.cols) || d.value(tagHeight, 0) != int64(m.rows) {
			continue
		}
		mask := &tiffImage{directory: d, codec: tiffCodecs[d.value(tagCompression, 1)], cols: m.cols, rows: m.rows}
		if mask.unpack == nil || d.value(tagBits, 1) != 1 || d.value(tagBands, 1) != 1 {
			return nil, fmt.Errorf("the TIFF's mask is not one bit a sample in a known compression; %s", convert)
		}
		return mask, mask.findBlocks(data)
	}
	alpha := *m
	if alpha.band = m.alphaBand(); alpha.band == 0 || r.Channel != "" {
		return nil, nil
	}
	return &alpha, alpha.findBlocks(data)
}

// markClear makes a void wherever a line of this image is 0, or was left out.
func (m *tiffImage) markClear(heights []int32, line []byte, _, _ int) error {
	order := m.order
	if line != nil {
		line, order = m.unpredict(line)
	}
	for i := range heights {
		var shown bool
		switch size := m.sample.bytes; {
		case line == nil:
		case size == 0: // a mask's bits
			shown = line[i/8]<<(i%8)&0x80 != 0
		default:
			shown = m.sample.load(line[(i*m.interleaved+m.band%m.interleaved)*size:], order) != 0
		}
		if !shown {
			heights[i] = void
		}
	}
	return nil
}
