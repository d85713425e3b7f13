package dem

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/textfile"
)

var ascKeys = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

func isASCKey(word []byte) bool { return slices.Contains(ascKeys, strings.ToLower(string(word))) }

func looksLikeASC(data []byte) bool {
	const headerBytes = 1024
	return bytes.Contains(bytes.ToLower(textfile.Normalize(data[:min(len(data), headerBytes)])), []byte("ncols"))
}

// words splits text at white space, counting lines.
type words struct {
	rest []byte
	line int
}

func (w *words) next() []byte {
	i := 0
	for ; i < len(w.rest) && w.rest[i] <= ' '; i++ {
		if w.rest[i] == '\n' {
			w.line++
		}
	}
	start := i
	for i < len(w.rest) && w.rest[i] > ' ' {
		i++
	}
	word := w.rest[start:i]
	w.rest = w.rest[i:]
	return word
}

// asc reads an Esri ASCII grid of metres. Line breaks among the heights mean nothing.
func (r *reader) asc(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	text := words{textfile.Normalize(data), 1}
	header := map[string]string{}
	word := text.next()
	for ; isASCKey(word); word = text.next() {
		key := strings.ToLower(string(word))
		if _, twice := header[key]; twice {
			return none, fmt.Errorf("line %d of the .asc file gives %s again; remove one", text.line, key)
		}
		header[key] = string(text.next())
	}
	cols, errCols := strconv.ParseInt(header["ncols"], 10, 64)
	rows, errRows := strconv.ParseInt(header["nrows"], 10, 64)
	if errCols != nil || errRows != nil {
		return none, fmt.Errorf("an .asc file starts with ncols and nrows, each a whole number; this one's header ends at %.40q on line %d without both", word, text.line)
	}
	if err := checkSize(cols, rows); err != nil {
		return none, err
	}
	short := func(has string) error {
		return fmt.Errorf("the .asc header claims %d × %d heights, but the file holds %s; it is cut short, or the header is wrong", cols, rows, has)
	}
	if cols*rows > int64(len(text.rest))/2+1 {
		return none, short("too few bytes for them")
	}
	values, err := newASCValues(cmp.Or(r.NoData, header["nodata_value"]))
	if err != nil {
		return none, err
	}
	if values.scale, err = r.scaleOf(sampleType{'i', 8}, stated{}); err != nil {
		return none, err
	}
	r.place = ascPlace(header, rows)
	for _, key := range ascKeys {
		values.commaProven = values.commaProven || provesComma([]byte(header[key]))
	}
	out := newRaster(int(cols), int(rows))
	for row := range out.Rows {
		if err := ctx.Err(); err != nil {
			return none, err
		}
		r.env.Progress(row, out.Rows)
		heights := out.Row(row)
		for col := range heights {
			if len(word) == 0 {
				return none, short(strconv.Itoa(row*out.Cols + col))
			}
			if heights[col], err = values.height(word); err != nil {
				return none, fmt.Errorf("line %d of the .asc file: %.40q %w", text.line, word, err)
			}
			word = text.next()
		}
	}
	if len(word) > 0 {
		return none, fmt.Errorf("line %d of the .asc file: %.40q follows the %d × %d heights that the header claims; correct ncols and nrows", text.line, word, cols, rows)
	}
	if values.comma != nil && (values.point || !values.commaProven) {
		return none, fmt.Errorf("the .asc file has %.40q, whose comma may mark thousands or decimals; save it with decimal points and no grouping of digits", values.comma)
	}
	if values.comma != nil {
		r.env.Warnf("the .asc file has commas in its numbers, which are read as decimal points")
	}
	return out, nil
}

// ascValues tells heights from voids.
type ascValues struct {
	noData   string // in the shortest spelling of its float32, or empty
	noDataMM int64
	scale    *scale

	comma       []byte // the first height with one
	commaProven bool   // some comma cannot be marking thousands
	point       bool   // some height has one
}

func newASCValues(noData string) (*ascValues, error) {
	if noData == "" || isNaN([]byte(noData)) {
		return &ascValues{}, nil
	}
	mm, ok := millimetres([]byte(noData))
	if !ok {
		return nil, fmt.Errorf("the .asc header has NODATA_value %.40q, which is not a number", noData)
	}
	return &ascValues{noData: singlePrecision(noData), noDataMM: mm}, nil
}

// nonNumbers are what C libraries, R and GRASS print for a value that is not finite.
var nonNumbers = []string{"nan", "nan(ind)", "1.#qnan", "1.#ind", "inf", "1.#inf", "na", "null"}

func isNaN(word []byte) bool {
	word = bytes.TrimLeft(word, "+-")
	return slices.ContainsFunc(nonNumbers, func(n string) bool { return bytes.EqualFold(word, []byte(n)) })
}

// provesComma reports whether a number has a comma that cannot be marking thousands.
func provesComma(word []byte) bool {
	whole, fraction, found := bytes.Cut(bytes.TrimLeft(word, "+-"), []byte(","))
	return found && (len(fraction) != 3 || len(whole) == 0 || len(whole) > 3 || whole[0] == '0')
}

func (v *ascValues) height(word []byte) (int32, error) {
	mm, ok := millimetres(word)
	if !ok {
		if isNaN(word) {
			return void, nil
		}
		return 0, errors.New("is not a number; heights are decimals, with spaces between them")
	}
	if bytes.IndexByte(word, ',') < 0 {
		v.point = v.point || bytes.IndexByte(word, '.') >= 0
	} else if v.commaProven = v.commaProven || provesComma(word); v.comma == nil {
		v.comma = word
	}
	// Two numbers that share a float32 differ by under 2⁻²³ of their size.
	near := max(mm-v.noDataMM, v.noDataMM-mm) <= 1+max(mm, -mm)>>22
	switch {
	case mm == -9999_000 || mm == -32768_000 || mm == -999999_000 || mm == -hugeMM,
		v.noData != "" && near && singlePrecision(string(word)) == v.noData:
		return void, nil
	case v.scale.num != 1000*v.scale.den:
		mm = v.scale.ofDecimal(word, mm)
	}
	if max(mm, -mm) > field.MaxHeight {
		return 0, errors.New("is not a height in metres; if it marks a void, give it as NODATA_value, or set nodata to it")
	}
	return int32(mm), nil
}

// ascPlace reads the header's cells. The format names no unit, so cells this small at a
// place that could be on the globe are taken for degrees.
func ascPlace(header map[string]string, rows int64) place {
	number := func(a, b string) *big.Rat { return decimal(cmp.Or(header[a], header[b])) }
	p := place{dx: number("dx", "cellsize"), dy: number("dy", "cellsize")}
	south := number("yllcenter", "yllcorner")
	if p.dy != nil && south != nil && south.Sign() != 0 && p.dy.Cmp(big.NewRat(1, 50)) < 0 && new(big.Rat).Abs(south).Cmp(big.NewRat(90, 1)) <= 0 {
		p.north = south.Add(south, product(p.dy, rows, 1))
	}
	return p
}
