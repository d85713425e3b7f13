package edit

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func TestAnInversePatchBringsBackTheDigest(t *testing.T) {
	t.Parallel()
	d, states := newDice(8), []*State{ruggedTerrain()}
	for i := range 60 {
		states = append(states, d.edit(states[i], 1))
	}
	s := states[60]
	for i := 59; i >= 0; i-- {
		s = succeeds(s.Apply(t.Context(), Record{Revision: s.revision + 1, change: succeeds(patchBetween(states[i], states[i+1]).inverse())}))
		if s.Digest() != states[i].Digest() {
			t.Fatalf("undoing revision %d gives another state", i+1)
		}
	}
}

func TestARecordThatDoesNotFitIsRefused(t *testing.T) {
	t.Parallel()
	s := ruggedTerrain()
	onto := func(from, to *State) error {
		_, err := to.Apply(t.Context(), Record{Revision: to.revision + 1, change: patchBetween(s, from)})
		return err
	}
	coat := func(material int64) *State {
		return afterOps(s, Brush{Tool: Paint, Z: 9000, Radius: 5000, Strength: fixed.One, Material: material})
	}
	if err := onto(coat(1), coat(2)); !errors.Is(err, errOverpainted) {
		t.Errorf("two whole coats: %v", err)
	}
	if built := afterOps(s, Place{newDice(1).feature()}); onto(built, built) == nil {
		t.Error("added one feature twice")
	}
	for _, key := range []pageKey{{x: 4}, {z: 4}, {x: 900}, {level: 1}, {layer: 9}, {layer: paintLayer}, {layer: paintLayer, level: 4}} {
		d := s.draft()
		d.write(key)[pageValues-1] = 1
		if onto(d.commit(0), s) == nil {
			t.Errorf("took %v", key)
		}
	}
	for _, r := range []Record{{Revision: 1}, {Revision: 2, change: Crater{Radius: 1, Depth: 1}}, {Revision: 1, change: Crater{}}} {
		if _, err := s.Apply(t.Context(), r); err == nil {
			t.Errorf("took %+v", r)
		}
	}
}

func TestABatchIsBounded(t *testing.T) {
	t.Parallel()
	var e Encoder
	var batch []byte
	step := Record{Author: "ann", change: Crater{Radius: 5, Depth: 6}}
	for step.Revision = 1; step.Revision <= MaxBatchRecords; step.Revision++ {
		batch = e.Append(batch, step)
	}
	if got, err := new(Decoder).Decode(batch); len(got) != MaxBatchRecords {
		t.Errorf("a full batch gives %d records: %v", len(got), err)
	}
	if _, err := new(Decoder).Decode(e.Append(batch, step)); err == nil {
		t.Error("took one record too many")
	}
}

func TestAStreamCarriesEveryRecord(t *testing.T) {
	t.Parallel()
	d, e, decoder := newDice(9), Encoder{}, Decoder{}
	revision, placing := uint64(0), recordOf(ruggedTerrain(), Place{d.feature()}).change
	for range 1500 {
		var want []Record
		var batch []byte
		for range d.IntN(7) {
			revision += 1 + uint64(d.IntN(20)/19)*d.Uint64()
			c := []change{d.brush(Tool(1 + d.IntN(5))), Crater{X: d.point().X, Radius: 5, Depth: 6, Rim: d.length(0, 1)}, placing}[d.IntN(3)]
			r := Record{revision, fmt.Sprint("author ", d.IntN(1+d.IntN(4*streamAuthors))), c}
			want, batch = append(want, r), e.Append(batch, r)
			var alone Record
			if err := alone.UnmarshalBinary(succeeds(r.MarshalBinary())); err != nil || !reflect.DeepEqual(alone, r) {
				t.Fatalf("alone, %+v became %+v: %v", r, alone, err)
			}
		}
		if got, err := decoder.Decode(batch); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v became %+v: %v", want, got, err)
		}
	}
	if len(e.seatOf) != streamAuthors || len(decoder.seats) != streamAuthors {
		t.Errorf("the ends remember %d and %d authors", len(e.seatOf), len(decoder.seats))
	}
}

func TestASculptorCostsUnder160BytesASecond(t *testing.T) {
	t.Parallel()
	const seconds = 20
	for _, authors := range []int{1, 8, 100} {
		for tool := Raise; tool <= Paint; tool++ {
			d, e, size := newDice(10), Encoder{}, 0
			brushes := make([]Brush, authors)
			for i := range 15 * seconds * authors {
				b := &brushes[i%authors]
				if i < authors {
					*b = d.brush(tool)
				}
				// The brush moves at up to 100 m/s, under a pressure that never holds still.
				b.X, b.Z = b.X+d.length(-7000, 7000), b.Z+d.length(-7000, 7000)
				fresh := d.brush(tool)
				b.Amount, b.Strength = fresh.Amount, fresh.Strength
				size += len(e.Append(nil, Record{uint64(i + 1), fmt.Sprint("sculptor ", i%authors), *b}))
			}
			if rate := size / seconds / authors; rate >= 160 {
				t.Errorf("%d authors with tool %d: %d bytes a second each", authors, tool, rate)
			} else {
				t.Logf("%d authors with tool %d: %d bytes a second each", authors, tool, rate)
			}
		}
	}
}

func FuzzRecordStream(f *testing.F) {
	for _, r := range succeeds(new(Decoder).Decode(formatFixture("records"))) {
		f.Add(succeeds(r.MarshalBinary()))
	}
	f.Fuzz(func(t *testing.T, batch []byte) {
		records, _ := new(Decoder).Decode(batch)
		s := ruggedTerrain()
		for _, r := range records[:min(len(records), 4)] {
			r.Revision = s.revision + 1
			if next, err := s.Apply(t.Context(), r); err == nil {
				s = next
			}
		}
		checkUsable(t, s)
	})
}
