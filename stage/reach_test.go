package stage

import (
	"math"
	"testing"

	"github.com/pcgd/pcgd/field"
)

func TestReachMultipliesItsParameter(t *testing.T) {
	reach := Reach{Extent: Stencil, Samples: 2, Param: "size", Times: 3}
	for size, want := range map[Number]int64{{TypeLength, 1001}: 11, {TypeInteger, 4}: 14, {TypeLength, -5}: 2} {
		if got := reach.Radius(Args{{"size", size}}, 500); got != want {
			t.Errorf("a size of %v reaches %d samples, want %d", size, got, want)
		}
	}
	if got := reach.Radius(Args{{"size", Number{TypeLength, math.MaxInt64 / 2}}}, 1); got < math.MaxInt32 {
		t.Errorf("a vast size reaches only %d samples", got)
	}
	if got := reach.String(); got != "stencil of 3 × size and 2 samples" {
		t.Errorf("it reads %q", got)
	}
}

func TestTimesNeedsAParameterAndHasABound(t *testing.T) {
	for reach, valid := range map[Reach]bool{
		{Stencil, 0, "size", maxReachTimes}: true, {Stencil, 0, "size", maxReachTimes + 1}: false, {Stencil, 0, "size", -1}: false,
		{Stencil, 4, "", 3}: false, {Pointwise, 0, "", 3}: false,
	} {
		schema := Schema{
			Info:    Info{Name: "s", Version: 1, Reach: reach},
			Params:  []Param{{Name: "size", Type: TypeLength, Required: true}},
			Outputs: []Output{{Name: "height", Port: Port{Kind: field.KindHeight}}},
		}
		if err := schema.Validate(); (err == nil) != valid {
			t.Errorf("%+v gives %v", reach, err)
		}
	}
}
