package dem

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// MaxChannels bounds the bands of a TIFF and the channels of an EXR.
const MaxChannels = 64

const (
	tagWidth, tagHeight, tagBits, tagCompression, tagPhotometric    = 256, 257, 258, 259, 262
	tagStripOffsets, tagOrientation, tagBands, tagStripRows         = 273, 274, 277, 278
	tagStripBytes, tagPlanar, tagPredictor, tagExtra, tagSampleKind = 279, 284, 317, 338, 339
	tagTileWidth, tagTileHeight, tagTileOffsets, tagTileBytes       = 322, 323, 324, 325
)

var tiffCodecs = map[int64]codec{
	1: {1, stored}, 5: {maxLZWRatio, unLZW}, 8: {maxDeflateRatio, inflate}, 32946: {maxDeflateRatio, inflate},
	32773: {maxRunRatio, unPackBits}, 50000: {maxZstdRatio, unZstd},
}

var errTIFFCut = errors.New("the TIFF is cut short or damaged: its directory points outside it; download or save it again")

// directory is the tags of one of a TIFF's images. Overviews and masks come after the first.
type directory struct {
	order            binary.ByteOrder
	pointer, counter sampleType
	tags             map[uint16]tag
	next             uint64 // where the next directory starts, or 0
}

type tag struct {
	each int // bytes
	data []byte
}

func (t tag) count() int { return len(t.data) / max(t.each, 1) }

func (d directory) word(t tag, i int) uint64 {
	return sampleType{'u', t.each}.load(t.data[i*t.each:], d.order)
}

// value returns a tag's first number, held to 2³¹ so that two can be multiplied.
func (d directory) value(id uint16, absent int64) int64 {
	if d.tags[id].count() == 0 {
		return absent
	}
	return int64(min(d.word(d.tags[id], 0), 1<<31))
}

func readDirectory(data []byte) (directory, error) {
	d := directory{order: binary.LittleEndian, pointer: sampleType{'u', 4}, counter: sampleType{'u', 2}}
	if len(data) < 16 || string(data[:2]) != "II" && string(data[:2]) != "MM" {
		return d, errors.New("the file is not a whole TIFF; download or save it again")
	}
	if data[0] == 'M' {
		d.order = binary.BigEndian
	}
	if d.order.Uint16(data[2:]) == 43 { // BigTIFF
		d.pointer.bytes, d.counter.bytes = 8, 8
	}
	d.next = d.pointer.load(data[d.pointer.bytes:], d.order)
	return d.following(data)
}

// following reads the directory that this one points to.
func (d directory) following(data []byte) (directory, error) {
	start, pointer, counter, entryBytes := d.next, d.pointer, d.counter, 4+2*d.pointer.bytes
	d.tags, d.next = map[uint16]tag{}, 0
	head, ok := section(data, start, uint64(counter.bytes))
	if !ok {
		return d, errTIFFCut
	}
	entries, ok := section(data, start+uint64(counter.bytes), min(counter.load(head, d.order), 1<<32)*uint64(entryBytes))
	if next, whole := section(data, start+uint64(counter.bytes+len(entries)), uint64(pointer.bytes)); whole {
		d.next = pointer.load(next, d.order)
	}
	for ; ok && len(entries) > 0; entries = entries[entryBytes:] {
		sizes := [...]int{1: 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 16: 8, 8, 8}
		kind := int(d.order.Uint16(entries[2:]))
		if kind >= len(sizes) {
			continue
		}
		t, inline := tag{each: sizes[kind]}, entries[4+pointer.bytes:]
		if length := min(pointer.load(entries[4:], d.order), 1<<32) * uint64(t.each); length <= uint64(pointer.bytes) {
			t.data = inline[:length]
		} else {
			t.data, ok = section(data, pointer.load(inline, d.order), length)
		}
		d.tags[d.order.Uint16(entries)] = t
	}
	if !ok {
		return d, errTIFFCut
	}
	return d, nil
}

// tiffImage is how one band is laid out in blocks, which are strips or tiles.
type tiffImage struct {
	directory
	codec
	sample               sampleType
	predictor            int64
	cols, rows           int
	blockCols, blockRows int
	across               int
	band                 int
	rowBytes             int      // of a block
	interleaved          int      // samples for each pixel of a block
	blocks               [][]byte // an empty one was left out, and is void
}

func (r *reader) tiffImage(d directory, data []byte) (*tiffImage, error) {
	cols, rows, bands := d.value(tagWidth, 0), d.value(tagHeight, 0), d.value(tagBands, 1)
	if err := checkSize(cols, rows); err != nil {
		return nil, err
	}
	bits, kind := d.value(tagBits, 1), d.value(tagSampleKind, 1)
	m := &tiffImage{
		directory: d, codec: tiffCodecs[d.value(tagCompression, 1)], predictor: d.value(tagPredictor, 1),
		sample: sampleType{"uuifu"[min(kind, 4)], int(bits / 8)}, cols: int(cols), rows: int(rows),
	}
	if m.ratio <= maxRunRatio {
		m.predictor = 1 // the tag means nothing to these codecs
	}
	band, _ := strconv.ParseInt(r.Channel, 10, 32)
	switch {
	case m.unpack == nil:
		return nil, fmt.Errorf("the TIFF has compression %d, not LZW, deflate, zstd or PackBits; %s", d.value(tagCompression, 1), convert)
	case bits%8 != 0 || !m.sample.valid() || kind > 4 || m.predictor > 3 || bands < 1 || bands > MaxChannels:
		return nil, fmt.Errorf("the TIFF has %d bands of %d bits, in sample format %d with predictor %d; %s -b 1 -ot Float32", bands, bits, kind, m.predictor, convert)
	case d.value(tagPhotometric, 1) == 3 && !r.Mask:
		return nil, errors.New("the TIFF is a picture with a palette, not heights; get the elevation file that it was drawn from")
	case d.value(tagOrientation, 1) > 4:
		return nil, fmt.Errorf("the TIFF is stored on its side; %s, and set rotate", convert)
	case r.Channel == "" && bands-int64(d.tags[tagExtra].count()) > 1:
		return nil, fmt.Errorf(`the TIFF has %d bands of colour; set channel = "1" if it is grey, or save Terrain-RGB and Terrarium as PNG`, bands)
	case r.Channel != "" && (band < 1 || band > bands):
		return nil, fmt.Errorf(`the TIFF has no band %.40q; set channel to a number from "1" to "%d"`, r.Channel, bands)
	case r.Channel == "" && bands > 1 && (bands > 2 || m.alphaBand() == 0):
		r.env.Warnf("the TIFF has %d bands, and the first is read; set channel to choose", bands)
	}
	m.band = int(max(band-1, 0))
	return m, m.findBlocks(data)
}

// findBlocks finds the blocks of the image's band, and checks that the file can hold them.
func (m *tiffImage) findBlocks(data []byte) error {
	d, cols, rows, plane := m.directory, int64(m.cols), int64(m.rows), int64(0)
	m.interleaved, m.blocks = int(d.value(tagBands, 1)), nil
	if d.value(tagPlanar, 1) == 2 {
		plane, m.interleaved = int64(m.band), 1
	}
	blockCols, blockRows, offsets, lengths := cols, min(d.value(tagStripRows, rows), rows), d.tags[tagStripOffsets], d.tags[tagStripBytes]
	if d.value(tagTileWidth, 0) != 0 {
		blockCols, blockRows, offsets, lengths = d.value(tagTileWidth, 0), d.value(tagTileHeight, 0), d.tags[tagTileOffsets], d.tags[tagTileBytes]
	}
	rowBytes := fixed.CeilDiv(blockCols*int64(m.interleaved)*d.value(tagBits, 1), 8)
	if blockRows < 1 || blockRows > MaxBlockBytes/rowBytes {
		return fmt.Errorf("the TIFF claims blocks of %d × %d samples, and one must take 1 to %d bytes; %s -co TILED=YES", blockCols, blockRows, MaxBlockBytes, convert)
	}
	across := fixed.CeilDiv(cols, blockCols)
	count := across * fixed.CeilDiv(rows, blockRows)
	if (plane+1)*count > int64(min(offsets.count(), lengths.count())) || cols*rows > maxZstdRatio*int64(len(data)) {
		return cannotHold(cols, rows, len(data))
	}
	m.blockCols, m.blockRows, m.across, m.rowBytes = int(blockCols), int(blockRows), int(across), int(rowBytes)
	// Blocks may share bytes, so their sum is held to the file's length too.
	budget := m.ratio * int64(len(data))
	for i := range int(count) {
		packed, ok := section(data, d.word(offsets, int(plane*count)+i), d.word(lengths, int(plane*count)+i))
		needs := rowBytes * min(blockRows, rows-int64(i)/across*blockRows)
		if len(packed) > 0 {
			budget -= needs
		}
		if !ok || budget < 0 || len(packed) > 0 && needs > m.ratio*int64(len(packed)) {
			return cannotHold(cols, rows, len(data))
		}
		m.blocks = append(m.blocks, packed)
	}
	if rowBytes*blockRows > maxZstdRatio*int64(len(data)) {
		return cannotHold(blockCols, blockRows, len(data))
	}
	return nil
}

// tiff reads one band of a TIFF or BigTIFF.
func (r *reader) tiff(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	d, err := readDirectory(data)
	if err != nil {
		return none, err
	}
	m, err := r.tiffImage(d, data)
	if err != nil {
		return none, err
	}
	geo, err := r.georeference(m)
	if err != nil {
		return none, err
	}
	s, err := r.scaleOf(m.sample, geo.stated)
	if err != nil {
		return none, err
	}
	cover, err := r.cover(m, data)
	if err != nil {
		return none, err
	}
	out := newRaster(m.cols, m.rows)
	if cover != nil {
		if err := cover.eachLine(ctx, r.env, out, cover.markClear); err != nil {
			return none, err
		}
	}
	err = m.eachLine(ctx, r.env, out, func(heights []int32, line []byte, row, col int) error {
		if line == nil {
			return m.markClear(heights, nil, row, col)
		}
		line, order := m.unpredict(line)
		return s.row(heights, line[m.band%m.interleaved*m.sample.bytes:], m.interleaved*m.sample.bytes, order, row, col)
	})
	mirror(out, geo.eastFirst, geo.southFirst)
	r.noteFractions(s, out.Values)
	return out, err
}

// eachLine visits every row of every block, with its part of out. The lines of a block that was left out are nil.
func (m *tiffImage) eachLine(ctx context.Context, env *stage.Env, out field.Raster[int32], visit func(heights []int32, line []byte, row, col int) error) error {
	buffers := make([][]byte, max(env.Workers, 1))
	return env.Parallel(ctx, len(m.blocks), func(worker, i int) error {
		left, top := i%m.across*m.blockCols, i/m.across*m.blockRows
		cols, rows := min(m.blockCols, m.cols-left), min(m.blockRows, m.rows-top)
		var block, line []byte
		if len(m.blocks[i]) > 0 {
			if buffers[worker] == nil {
				buffers[worker] = make([]byte, m.blockRows*m.rowBytes)
			}
			block = buffers[worker][:rows*m.rowBytes]
			if err := m.unpack(block, m.blocks[i]); err != nil {
				return fmt.Errorf("the TIFF is damaged at row %d, column %d: %w; download or save it again", top, left, err)
			}
		}
		for row := top; row < top+rows; row++ {
			if block != nil {
				line, block = block[:m.rowBytes], block[m.rowBytes:]
			}
			if err := visit(out.Row(row)[left:left+cols], line, row, left); err != nil {
				return err
			}
		}
		return nil
	})
}

// unpredict sums the differences in a row, and returns its samples and their byte order.
func (m *tiffImage) unpredict(line []byte) ([]byte, binary.ByteOrder) {
	size := m.sample.bytes
	switch m.predictor {
	case 2: // between whole samples
		var sum uint64
		var word [8]byte
		for i := m.band % m.interleaved * size; i < len(line); i += m.interleaved * size {
			sum += m.sample.load(line[i:], m.order)
			binary.LittleEndian.PutUint64(word[:], sum)
			copy(line[i:], word[:size])
		}
		return line, binary.LittleEndian
	case 3: // between bytes, with every sample's highest byte first
		for i := m.interleaved; i < len(line); i++ {
			line[i] += line[i-m.interleaved]
		}
		samples, n := make([]byte, len(line)), len(line)/size
		for b := range size {
			for i, v := range line[b*n:][:n] {
				samples[i*size+b] = v
			}
		}
		return samples, binary.BigEndian
	}
	return line, m.order
}
