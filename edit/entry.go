package edit

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/canon"
)

// entryTag names the format of an entry, and its version. docs/edit-rules.md has the bytes.
const entryTag = "edit-entry/1"

// withTail joins fields and the bytes that follow them.
func withTail(fields *digest.Encoder, tail []byte) []byte {
	head := fields.Bytes()
	data := binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(head)+len(tail)), uint32(len(head)))
	return append(append(data, head...), tail...)
}

// splitTail undoes withTail. If the data is too short, the decoder has failed.
func splitTail(tag string, data []byte) (fields *canon.Decoder, tail []byte) {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return canon.NewDecoder(tag, nil), nil
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return canon.NewDecoder(tag, data[4:end]), data[end:]
}

func encodeExtent(e *digest.Encoder, a Area) {
	for _, v := range []fixed.Length{a.West, a.North, a.East, a.South} {
		e.Int64(int64(v))
	}
}

func decodeExtent(d *canon.Decoder) Area {
	return Area{fixed.Length(d.Int64()), fixed.Length(d.Int64()), fixed.Length(d.Int64()), fixed.Length(d.Int64())}
}

func (r *receipt) encode(e *digest.Encoder) {
	e.Text(r.id)
	e.Digest(r.fingerprint)
	e.Uint64(r.result.Revision)
	e.Digest(r.result.State)
	encodeExtent(e, r.result.Area)
	e.Uint64(r.result.Feature)
	e.Int64(r.result.Earthworks.CutLitres)
	e.Int64(r.result.Earthworks.FillLitres)
	e.Count(r.result.Removed)
	e.Uint8(flagByte(r.result.Clipped))
}

func decodeReceipt(d *canon.Decoder) *receipt {
	r := &receipt{d.Text(), d.Digest(), Result{
		Revision: uint64(d.Int64()), State: d.Digest(), Area: decodeExtent(d),
		Feature: uint64(d.Int64()), Earthworks: Earthworks{d.Int64(), d.Int64()}, Removed: int(int32(d.Uint32())), Clipped: d.Uint8() != 0,
	}}
	if err := checkLabel("id", r.id); err != nil {
		d.Fail(err)
	}
	return r
}

func (t *transaction) entry() ([]byte, error) {
	e := digest.NewEncoder(entryTag)
	(&receipt{t.ID, t.fingerprint, t.result}).encode(e)
	e.Text(t.kind)
	e.Uint8(flagByte(t.Continues))
	if t.target != nil {
		e.Uint64(t.target.first())
	}
	record, err := t.record.MarshalBinary()
	return withTail(e, record), err
}

// Replay applies the Entry of the next revision's Commit, with its history and its id. It checks no rule, and does not call Committed.
func (a *Authority) Replay(ctx context.Context, entry []byte) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	t, err := a.retrace(ctx, entry)
	if err != nil {
		// A refusal in the chain would pass for the answer to a request.
		return cmp.Or(ctx.Err(), fmt.Errorf("the entry for revision %d cannot be replayed: %s", a.State().revision+1, err.Error()))
	}
	a.enter(t)
	return nil
}

func (a *Authority) retrace(ctx context.Context, entry []byte) (t *transaction, err error) {
	d, record := splitTail(entryTag, entry)
	r := decodeReceipt(d)
	t = &transaction{before: a.State(), fingerprint: r.fingerprint, result: r.result, kind: d.Text()}
	t.ID, t.Continues = r.id, d.Uint8() != 0
	reverts, target := t.kind == kindUndo || t.kind == kindRedo, uint64(0)
	if reverts {
		target = uint64(d.Int64())
	}
	if err := cmp.Or(d.Finish(), checkLabel("kind", t.kind), t.record.UnmarshalBinary(record)); err != nil {
		return nil, err
	}
	t.Author = t.record.Author
	if err := cmp.Or(checkAuthorName(t.Author), a.admits(t.Author, true)); err != nil {
		return nil, err
	}
	after, err := t.before.Apply(ctx, t.record)
	if err != nil {
		return nil, err
	}
	if after.revision != r.result.Revision || after.Digest() != r.result.State {
		return nil, errors.New("it leads to another state than it did at first, so it is damaged or of another match")
	}
	t.reach(after)
	author := a.account(t.Author)
	if reverts {
		if t.target, err = author.find(t.kind, target); err != nil {
			return nil, err
		}
	}
	t.deed = author.deedOf(t)
	return t, nil
}
