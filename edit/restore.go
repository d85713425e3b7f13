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

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/canon"
)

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
func readPart(r io.Reader, tag string) (fields *canon.Decoder, tail []byte) {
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
		fields = new(canon.Decoder)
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
		c, err := readAccount(ctx, base, r, revision)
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

func readAccount(ctx context.Context, base *Base, r io.Reader, revision uint64) (account, error) {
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
		next, err := readDeed(ctx, base, r)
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

func readDeed(ctx context.Context, base *Base, r io.Reader) (_ *deed, err error) {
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
		if !t.soundOn(ctx, base) || len(past.traces) > 0 && past.traces[len(past.traces)-1].key.compare(t.key) >= 0 {
			d.Fail(unsound)
		}
		past.traces = append(past.traces, t)
	}
	if len(past.revisions) == 0 || !slices.IsSorted(past.revisions) || checkLabel("kind", past.kind) != nil {
		d.Fail(unsound)
	}
	if err = d.Finish(); err == nil && len(tail) > 0 {
		var digs []digChange
		_, past.features, digs, err = (&patch{data: tail}).decode(base)
		past.made, past.dropped = new(deed).digsAfter(digs)
	}
	return past, err
}

// soundOn reports whether a trace changes something, and only what an edit of a world could.
func (t *trace) soundOn(ctx context.Context, base *Base) bool {
	p := &page{key: t.key, values: new([pageValues]int32)}
	return min(t.key.x, t.key.z) >= 0 && max(t.key.x, t.key.z) <= maxPageIndex &&
		t.each(func(i int, delta int32) { p.values[i] = delta }) && *p.values != noValues && base.checkPage(ctx, p) == nil
}
