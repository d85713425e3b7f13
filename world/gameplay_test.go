package world_test

import (
	"reflect"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func TestGameplayMatchesByNameAndType(t *testing.T) {
	var m world.Manifest
	decide := func(name string, records any) {
		table, err := field.Pack(records)
		if err != nil {
			t.Fatal(err)
		}
		m.Layout = append(m.Layout, stagegraph.Decision{Link: stage.Link{Output: name}, Records: table.Encode()})
	}
	one := []fixed.Length{5}
	want := layout.Layout{
		Spawns: []layout.Site{{ID: 1}}, Extractions: []layout.Site{{ID: 2}}, POIs: []layout.Site{{ID: 3}, {ID: 4}},
		Starts: []layout.Start{{Spawn: 1}}, Routes: []layout.Route{{X: one, Y: one, Z: one}}, Crossings: []layout.Crossing{{ID: 5}},
		Stamps: []layout.Stamp{{Site: 3}}, Rules: []layout.Rules{{Ecology: "pine"}}, Checks: []layout.Check{{Uneven: 6}},
	}
	decide("spawns", want.Spawns)
	decide("extractions", want.Extractions)
	decide("pois", want.POIs[:1])
	decide("pois", want.POIs[1:])
	decide("starts", want.Starts)
	decide("routes", want.Routes)
	decide("crossings", want.Crossings)
	decide("stamps", want.Stamps)
	decide("rules", want.Rules)
	decide("checks", want.Checks)

	decide("camps", want.POIs)
	decide("spawns", want.Starts)
	decide("routes", []layout.Route{{X: one, Y: one}})
	if got := m.Gameplay(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
