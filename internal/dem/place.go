package dem

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
)

// maxCell is the largest believable cell, 1,000 km, in micrometres.
const maxCell = 1e12

// place is what a file says of where its samples lie.
type place struct {
	dx, dy *big.Rat // in metres, or in degrees if north is set; nil if unknown
	north  *big.Rat // the latitude of the first row
	name   string   // of the file within an archive
}

var (
	latitudePattern = regexp.MustCompile(`^(?i:n[0-8]?[0-9]|s([0-8]?[0-9]|90))$`)
	tileName        = regexp.MustCompile(`(?i)(n[0-8][0-9]|s[0-8][0-9]|s90)[ew][01][0-9][0-9]`)
)

// LatitudeIn returns the "N44" of a name such as N44W072.hgt, or nothing.
func LatitudeIn(name string) string {
	if match := tileName.FindStringSubmatch(name); match != nil {
		return strings.ToUpper(match[1])
	}
	return ""
}

// hgtPlace takes a tile to be one degree tall, with as many degrees between columns as between rows.
func hgtPlace(latitude, name string, rows int) place {
	if latitude == "" {
		if latitude = LatitudeIn(name); latitude == "" {
			return place{}
		}
	}
	south, _ := strconv.ParseInt(latitude[1:], 10, 64) // it has matched a pattern
	if latitude[0]|0x20 == 's' {
		south = -south
	}
	step := big.NewRat(1, int64(rows-1))
	return place{dx: step, dy: step, north: big.NewRat(south+1, 1)}
}

// cell returns the micrometres between columns and between rows, halfway from row first to row last.
func (p place) cell(first, last int) [2]int64 {
	if p.dx == nil || p.dy == nil {
		return [2]int64{}
	}
	perX, perY := int64(1e6), int64(1e6)
	if p.north != nil {
		latitude, ok := fixed.Round(new(big.Rat).Sub(p.north, product(p.dy, int64(first+last), 2)), int64(fixed.Degree))
		if !ok || latitude < -90_000 || latitude > 90_000 {
			return [2]int64{}
		}
		// The length of a degree on the WGS 84 ellipsoid, as a series in millimetres.
		term := func(mm, multiple int64) int64 {
			_, cos := fixed.SinCos(fixed.Angle(multiple * latitude))
			return 1000 * fixed.RoundShift(mm*cos, fixed.TrigBits)
		}
		perX = term(111_412_840, 1) - term(93_500, 3) + term(118, 5)
		perY = term(111_132_920, 0) - term(559_820, 2) + term(1175, 4)
	}
	x, okX := fixed.Round(p.dx, perX)
	y, okY := fixed.Round(p.dy, perY)
	if !okX || !okY || min(x, y) <= 0 || max(x, y) > maxCell {
		return [2]int64{}
	}
	return [2]int64{x, y}
}
