package dem

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

const (
	exrMagic                    = "\x76\x2f\x31\x01"
	exrTiled, exrDeep, exrParts = 1 << 9, 1 << 11, 1 << 12
	exrRLE, exrPIZ              = 1, 4
	resaveEXR                   = "save it as one flat image with ZIP compression, as with oiiotool --compression zip"
)

var (
	exrCompressions = []string{"none", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB", "HTJ2K"}
	errEXRCut       = errors.New("the EXR is cut short or damaged; download or save it again")
)

type exrChannel struct {
	name string
	sampleType
}

// exrImage is the header of a single-part OpenEXR file.
type exrImage struct {
	channels             []exrChannel
	pixelBytes           int
	compression          byte
	tiled                bool
	top                  int64
	cols, rows           int
	blockCols, blockRows int
	across               int
	offsets              []byte // of the blocks at full resolution, which come first
}

func int32At(b []byte, i int) int64 { return int64(int32(binary.LittleEndian.Uint32(b[4*i:]))) }

// exrAttributes returns the header's values by name, and what follows them.
func exrAttributes(rest []byte) (map[string][]byte, []byte, error) {
	attributes := map[string][]byte{}
	for len(rest) > 0 && rest[0] != 0 {
		parts := bytes.SplitN(rest, []byte{0}, 3) // name, type, and the size before the value
		if len(parts) < 3 || len(parts[2]) < 4 {
			return nil, nil, errEXRCut
		}
		value, ok := section(parts[2], 4, uint64(int32At(parts[2], 0)))
		if !ok {
			return nil, nil, errEXRCut
		}
		attributes[string(parts[0])], rest = value, parts[2][4+len(value):]
	}
	return attributes, rest[min(1, len(rest)):], nil
}

func (m *exrImage) readChannels(list []byte) error {
	for len(list) > 1 {
		name, rest, _ := bytes.Cut(list, []byte{0})
		if len(rest) < 16 || uint64(int32At(rest, 0)) > 2 {
			return errEXRCut
		}
		if int32At(rest, 2) != 1 || int32At(rest, 3) != 1 || len(m.channels) == MaxChannels {
			return fmt.Errorf("the EXR has subsampled channels, or more than %d; save only the heights, as grey or RGB", MaxChannels)
		}
		t := [...]sampleType{{'u', 4}, {'f', 2}, {'f', 4}}[int32At(rest, 0)]
		m.channels, m.pixelBytes, list = append(m.channels, exrChannel{string(name), t}), m.pixelBytes+t.bytes, rest[16:]
	}
	if m.channels == nil {
		return errEXRCut
	}
	return nil
}

func readEXRHeader(data []byte) (*exrImage, error) {
	if len(data) < 8 || !bytes.HasPrefix(data, []byte(exrMagic)) {
		return nil, errEXRCut
	}
	if int32At(data, 1)&(exrDeep|exrParts) != 0 {
		return nil, errors.New("the EXR is deep or has several parts; " + resaveEXR)
	}
	attributes, rest, err := exrAttributes(data[8:])
	if err != nil {
		return nil, err
	}
	m, window, tiles := &exrImage{tiled: int32At(data, 1)&exrTiled != 0}, attributes["dataWindow"], attributes["tiles"]
	if len(window) != 16 || len(attributes["compression"]) != 1 || m.tiled && len(tiles) != 9 {
		return nil, errEXRCut
	}
	if m.compression, m.top = attributes["compression"][0], int32At(window, 1); m.compression > exrPIZ {
		return nil, fmt.Errorf("the EXR has %s compression, not one of %s; %s",
			exrCompressions[min(int(m.compression), len(exrCompressions)-1)], strings.Join(exrCompressions[:exrPIZ+1], ", "), resaveEXR)
	}
	if err := m.readChannels(attributes["channels"]); err != nil {
		return nil, err
	}
	cols, rows := int32At(window, 2)-int32At(window, 0)+1, int32At(window, 3)-m.top+1
	if err := checkSize(cols, rows); err != nil {
		return nil, err
	}
	blockCols, blockRows := cols, [...]int64{1, 1, 1, 16, 32}[m.compression]
	if m.tiled {
		blockCols, blockRows = min(int32At(tiles, 0), cols), min(int32At(tiles, 1), rows)
	}
	if min(blockCols, blockRows) < 1 || blockCols*blockRows*int64(m.pixelBytes) > MaxBlockBytes {
		return nil, fmt.Errorf("the EXR claims tiles of %d × %d samples, and one must take 1 to %d bytes; %s", blockCols, blockRows, MaxBlockBytes, resaveEXR)
	}
	across, ratio := fixed.CeilDiv(cols, blockCols), [...]int64{1, maxRunRatio, maxDeflateRatio, maxDeflateRatio, maxPIZRatio}[m.compression]
	var ok bool
	if m.offsets, ok = section(rest, 0, uint64(8*across*fixed.CeilDiv(rows, blockRows))); !ok || cols*rows*int64(m.pixelBytes) > ratio*int64(len(rest)) {
		return nil, cannotHold(cols, rows, len(data))
	}
	m.cols, m.rows, m.blockCols, m.blockRows, m.across = int(cols), int(rows), int(blockCols), int(blockRows), int(across)
	return m, nil
}

// choose finds the heights. Channels are stored by name, so the first is often alpha.
func (m *exrImage) choose(wanted string) (int, error) {
	var names []string
	for _, c := range m.channels {
		names = append(names, c.name)
	}
	candidates := []string{wanted}
	if wanted == "" {
		candidates = []string{"Y", "R"}
		if others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "A" }); len(others) == 1 {
			candidates = others
		} else if len(names) == 1 {
			return 0, nil
		}
	}
	for _, name := range candidates {
		if i := slices.Index(names, name); i >= 0 {
			return i, nil
		}
	}
	return 0, fmt.Errorf("the EXR's channels are %.40q; set channel to the one that holds the heights", names)
}

// exr reads one channel of an OpenEXR image.
func (r *reader) exr(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	m, err := readEXRHeader(data)
	if err != nil {
		return none, err
	}
	chosen, err := m.choose(r.Channel)
	if err != nil {
		return none, err
	}
	s, err := r.scaleOf(m.channels[chosen].sampleType, stated{picture: true})
	if err != nil {
		return none, err
	}
	before := 0
	for _, c := range m.channels[:chosen] {
		before += c.bytes
	}
	out := newRaster(m.cols, m.rows)
	err = r.env.Parallel(ctx, len(m.offsets)/8, func(_, i int) error {
		left, top := i%m.across*m.blockCols, i/m.across*m.blockRows
		cols, rows := min(m.blockCols, m.cols-left), min(m.blockRows, m.rows-top)
		block, err := m.block(data, i, cols, rows)
		if err != nil {
			return fmt.Errorf("the EXR is cut short or damaged at row %d, column %d: %w; download or save it again", top, left, err)
		}
		for row := 0; row < rows && err == nil; row++ {
			err = s.row(out.Row(top + row)[left:left+cols], block[cols*(row*m.pixelBytes+before):], s.bytes, binary.LittleEndian, top+row, left)
		}
		return err
	})
	r.noteFractions(s, out.Values)
	return out, err
}

// block unpacks a tile or a group of rows. Each row holds one channel after another.
func (m *exrImage) block(data []byte, i, cols, rows int) ([]byte, error) {
	label := []int64{m.top + int64(i*m.blockRows)}
	if m.tiled {
		label = []int64{int64(i % m.across), int64(i / m.across), 0, 0}
	}
	start := binary.LittleEndian.Uint64(m.offsets[8*i:])
	head, ok := section(data, start, uint64(4*len(label)+4))
	for k, want := range label {
		ok = ok && int32At(head, k) == want
	}
	var packed []byte
	if ok {
		packed, ok = section(data, start+uint64(len(head)), uint64(int32At(head, len(label))))
	}
	size := cols * rows * m.pixelBytes
	switch {
	case !ok || len(packed) > size || m.compression == 0 && len(packed) < size:
		return nil, errors.New("the block is not where the header says")
	case len(packed) == size: // packing would have made it larger
		return packed, nil
	case m.compression == exrPIZ:
		return unPIZ(packed, m.channels, cols, rows, size)
	}
	split, unpack := make([]byte, size), inflate
	if m.compression == exrRLE {
		unpack = func(out, packed []byte) error {
			return unRun(out, packed, func(lead int) (int, int) { return max(-lead, 0), max(lead+1, 0) })
		}
	}
	if err := unpack(split, packed); err != nil {
		return nil, err
	}
	// Both store the even bytes and then the odd ones, as differences.
	for k := 1; k < size; k++ {
		split[k] += split[k-1] - 128
	}
	out := make([]byte, size)
	for k := range size / 2 {
		out[2*k], out[2*k+1] = split[k], split[size/2+k]
	}
	return out, nil
}
