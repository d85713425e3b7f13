package wire

import (
	"math"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/field"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

func send[M proto.Message](t *testing.T, message M) M {
	t.Helper()
	data, err := proto.Marshal(message)
	received, _ := message.ProtoReflect().New().Interface().(M)
	if err == nil {
		err = proto.Unmarshal(data, received)
	}
	if err != nil {
		t.Fatal(err)
	}
	return received
}

// fill gives every field a value of its own, so that one added to a schema and not to the wire is missed.
func fill(v reflect.Value, next *int64, depth int) {
	*next++
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range v.Fields() {
			fill(f, next, depth)
		}
	case reflect.Slice:
		if depth < 4 {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
			fill(v.Index(0), next, depth+1)
			fill(v.Index(1), next, depth+1)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), next, depth)
	case reflect.Interface:
		v.Set(reflect.ValueOf(stage.List{stage.Number{Type: stage.TypeRatio, Int: *next}}))
	case reflect.String:
		v.SetString(string(rune('a' + *next)))
	case reflect.Bool:
		v.SetBool(*next%3 != 0)
	case reflect.Uint8:
		v.SetUint(uint64(*next%200 + 1))
	default:
		v.SetInt(*next)
	}
}

func TestDescriptionRoundTrips(t *testing.T) {
	all := []stage.Description{{}, {Schemas: []stage.Schema{{Params: []stage.Param{{Min: math.MinInt64, Max: math.MaxInt64}}}}}}
	for first := range int64(3) { // so that each switch is seen on and off
		var d stage.Description
		fill(reflect.ValueOf(&d).Elem(), &first, 0)
		all = append(all, d)
	}
	for _, d := range all {
		if diff := cmp.Diff(d, ToDescription(send(t, FromDescription(d)))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestArgsRoundTrip(t *testing.T) {
	var args stage.Args
	for _, v := range []stage.Value{
		stage.Number{Type: stage.TypeLength, Int: math.MinInt64}, stage.Number{Type: stage.TypeBool},
		stage.Text(""), stage.Text("Großglockner"), stage.AssetID{}, stage.AssetID{0: 1, 31: 2},
		stage.Link{Stage: math.MaxUint32, Output: "height"}, stage.List{}, stage.Table{},
		stage.List{stage.List{stage.Text("a")}, stage.List{}},
	} {
		args = append(args, stage.Arg{Name: v.String(), Value: v})
	}
	want := stage.Table{{ID: 1, Args: args}, {ID: math.MaxUint32, Args: stage.Args{{Name: "rows", Value: stage.Table{{ID: 2, Args: args}}}}}}
	got := ToArgs(send(t, &pb.RunRequest{Args: FromArgs(stage.Args{{Name: "all", Value: want}})}).GetArgs())
	if len(got) != 1 || !stage.Equal(got.Get("all"), want) {
		t.Error(cmp.Diff(stage.Value(want), got.Get("all")))
	}
}

func TestGridRoundTrips(t *testing.T) {
	want := field.Grid{X: -1 << 40, Z: 1 << 41, Cols: 16385, Rows: 2, Spacing: 1 << 33}
	if got := ToGrid(send(t, FromGrid(want))); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The conversions are casts, and other languages see only the names in the protocol.
func TestNumbersMatchTheProtocol(t *testing.T) {
	for kind, want := range map[pb.Kind]field.Kind{
		pb.Kind_KIND_HEIGHT: field.KindHeight, pb.Kind_KIND_MASK: field.KindMask, pb.Kind_KIND_LABEL: field.KindLabel,
		pb.Kind_KIND_COUNT: field.KindCount, pb.Kind_KIND_DIRECTION: field.KindDirection, pb.Kind_KIND_RECORDS: field.KindRecords,
	} {
		if ToKind(kind) != want || ToKind(kind+256).Valid() || ToKind(kind-256).Valid() {
			t.Errorf("%v is not %v alone", kind, want)
		}
	}
	for typ, want := range map[pb.Type]stage.Type{
		pb.Type_TYPE_INTEGER: stage.TypeInteger, pb.Type_TYPE_LENGTH: stage.TypeLength, pb.Type_TYPE_RATIO: stage.TypeRatio,
		pb.Type_TYPE_ANGLE: stage.TypeAngle, pb.Type_TYPE_BOOL: stage.TypeBool, pb.Type_TYPE_TEXT: stage.TypeText,
		pb.Type_TYPE_ASSET: stage.TypeAsset, pb.Type_TYPE_INPUT: stage.TypeInput, pb.Type_TYPE_TABLE: stage.TypeTable,
	} {
		if got := toParam(&pb.Param{Type: typ}).Type; got != want {
			t.Errorf("%v is %v", typ, got)
		}
	}
	for extent, want := range map[pb.Extent]stage.Extent{
		pb.Extent_EXTENT_UNSPECIFIED: stage.Global, pb.Extent_EXTENT_POINTWISE: stage.Pointwise, pb.Extent_EXTENT_STENCIL: stage.Stencil,
	} {
		if got := toSchema(&pb.Schema{Extent: extent}).Reach.Extent; got != want {
			t.Errorf("%v is %v", extent, got)
		}
	}
}
