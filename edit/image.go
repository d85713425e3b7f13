package edit

import (
	"bufio"
	"encoding/binary"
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
	if len(d.features) > 0 || len(d.made) > 0 {
		tail = append(tail, newPatch(nil, d.features, d.digChanges(false)).data...)
	}
	return e, tail
}
