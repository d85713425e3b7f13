package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/field"
)

// sheet is a table of records, with more columns for an engine's axes.
type sheet struct {
	name    string
	rows    int
	columns []column
	points  func(row int) int // nil unless each row is a line of points
}

type column struct {
	name  string
	text  []string                            // or else:
	value func(out []byte, row, i int) []byte // appends a number or a truth value
	items func(row int) int                   // nil unless each cell is a list
	quote bool                                // JavaScript would lose digits
}

func appendNumber(out []byte, v float64, decimals int) []byte {
	scale := math.Pow10(decimals)
	if v = math.Round(v*scale) / scale; v == 0 {
		v = 0 // not -0
	}
	return strconv.AppendFloat(out, v, 'f', -1, 64)
}

func cell(c *field.Column, row, i int) int64 {
	if c.Type == field.ListColumn {
		return c.Lists[row][i]
	}
	return c.Ints[row]
}

func itemsOf(c *field.Column) func(row int) int {
	if c.Type != field.ListColumn {
		return nil
	}
	return func(row int) int { return len(c.Lists[row]) }
}

// sheetOf knows positions and yaws by their columns' names, so it serves anyone's records.
func sheetOf(t namedTable, e *engine, v view, ground *coded) sheet {
	s := sheet{name: t.name, rows: t.Rows}
	used := map[string]bool{"row": true, "point": true}
	add := func(c column) {
		for used[c.name] {
			c.name += "_"
		}
		used[c.name], s.columns = true, append(s.columns, c)
	}
	// find returns a column of numbers, which must have the same shape as like.
	find := func(name string, like *field.Column) *field.Column {
		for i := range t.Columns {
			c := &t.Columns[i]
			if c.Name == name && c.Type == like.Type && c.Type != field.TextColumn &&
				slices.EqualFunc(c.Lists, like.Lists, func(a, b []int64) bool { return len(a) == len(b) }) {
				return c
			}
		}
		return nil
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Type == field.TextColumn {
			add(column{name: c.Name, text: c.Texts})
			continue
		}
		add(column{
			name: c.Name, items: itemsOf(c), quote: slices.ContainsFunc(c.Ints, func(n int64) bool { return n > 1<<53 || n < -1<<53 }),
			value: func(out []byte, row, i int) []byte { return strconv.AppendInt(out, cell(c, row, i), 10) },
		})
	}
	for i := range t.Columns {
		x := &t.Columns[i]
		if x.Name == "yaw_mdeg" && x.Type == field.IntColumn {
			add(column{name: e.name + "_yaw", value: func(out []byte, row, _ int) []byte {
				return appendNumber(out, e.yawSign*float64(x.Ints[row])/1000, 3)
			}})
		}
		// x_mm, x0_mm and entrance_x_mm all start a position.
		stem, isLength := strings.CutSuffix(x.Name, "_mm")
		head := strings.TrimRight(stem, "0123456789")
		if !isLength || head != "x" && !strings.HasSuffix(head, "_x") {
			continue
		}
		prefix, suffix := head[:len(head)-1], stem[len(head):]
		z, y := find(prefix+"z"+suffix+"_mm", x), find(prefix+"y"+suffix+"_mm", x)
		if z == nil {
			continue
		}
		for _, name := range []string{"y_mm", "level_mm"} {
			if y == nil {
				y = find(name, x)
			}
		}
		for k, letter := range []string{"x", "y", "z"} {
			add(column{name: e.name + "_" + prefix + letter + suffix, items: itemsOf(x), value: func(out []byte, row, i int) []byte {
				east, south := float64(cell(x, row, i)), float64(cell(z, row, i))
				var up float64
				if y != nil {
					up = float64(cell(y, row, i))
				} else {
					up = ground.at(east, south)
				}
				return appendNumber(out, e.place(v, east, up, south)[k], 3)
			}})
		}
		add(column{name: prefix + "inside" + suffix, items: itemsOf(x), value: func(out []byte, row, i int) []byte {
			east, south := float64(cell(x, row, i)), float64(cell(z, row, i))
			return strconv.AppendBool(out, v.x.holds(east, east) && v.z.holds(south, south))
		}})
		if s.points == nil {
			s.points = itemsOf(x)
		}
	}
	return s
}

// asText keeps a spreadsheet from taking a name for a formula.
func asText(name string) string {
	if start := strings.TrimLeft(name, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		return "'" + name
	}
	return name
}

// writeCSV gives each point of a line its own row. The first column is unique, as Unreal's data tables need.
func (s sheet) writeCSV(w io.Writer) error {
	out, line := csv.NewWriter(w), []string{"row"}
	if s.points != nil {
		line = append(line, "point")
	}
	for _, c := range s.columns {
		line = append(line, asText(c.name))
	}
	err := out.Write(line)
	var text []byte
	for row, written := 0, 0; row < s.rows && err == nil; row++ {
		points := 1
		if s.points != nil {
			points = s.points(row)
		}
		for point := 0; point < points && err == nil; point++ {
			written++
			if line = append(line[:0], strconv.Itoa(written)); s.points != nil {
				line = append(line, strconv.Itoa(point))
			}
			for _, c := range s.columns {
				switch {
				case c.value == nil:
					line = append(line, asText(c.text[row]))
				case c.items == nil || s.points != nil && c.items(row) == points:
					text = c.value(text[:0], row, point)
					line = append(line, string(text))
				default:
					line = append(line, string(c.appendList(nil, row)))
				}
			}
			err = out.Write(line)
		}
	}
	out.Flush()
	return out.Error()
}

func (c column) appendList(out []byte, row int) []byte {
	out = append(out, '[')
	for i := range c.items(row) {
		if i > 0 {
			out = append(out, ',')
		}
		out = c.value(out, row, i)
	}
	return append(out, ']')
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // any string will do
	return data
}

// writeSheets writes an object with a list of rows for each name, joining sheets of one name.
func writeSheets(w io.Writer, sheets []sheet) error {
	out := bufio.NewWriter(w)
	line := []byte("{")
	for first, named := range sheets {
		if slices.ContainsFunc(sheets[:first], func(s sheet) bool { return s.name == named.name }) {
			continue
		}
		if first > 0 {
			line = append(line, ',')
		}
		line = append(append(append(line, '\n'), quoted(named.name)...), ": ["...)
		separator := "\n  {"
		for _, s := range sheets[first:] {
			keys := make([][]byte, len(s.columns))
			for i, c := range s.columns {
				keys[i] = append(quoted(c.name), ':')
			}
			for row := 0; row < s.rows && s.name == named.name; row++ {
				line, separator = append(line, separator...), ",\n  {"
				for i, c := range s.columns {
					switch line = append(line, keys[i]...); {
					case c.value == nil:
						line = append(line, quoted(c.text[row])...)
					case c.items != nil:
						line = c.appendList(line, row)
					case c.quote:
						line = append(c.value(append(line, '"'), row, 0), '"')
					default:
						line = c.value(line, row, 0)
					}
					line = append(line, ',')
				}
				line[len(line)-1] = '}'
				if _, err := out.Write(line); err != nil {
					return err
				}
				line = line[:0]
			}
		}
		line = append(line, "\n]"...)
	}
	_, _ = out.Write(append(line, "\n}\n"...)) // Flush reports it
	return out.Flush()
}
