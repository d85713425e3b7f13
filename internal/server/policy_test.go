package server

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/world"
)

func TestAPolicyIsToldAllOfADigOrAFill(t *testing.T) {
	t.Parallel()
	at, to := world.Point{X: 1, Y: -2, Z: 3}, world.Point{X: 4, Y: 5, Z: 6}
	for want, op := range map[string]edit.Dig{
		"map[dig:map[at:map[x_mm:1 y_mm:-2 z_mm:3] material:0 radius_mm:500]]":                               {From: at, To: at, Radius: 500},
		"map[fill:map[at:map[x_mm:1 y_mm:-2 z_mm:3] material:7 radius_mm:500 to:map[x_mm:4 y_mm:5 z_mm:6]]]": {From: at, To: to, Radius: 500, Fill: true, Material: 7},
	} {
		var q struct{ Request map[string]any }
		if err := json.Unmarshal(policyQuestion("m", edit.Proposal{Op: op}), &q); err != nil {
			t.Fatal(err)
		}
		for name := range q.Request {
			if name != "dig" && name != "fill" {
				delete(q.Request, name)
			}
		}
		if got := fmt.Sprint(q.Request); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
