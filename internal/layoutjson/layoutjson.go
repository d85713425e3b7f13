// Package layoutjson gives a world's decisions the JSON form that docs/commands.md specifies.
// Its transforms are floats, for engines to use; they enter no digest.
package layoutjson

import (
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/world"
)

// Row is one record, by column name.
type Row = map[string]any

var alwaysPresent = []string{"spawns", "extractions", "pois", "starts", "routes", "crossings", "stamps", "rules", "checks"}

// Of returns an object with a list of rows for each name of a decided output, and the ecology.
func Of(m *world.Manifest) map[string]any {
	lists, ecology := map[string][]Row{}, ""
	for _, name := range alwaysPresent {
		lists[name] = nil
	}
	for i, d := range m.Layout {
		table, _ := field.ParseTable(d.Records) // whoever made the manifest has checked it
		rows, known := Rows(table), (&world.Manifest{Layout: m.Layout[i : i+1]}).Gameplay()
		for row, site := range slices.Concat(known.Spawns, known.Extractions, known.POIs) {
			rows[row]["footprint_mm"], rows[row]["transform"] = [2]fixed.Length{site.Length, site.Width}, transformOf(site)
		}
		for row, route := range known.Routes {
			rows[row]["points"] = pointsOf(route)
			delete(rows[row], "x_mm")
			delete(rows[row], "y_mm")
			delete(rows[row], "z_mm")
		}
		if ecology == "" && len(known.Rules) > 0 {
			ecology = known.Rules[0].Ecology
		}
		lists[d.Link.Output] = append(lists[d.Link.Output], rows...)
	}
	all := map[string]any{"ecology": ecology}
	for name, rows := range lists {
		all[name] = append([]Row{}, rows...) // never null
	}
	return all
}

// Rows returns the records of any table.
func Rows(t field.Table) []Row {
	rows := make([]Row, t.Rows)
	for i := range rows {
		rows[i] = Row{}
		for _, c := range t.Columns {
			switch c.Type {
			case field.IntColumn:
				rows[i][c.Name] = c.Ints[i]
			case field.TextColumn:
				rows[i][c.Name] = c.Texts[i]
			default:
				rows[i][c.Name] = c.Lists[i]
			}
		}
	}
	return rows
}

type point struct {
	X fixed.Length `json:"x_mm"`
	Y fixed.Length `json:"y_mm"`
	Z fixed.Length `json:"z_mm"`
}

func pointsOf(r layout.Route) []point {
	points := make([]point, len(r.X))
	for i := range points {
		points[i] = point{r.X[i], r.Y[i], r.Z[i]}
	}
	return points
}

// transform is as on a glTF node.
type transform struct {
	Translation [3]float64 `json:"translation"`
	Rotation    [4]float64 `json:"rotation"`
	Scale       [3]float64 `json:"scale"`
}

func transformOf(s layout.Site) transform {
	// A yaw turns +x toward +z, which is a negative turn about +y.
	sin, cos := math.Sincos(-float64(s.Yaw) * math.Pi / 360_000)
	scale := float64(s.Scale) / float64(fixed.One)
	return transform{
		Translation: [3]float64{float64(s.X) / 1000, float64(s.Y) / 1000, float64(s.Z) / 1000},
		Rotation:    [4]float64{0, tidy(sin), 0, tidy(cos)},
		Scale:       [3]float64{scale, scale, scale},
	}
}

// tidy drops the last digits, which vary between platforms, and the sign of a zero.
func tidy(v float64) float64 { return float64(int64(math.Round(v*1e9))) / 1e9 }
