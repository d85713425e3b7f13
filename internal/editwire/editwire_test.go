package editwire

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

var sum = digest.Of([]byte("mask"))

// spelt gives each op as a user of the HTTP API writes it. No two of an op's numbers are alike.
var spelt = map[string]edit.Op{
	`{"raise":{"x_mm":-1,"z_mm":2,"radius_mm":3,"hardness":4,"amount_mm":5}}`: edit.Brush{Tool: edit.Raise, X: -1, Z: 2, Radius: 3, Hardness: 4, Amount: 5},
	`{"lower":{"amount_mm":5,"strength":6}}`:                                  edit.Brush{Tool: edit.Lower, Amount: 5, Strength: 6},
	`{"flatten":{"height_mm":-7}}`:                                            edit.Brush{Tool: edit.Flatten, Height: -7, Strength: fixed.One},
	`{"smooth":{"strength":0}}`:                                               edit.Brush{Tool: edit.Smooth},
	`{"paint":{"material":8,"strength":9}}`:                                   edit.Brush{Tool: edit.Paint, Material: 8, Strength: 9},
	`{"crater":{"x_mm":1,"z_mm":2,"radius_mm":3,"depth_mm":4,"rim_mm":5}}`:    edit.Crater{X: 1, Z: 2, Radius: 3, Depth: 4, Rim: 5},
	`{"stamp":{"mask":"` + sum.String() + `","x_mm":1,"z_mm":2,"width_mm":3,"length_mm":4,"yaw_mdeg":5,"height_mm":6,"level_mm":7,"blend":"BLEND_LOWEST"}}`: edit.Stamp{
		Mask: sum, X: 1, Z: 2, Width: 3, Length: 4, Yaw: 5, Height: 6, Level: 7, Blend: edit.BlendLowest,
	},
	`{"stamp":{"mask":"` + sum.String() + `","alpha":"` + sum.String() + `","blend":"BLEND_HIGHEST"}}`: edit.Stamp{Mask: sum, Alpha: sum, Blend: edit.BlendHighest},
	`{"place":{"shape":"SHAPE_PLATE"}}`: edit.Place{Feature: edit.Feature{Shape: edit.Plate, Cut: 45_000, Fill: 35_000, Reach: 30_000}},
	`{"place":{"id":1,"owner":"o","shape":"SHAPE_CORRIDOR","points":[{"x_mm":2,"y_mm":3,"z_mm":4}],"width_mm":5,"cut_mdeg":6,"fill_mdeg":7,"reach_mm":0,"deck":true}}`: edit.Place{
		Feature: edit.Feature{ID: 1, Owner: "o", Shape: edit.Corridor, Points: []world.Point{{X: 2, Y: 3, Z: 4}}, Width: 5, Cut: 6, Fill: 7, Deck: true},
	},
	`{"dig":{"at":{"x_mm":1,"y_mm":2,"z_mm":3},"radius_mm":4}}`:     edit.Dig{From: world.Point{X: 1, Y: 2, Z: 3}, To: world.Point{X: 1, Y: 2, Z: 3}, Radius: 4},
	`{"fill":{"at":{"y_mm":2},"to":{},"radius_mm":4,"material":5}}`: edit.Dig{From: world.Point{Y: 2}, Radius: 4, Fill: true, Material: 5},
	`{"remove":{"feature":3}}`:                                      edit.Remove{ID: 3},
	`{"remove_owned":{"owner":"o"}}`:                                edit.RemoveOwned{Owner: "o"},
	`{"undo":{}}`:                                                   edit.Undo{},
	`{"redo":{"revision":4}}`:                                       edit.Redo{Revision: 4},
}

func parse(t testing.TB, text string) *matchv1.Request {
	r := &matchv1.Request{}
	if err := protojson.Unmarshal([]byte(text), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryOpIsReadAsSpeltAndComesBack(t *testing.T) {
	for text, op := range spelt {
		want := edit.Request{Author: "ana", ID: "7", Continues: true, Op: op}
		for _, message := range []*matchv1.Request{parse(t, `{"id":"7","continues":true,`+text[1:]), ToRequest(want)} {
			if got, err := FromRequest("ana", message); err != nil || !cmp.Equal(got, want) {
				t.Errorf("%s: %v\n%s", text, err, cmp.Diff(want, got))
			}
		}
	}
}

func TestWhatNoOpCanHoldIsMalformed(t *testing.T) {
	mask := `"mask":"` + sum.String() + `"`
	// 256 and 257 would wrap to a good blend and a good shape.
	for _, text := range []string{`{}`, `{"stamp":{}}`, `{"stamp":{` + mask + `,"alpha":"x"}}`, `{"stamp":{` + mask + `,"blend":256}}`, `{"place":{}}`, `{"place":{"shape":257}}`} {
		if _, err := FromRequest("", parse(t, text)); ToRefusal(err).GetReason() != matchv1.Reason_REASON_MALFORMED {
			t.Errorf("%s: %v", text, err)
		}
	}
	if got := ToRequest(edit.Request{Op: edit.Brush{Tool: edit.Smooth, Strength: 1<<32 + 1}}).GetSmooth().GetStrength(); got != math.MaxUint32 {
		t.Errorf("a strength that is too large became %d", got)
	}
}

func TestResultsAndEveryRefusalComeBack(t *testing.T) {
	area := edit.Area{West: -1, North: 2, East: 3, South: 4}
	want := edit.Result{Revision: 5, State: sum, Area: area, Feature: 6, Earthworks: edit.Earthworks{CutLitres: 7, FillLitres: 8}, Removed: 9, Clipped: true, Repeated: true}
	message, _ := ToResult(want, nil)
	if got, err := FromResult(message); err != nil || got != want {
		t.Errorf("%v became %v, %v", want, got, err)
	}
	if past := (edit.Past{First: 1, Last: 2, Kind: "raise", Area: area, Undone: true}); FromPast(ToPast(past)) != past {
		t.Errorf("%v became %v", past, FromPast(ToPast(past)))
	}
	for number, name := range matchv1.Reason_name {
		reason := edit.Reason(strings.ToLower(name[len("REASON_"):]))
		message, _ := ToResult(want, &edit.Refusal{Reason: reason, Message: "no\xff"})
		_, err := FromResult(message)
		if refusal, ok := errors.AsType[*edit.Refusal](err); !ok || *refusal != (edit.Refusal{Reason: reason, Message: "no\ufffd"}) || int32(message.GetRefusal().GetReason()) != number || message.GetRevision() != 0 {
			t.Errorf("%s became %v, and then %v", reason, message, err)
		}
	}
	if _, err := ToResult(want, io.EOF); !errors.Is(err, io.EOF) {
		t.Errorf("a failure became %v", err)
	}
	if _, err := FromResult(&matchv1.Result{}); err == nil {
		t.Error("a result with no state passed")
	}
}

func FuzzARequestThatIsReadComesBack(f *testing.F) {
	for text := range spelt {
		data, _ := proto.Marshal(parse(f, text))
		for n := range len(data) + 1 {
			f.Add(data[:n])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		message := &matchv1.Request{}
		if proto.Unmarshal(data, message) != nil {
			return
		}
		want, err := FromRequest("", message)
		if got, again := FromRequest("", ToRequest(want)); err == nil && (again != nil || !cmp.Equal(got, want)) {
			t.Errorf("%v became %v, %v", want, got, again)
		}
	})
}
