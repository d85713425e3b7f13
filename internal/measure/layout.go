package measure

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

// Layout measures a world's gameplay. Lengths are on the map, and summed over the routes of a kind.
type Layout struct {
	POIs      int          `json:"pois"`
	Primary   fixed.Length `json:"primary_mm"`
	Alternate fixed.Length `json:"alternate_mm"`
	Access    fixed.Length `json:"access_mm"`
	// Overlap and Steepest are the worst that any stage found on checking the layout; 0 if none did.
	Overlap  fixed.Ratio `json:"overlap_ppm"`
	Steepest fixed.Angle `json:"steepest_mdeg"`
	Fords    int         `json:"fords"`
	Bridges  int         `json:"bridges"`
}

func layoutOf(l layout.Layout) *Layout {
	m := &Layout{POIs: len(l.POIs)}
	for _, r := range l.Routes {
		switch r.Kind {
		case layout.Primary:
			m.Primary += routeLength(r)
		case layout.Alternate:
			m.Alternate += routeLength(r)
		case layout.Access:
			m.Access += routeLength(r)
		}
	}
	for _, c := range l.Checks {
		m.Overlap, m.Steepest = max(m.Overlap, c.Overlap), max(m.Steepest, c.Steepest)
	}
	for _, c := range l.Crossings {
		if c.Kind == layout.Bridge {
			m.Bridges++
		} else {
			m.Fords++
		}
	}
	return m
}

func routeLength(r layout.Route) (length fixed.Length) {
	const reach = 1<<31 - 1 // of fixed.Hypot; an outside plugin may write any point
	for i := 1; i < len(r.X); i++ {
		length += fixed.Hypot(min(max(r.X[i]-r.X[i-1], -reach), reach), min(max(r.Z[i]-r.Z[i-1], -reach), reach))
	}
	return length
}
