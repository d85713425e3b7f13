package export

import (
	"fmt"
	"io"
	"strconv"

	"github.com/pcgd/pcgd/field"
)

// appendThousandths is exact, and far quicker than printing a float.
func appendThousandths(out []byte, n int64) []byte {
	if n < 0 {
		out, n = append(out, '-'), -n
	}
	return append(strconv.AppendInt(out, n/1000, 10), '.', '0'+byte(n/100%10), '0'+byte(n/10%10), '0'+byte(n%10))
}

// writeASC writes an Esri ASCII grid, placed as a GeoTIFF is.
func writeASC(w io.Writer, m measured, part window) error {
	// There are no voids, but a reader that is told of none takes −9999 for one.
	void := int64(-9999)
	for row := range part.rows {
		for col := range part.cols {
			for v := int64(m.at(part.Col+col, part.Row+row)); v <= void*m.unit; {
				void = 10*void - 9
			}
		}
	}
	g := part.of(m.Grid)
	west, _ := corner(g)
	_, south := corner(window{Sample: field.Sample{Row: g.Rows}}.of(g))
	exactly := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	_, err := fmt.Fprintf(w, "ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\ncellsize %s\nNODATA_value %d\n",
		g.Cols, g.Rows, exactly(west), exactly(south), exactly(float64(g.Spacing)/1000), void)
	var line []byte
	for row := 0; row < g.Rows && err == nil; row++ {
		line = line[:0]
		for col := range g.Cols {
			switch v := int64(m.at(part.Col+col, part.Row+row)); m.Kind {
			case field.KindHeight:
				line = appendThousandths(line, v)
			case field.KindMask:
				line = appendNumber(line, float64(v)/field.MaskOne, 6)
			default:
				line = strconv.AppendInt(line, v, 10)
			}
			line = append(line, ' ')
		}
		line[len(line)-1] = '\n'
		_, err = w.Write(line)
	}
	return err
}
