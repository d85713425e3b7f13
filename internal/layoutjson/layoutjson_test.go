package layoutjson

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

type camp struct {
	X fixed.Length `column:"x_mm"`
}

func (camp) RecordType() string { return "camps@1" }

func TestTheForm(t *testing.T) {
	var m world.Manifest
	decide := func(name string, records any) {
		table, err := field.Pack(records)
		if err != nil {
			t.Fatal(err)
		}
		m.Layout = append(m.Layout, stagegraph.Decision{Link: stage.Link{Output: name}, Records: table.Encode()})
	}
	decide("pois", []layout.Site{{ID: 1, Cell: "hut", Asset: "SM_Hut", X: 1500, Y: -250, Z: 3000, Yaw: 180_000, Scale: 1_500_000, Length: 8000, Width: 6000}})
	decide("pois", []camp{{7}})
	decide("camps", []camp{})
	decide("routes", []layout.Route{{ID: 1, Kind: layout.Primary, X: []fixed.Length{1, 4}, Y: []fixed.Length{2, 5}, Z: []fixed.Length{3, 6}}})
	decide("rules", []layout.Rules{{Ecology: "pine"}})
	all := Of(&m)
	for name, want := range map[string]string{
		"spawns": "[]", "extractions": "[]", "stamps": "[]", "starts": "[]", "crossings": "[]", "checks": "[]", "camps": "[]", "ecology": `"pine"`,
		"routes": `[{"from":0,"id":1,"kind":"primary","points":[{"x_mm":1,"y_mm":2,"z_mm":3},{"x_mm":4,"y_mm":5,"z_mm":6}],"to":0,"width_mm":0}]`,
		"pois": `[{"asset":"SM_Hut","cell":"hut","ecology":"","entrance_x_mm":0,"entrance_z_mm":0,"footprint_mm":[8000,6000],"id":1,` +
			`"length_mm":8000,"parent":0,"role":"","scale_ppm":1500000,` +
			`"transform":{"translation":[1.5,-0.25,3],"rotation":[0,-1,0,0],"scale":[1.5,1.5,1.5]},` +
			`"type":"","width_mm":6000,"x_mm":1500,"y_mm":-250,"yaw_mdeg":180000,"z_mm":3000},{"x_mm":7}]`,
	} {
		if got, err := json.Marshal(all[name]); err != nil || string(got) != want {
			t.Errorf("%s is %s, want %s (%v)", name, got, want, err)
		}
	}
}

func TestTheRotationTurnsTheCellsXToItsYaw(t *testing.T) {
	for yaw := fixed.Angle(-360_000); yaw <= 360_000; yaw += 7_500 {
		q := transformOf(layout.Site{Yaw: yaw}).Rotation
		x, y, z, w := q[0], q[1], q[2], q[3]
		// The first column of a unit quaternion's matrix.
		east, up, south := 1-2*(y*y+z*z), 2*(x*y+z*w), 2*(x*z-y*w)
		sin, cos := math.Sincos(float64(yaw) / 1000 * math.Pi / 180)
		if math.Abs(east-cos)+math.Abs(up)+math.Abs(south-sin) > 1e-8 {
			t.Errorf("a yaw of %v faces %g east, %g up and %g south", yaw, east, up, south)
		}
	}
}
