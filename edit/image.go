package edit

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
)

// The tags of an image's parts. The first has the format's version. docs/edit-rules.md has the bytes.
const (
	imageTag   = "edit-image/1"
	accountTag = "author"
	deedTag    = "edit"
	uploadTag  = "mask"
)

// Image is all that an authority knows at one revision. Taking one is quick, and it can be written while edits go on.
type Image struct {
	state   *State
	authors []account
	masks   []upload
}

// Image returns the authority as it is now.
func (a *Authority) Image() *Image {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	i := &Image{state: a.State(), masks: a.masks}
	for _, c := range a.authors {
		i.authors = append(i.authors, account{name: c.name, deeds: slices.Clone(c.deeds), receipts: c.receipts})
	}
	return i
}

// Revision returns that of its state.
func (i *Image) Revision() uint64 { return i.state.revision }

// Save writes the image.
func (i *Image) Save(w io.Writer) error {
	out := bufio.NewWriter(w) // which keeps its first error for Flush
	part := func(fields *digest.Encoder, tail []byte) {
		data := withTail(fields, tail)
		head := binary.LittleEndian.AppendUint32(out.AvailableBuffer(), uint32(len(data)))
		_, _ = out.Write(binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(data)))
		_, _ = out.Write(data)
	}
	e := digest.NewEncoder(imageTag)
	e.Digest(i.state.base.manifest.Digests.World)
	e.Uint64(i.state.revision)
	e.Digest(i.state.Digest())
	e.Count(len(i.authors))
	e.Count(len(i.masks))
	part(e, nil)
	for _, c := range i.authors {
		e := digest.NewEncoder(accountTag)
		e.Text(c.name)
		e.Count(len(c.deeds))
		e.Count(len(c.receipts))
		for _, r := range c.receipts {
			r.encode(e)
		}
		part(e, nil)
		for _, d := range c.deeds {
			part(d.encode())
		}
	}
	for _, u := range i.masks {
		e, raster := digest.NewEncoder(uploadTag), u.mask.Raster()
		e.Text(u.author)
		e.Count(raster.Cols)
		e.Count(raster.Rows)
		part(e, field.Bytes(raster.Values))
	}
	if err := i.state.Save(out); err != nil {
		return err
	}
	return out.Flush()
}

func (d *deed) encode() (fields *digest.Encoder, tail []byte) {
	e := digest.NewEncoder(deedTag)
	e.Text(d.kind)
	encodeExtent(e, d.area)
	e.Uint64(d.touched)
	e.Uint8(flagByte(d.undone))
	e.Count(len(d.revisions))
	for _, revision := range d.revisions {
		e.Uint64(revision)
	}
	e.Count(len(d.traces))
	for _, t := range d.traces {
		e.Uint8(uint8(t.key.layer))
		e.Int64(t.key.level)
		e.Uint32(uint32(t.key.x))
		e.Uint32(uint32(t.key.z))
		e.Count(len(t.runs))
		tail = append(append(tail, t.seal[:]...), t.runs...)
	}
	if len(d.features) > 0 {
		tail = append(tail, newPatch(nil, d.features).data...)
	}
	return e, tail
}

// Restore reads an image.
func Restore(ctx context.Context, base *Base, r io.Reader, options Options) (*Authority, error) {
	i, err := readImage(ctx, base, bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf("the image of the edits cannot be read: %w", err)
	}
	a, err := NewAuthority(ctx, i.state, options)
	if err != nil {
		return nil, err
	}
	for k := range i.authors {
		a.authors, a.held = append(a.authors, &i.authors[k]), a.held+i.authors[k].held
	}
	a.masks = i.masks
	return a, nil
}

// readPart takes memory only as the bytes arrive. If they are unsound, the decoder has failed.
func readPart(r io.Reader, tag string) (fields *digest.Decoder, tail []byte) {
	var head [8]byte
	var data bytes.Buffer
	_, err := io.ReadFull(r, head[:])
	if err == nil {
		_, err = io.CopyN(&data, r, int64(binary.LittleEndian.Uint32(head[:])))
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	} else if err == nil && crc32.ChecksumIEEE(data.Bytes()) != binary.LittleEndian.Uint32(head[4:]) {
		err = errors.New("a part fails its checksum")
	}
	if err != nil {
		fields = new(digest.Decoder)
		fields.Fail(err)
		return fields, nil
	}
	return splitTail(tag, data.Bytes())
}

func readImage(ctx context.Context, base *Base, r io.Reader) (*Image, error) {
	d, _ := readPart(r, imageTag)
	of, revision, sum, authors, masks := d.Digest(), uint64(d.Int64()), d.Digest(), d.Uint32(), d.Uint32()
	switch err := d.Finish(); {
	case err != nil:
		return nil, err
	case of != base.manifest.Digests.World:
		return nil, ErrOtherBase
	case authors > authorLimit || masks > maxUploads:
		return nil, errors.New("it has more authors or masks than a match can")
	}
	i := &Image{}
	for k := range authors {
		c, err := readAccount(r, base.grid, revision)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if k > 0 && c.name <= i.authors[k-1].name {
			return nil, errors.New("its authors are out of order")
		}
		i.authors = append(i.authors, c)
	}
	for range masks {
		d, tail := readPart(r, uploadTag)
		author, cols, rows := d.Text(), int32(d.Uint32()), int32(d.Uint32())
		values := make([]uint16, len(tail)/2)
		copy(field.Bytes(values), tail)
		m, err := NewMask(int(cols), int(rows), values)
		if err = cmp.Or(d.Finish(), err); err != nil {
			return nil, err
		}
		i.masks = append(i.masks, upload{author, m.Digest(), m})
	}
	s, err := Load(base, r)
	if err != nil {
		return nil, err
	}
	if i.state = s; s.revision != revision || s.Digest() != sum {
		return nil, errors.New("its edits are not those that its histories lead to")
	}
	return i, nil
}

func readAccount(r io.Reader, g field.Grid, revision uint64) (account, error) {
	d, _ := readPart(r, accountTag)
	c, deeds := account{name: d.Text()}, d.Uint32()
	for n := d.Count(); n > 0 && !d.Failed(); n-- {
		c.remember(decodeReceipt(d))
	}
	if err := d.Finish(); err != nil {
		return c, err
	}
	if checkAuthorName(c.name) != nil || deeds > HistoryDepth {
		return c, fmt.Errorf("the author %.64q has an impossible name or history", c.name)
	}
	var last uint64
	for range deeds {
		next, err := readDeed(r, g)
		if err != nil {
			return c, err
		}
		if next.first() <= last || next.touched < next.last() || next.touched > revision {
			return c, fmt.Errorf("the history of %s is out of order", c.name)
		}
		c.keep(next)
		last = next.last()
	}
	return c, nil
}

func readDeed(r io.Reader, g field.Grid) (_ *deed, err error) {
	d, tail := readPart(r, deedTag)
	past := &deed{kind: d.Text(), area: decodeExtent(d), touched: uint64(d.Int64()), undone: d.Uint8() != 0}
	for n := d.Count(); n > 0 && !d.Failed(); n-- {
		past.revisions = append(past.revisions, uint64(d.Int64()))
	}
	unsound := errors.New("an edit in a history is not one that this world can have")
	for n := d.Count(); n > 0 && !d.Failed(); n-- {
		t := &trace{key: pageKey{layer(d.Uint8()), d.Int64(), int32(d.Uint32()), int32(d.Uint32())}}
		size := int64(d.Uint32())
		if size > int64(len(tail)-len(t.seal)) {
			d.Fail(unsound)
			break
		}
		tail = tail[copy(t.seal[:], tail):]
		t.runs, tail = bytes.Clone(tail[:size]), tail[size:]
		if !t.soundOn(g) || len(past.traces) > 0 && past.traces[len(past.traces)-1].key.compare(t.key) >= 0 {
			d.Fail(unsound)
		}
		past.traces = append(past.traces, t)
	}
	if len(past.revisions) == 0 || !slices.IsSorted(past.revisions) || checkLabel("kind", past.kind, maxLabelBytes) != nil {
		d.Fail(unsound)
	}
	if err = d.Finish(); err == nil && len(tail) > 0 {
		_, past.features, err = (&patch{data: tail}).decode()
	}
	return past, err
}

// soundOn reports whether a trace changes something, and only samples of a grid.
func (t *trace) soundOn(g field.Grid) bool {
	inside, outside := false, t.key.x < 0 || t.key.z < 0
	return t.each(func(i int, _ int32) {
		if int64(t.key.x)*pageSide+int64(i%pageSide) < int64(g.Cols) && int64(t.key.z)*pageSide+int64(i/pageSide) < int64(g.Rows) {
			inside = true
		} else {
			outside = true
		}
	}) && inside && !outside
}
