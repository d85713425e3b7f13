package world

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/layout"
)

// Gameplay returns the decisions whose output names and record types are those of package
// layout, joined in the order of their stages. It passes over any others, and over a table of
// routes in which one has lists of different lengths. The result is the caller's own.
func (m *Manifest) Gameplay() layout.Layout {
	var l layout.Layout
	for _, d := range m.Layout {
		switch d.Link.Output {
		case "spawns":
			l.Spawns = append(l.Spawns, unpack[layout.Site](d.Records)...)
		case "extractions":
			l.Extractions = append(l.Extractions, unpack[layout.Site](d.Records)...)
		case "pois":
			l.POIs = append(l.POIs, unpack[layout.Site](d.Records)...)
		case "starts":
			l.Starts = append(l.Starts, unpack[layout.Start](d.Records)...)
		case "routes":
			if routes := unpack[layout.Route](d.Records); !slices.ContainsFunc(routes, ragged) {
				l.Routes = append(l.Routes, routes...)
			}
		case "crossings":
			l.Crossings = append(l.Crossings, unpack[layout.Crossing](d.Records)...)
		case "stamps":
			l.Stamps = append(l.Stamps, unpack[layout.Stamp](d.Records)...)
		case "rules":
			l.Rules = append(l.Rules, unpack[layout.Rules](d.Records)...)
		case "zones":
			l.Zones = append(l.Zones, unpack[layout.Zone](d.Records)...)
		case "guards":
			l.Guards = append(l.Guards, unpack[layout.Guard](d.Records)...)
		case "entrance":
			l.Entrance = append(l.Entrance, unpack[layout.Place](d.Records)...)
		case "exit":
			l.Exit = append(l.Exit, unpack[layout.Place](d.Records)...)
		case "rooms":
			l.Rooms = append(l.Rooms, unpack[layout.Place](d.Records)...)
		case "passages":
			l.Passages = append(l.Passages, unpack[layout.Passage](d.Records)...)
		case "walks":
			l.Walks = append(l.Walks, unpack[layout.Walk](d.Records)...)
		case "checks":
			l.Checks = append(l.Checks, unpack[layout.Check](d.Records)...)
		}
	}
	return l
}

func ragged(r layout.Route) bool { return len(r.Y) != len(r.X) || len(r.Z) != len(r.X) }

// unpack returns nil for records of another type.
func unpack[R field.Record](data []byte) (records []R) {
	if table, err := field.ParseTable(data); err != nil || table.Unpack(&records) != nil {
		return nil
	}
	return records
}
