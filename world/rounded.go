package world

import "github.com/pcgd/pcgd/stagegraph"

// Rounded returns the height that h becomes in a world that is quantised over r.
func Rounded(r stagegraph.Range, h int32) int32 {
	span := int64(r.Max) - int64(r.Min)
	if span <= 0 {
		return r.Min
	}
	code := ((int64(min(max(h, r.Min), r.Max))-int64(r.Min))*65535 + span/2) / span
	return int32(int64(r.Min) + (code*span+32767)/65535)
}
