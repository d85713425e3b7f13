package dem

import (
	"cmp"
	"errors"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
)

const (
	tagPixelScale, tagTiePoint, tagTransform, tagGeoKeys, tagGeoText = 33550, 33922, 34264, 34735, 34737
	tagMetadata, tagNoData                                           = 42112, 42113

	keyModel, keyProjection, keyLinearUnits, keyVerticalSystem, keyVerticalUnits = 1024, 3072, 3076, 4096, 4099
	modelDegrees, webMercator                                                    = 2, 3857
)

var (
	// epsgUnits has EPSG's codes for units, and for the vertical systems that are in feet.
	epsgUnits = map[uint64]string{9001: "metres", 9002: "feet", 9003: "us_feet", 5703: "metres", 5702: "us_feet", 6360: "us_feet", 8228: "feet"}
	unitNames = map[string]string{
		"m": "metres", "metre": "metres", "meter": "metres", "metres": "metres", "meters": "metres", "dm": "decimetres", "cm": "centimetres",
		"mm": "millimetres", "ft": "feet", "foot": "feet", "feet": "feet", "us survey foot": "us_feet", "ftus": "us_feet", "us-ft": "us_feet",
	}
	metadataItem = regexp.MustCompile(`<Item [^>]*sample="(\d+)"[^>]*role="(scale|offset|unittype)"[^>]*>([^<]*)<`)
)

// georeference is what the tags of GeoTIFF and GDAL add to a TIFF.
type georeference struct {
	stated
	eastFirst, southFirst bool
}

func (d directory) text(id uint16) string { return strings.Trim(string(d.tags[id].data), "\x00 ") }

// double returns one of a tag's floats exactly, or zero if there is no such number.
func (d directory) double(id uint16, i int) *big.Rat {
	const tiny = -200 // as an exponent: noise, and costly to keep
	t := d.tags[id]
	if t.each != 8 || i >= t.count() {
		return new(big.Rat)
	}
	n := sampleType{'f', 8}.number(d.word(t, i))
	if n.huge() || n.exponent < tiny {
		return new(big.Rat)
	}
	num := new(big.Int).SetUint64(n.mantissa << max(n.exponent, 0))
	if n.negative {
		num.Neg(num)
	}
	return new(big.Rat).SetFrac(num, new(big.Int).Lsh(big.NewInt(1), uint(max(-n.exponent, 0))))
}

func (d directory) geoKey(key uint64) uint64 {
	t := d.tags[tagGeoKeys]
	for i := 4; i+3 < t.count(); i += 4 {
		if d.word(t, i) == key && d.word(t, i+1) == 0 {
			return d.word(t, i+3)
		}
	}
	return 0
}

// georeference also sets the reader's place.
func (r *reader) georeference(m *tiffImage) (georeference, error) {
	orientation := m.value(tagOrientation, 1)
	g := georeference{m.stated(), orientation == 2 || orientation == 3, orientation >= 3}
	dx, dy := m.double(tagPixelScale, 0), m.double(tagPixelScale, 1)
	top := new(big.Rat).Mul(dy, m.double(tagTiePoint, 1))
	top.Add(top, m.double(tagTiePoint, 4))
	if dx.Sign() == 0 {
		dx, dy, top = m.double(tagTransform, 0), product(m.double(tagTransform, 5), -1, 1), m.double(tagTransform, 7)
		if skew := new(big.Rat).Abs(m.double(tagTransform, 1)); product(skew, 1000, 1).Cmp(new(big.Rat).Abs(dx)) > 0 {
			return g, errors.New("the GeoTIFF's rows do not run east to west; turn it north up, as with gdalwarp -r cubic")
		}
	}
	if g.picture = dx.Sign() == 0 || dy.Sign() == 0; g.picture {
		return g, nil
	}
	if g.eastFirst, g.southFirst = dx.Sign() < 0, dy.Sign() < 0; g.southFirst {
		top.Sub(top, product(dy, int64(m.rows), 1))
	}
	dx, dy = dx.Abs(dx), dy.Abs(dy)
	if m.geoKey(keyModel) == modelDegrees {
		r.place = place{dx: dx, dy: dy, north: top}
		return g, nil
	}
	// GeoTIFF 1.1 leaves the unit to the projection's code, but spells it in the name.
	units := epsgUnits[m.geoKey(keyLinearUnits)]
	if name, _, _ := strings.Cut(m.text(tagGeoText), " + "); units == "" && strings.Contains(name, "(ftUS)") {
		units = "us_feet"
	} else if units == "" && strings.Contains(name, "(ft)") {
		units = "feet"
	}
	num, den := millimetresIn(units)
	if den > 1 && g.units == "" && !given(r.Units) && !r.ranged() && !r.Mask {
		g.units, r.guessed.Units = units, units
		r.env.Warnf(`the GeoTIFF's cells are in feet and its heights name no unit, so they are taken for feet too; set units to %q or "metres"`, units)
	}
	if den *= 1000; m.geoKey(keyProjection) == webMercator {
		num, den = mercatorShrink(top.Sub(top, product(dy, int64(m.rows), 2)))
	}
	r.place = place{dx: product(dx, num, den), dy: product(dy, num, den)}
	return g, nil
}

// mercatorShrink returns the true length of a map metre at a northing y, which is sech(y / radius).
func mercatorShrink(y *big.Rat) (num, den int64) {
	const metresPerDoubling, bits = 4_420_988, 20 // the Earth's radius × ln 2
	x, _ := fixed.Round(product(y, 1, metresPerDoubling), 1<<fixed.LogBits)
	x = min(max(x, -x), 8<<fixed.LogBits)
	return 2 << bits, fixed.Exp2(bits<<fixed.LogBits+x) + fixed.Exp2(bits<<fixed.LogBits-x)
}

func (m *tiffImage) stated() stated {
	s := stated{noData: m.text(tagNoData), units: cmp.Or(epsgUnits[m.geoKey(keyVerticalUnits)], epsgUnits[m.geoKey(keyVerticalSystem)])}
	for _, item := range metadataItem.FindAllStringSubmatch(m.text(tagMetadata), 3*MaxChannels) {
		switch value := decimal(item[3]); {
		case item[1] != strconv.Itoa(m.band):
		case item[2] == "unittype":
			s.units = cmp.Or(unitNames[strings.ToLower(item[3])], s.units)
		case item[2] == "offset":
			s.offset = value
		case value != nil && value.Cmp(big.NewRat(1, 1)) != 0:
			s.gain = value
		}
	}
	return s
}
