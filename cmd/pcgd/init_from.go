package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stage"
)

const (
	usualSide     = 4097 // the most samples a side, unless a spacing is asked for
	largestSide   = 16385
	widestSpacing = 10_000_000 // millimetres; the most that a domain takes
)

// survey is an elevation file to write a recipe for.
type survey struct {
	path            string
	crop, size      []int
	spacing         string
	format          choice
	channel, noData string
}

// read reads the file, settling what it leaves open. The options then hold every setting that it needs.
func (s survey) read(ctx context.Context) (*dem.File, dem.Options, error) {
	o := dem.Options{Format: rawFormatOf(s.path)}
	o.Format, o.Channel, o.NoData = cmp.Or(s.format.value, o.Format), s.channel, s.noData
	copy(o.Crop[:], s.crop)
	copy(o.Size[:], s.size)
	data, err := files.Read(s.path, dsl.MaxAssetBytes)
	if err != nil {
		return nil, o, err
	}
	env := &stage.Env{Workers: 1}
	file, err := dem.Read(ctx, env, data, o)
	// Floats in the wrong order, and an array of millimetres, may be too large for heights at all.
	second := o
	if o.Format == "r32" {
		second.ByteOrder = "big"
	} else if strings.EqualFold(filepath.Ext(s.path), ".npy") {
		second.Units = "millimetres"
	}
	if err != nil && second != o {
		if other, otherErr := dem.Read(ctx, env, data, second); otherErr == nil {
			file, o, err = other, second, nil
		}
	}
	if err != nil {
		return nil, o, fmt.Errorf("%s: %w%s", s.path, err, flagsFor(err))
	}
	first, g := o, file.Guessed
	o.Range, o.Units, o.ByteOrder = g.Range, cmp.Or(o.Units, g.Units), cmp.Or(o.ByteOrder, g.ByteOrder)
	if file.Format == "hgt" {
		o.Latitude = dem.LatitudeIn(filepath.Base(s.path))
	}
	if o != first {
		file, err = dem.Read(ctx, env, data, o)
	}
	o.Size = g.Size
	return file, o, err
}

// flagsFor names the flags for the parameters that an error asks for, since there is no recipe yet to set them in.
func flagsFor(err error) string {
	_, remedy, _ := strings.Cut(err.Error(), " set ")
	flags := regexp.MustCompile(`\b(size|format|channel|nodata)\b`).FindAllString(remedy, -1)
	if slices.Sort(flags); flags == nil {
		return ""
	}
	return " (init takes --" + strings.Join(slices.Compact(flags), " and --") + ")"
}

// domain returns samples and a spacing that give the land its true size, to within half a sample.
func (s survey) domain(file *dem.File, cell [2]int64) (samples [2]int64, spacing int64, err error) {
	extent := [2]int64{cell[0] * int64(file.Heights.Cols-1), cell[1] * int64(file.Heights.Rows-1)} // micrometres
	longest := max(extent[0], extent[1])
	spacing = max(fixed.RoundDiv(min(cell[0], cell[1]), 1000), 1)
	if 200*min(cell[0], cell[1]) > 199*max(cell[0], cell[1]) && s.spacing == "" && spacing <= widestSpacing && max(file.Heights.Cols, file.Heights.Rows) <= usualSide {
		return [2]int64{int64(file.Heights.Cols), int64(file.Heights.Rows)}, spacing, nil // square cells are copied
	}
	if spacing = max(spacing, fixed.CeilDiv(longest, 1000*(usualSide-1))); spacing > 10_000 {
		spacing = min(1000*fixed.CeilDiv(spacing, 1000), widestSpacing)
	}
	if s.spacing != "" {
		metres, err := strconv.ParseFloat(s.spacing, 64)
		if err != nil || !(metres >= 0.001 && metres <= widestSpacing/1000) {
			return samples, 0, usagef("--spacing is %q; give metres from 0.001 to 10000, such as 2 or 0.5", s.spacing)
		}
		spacing = int64(1000*metres + 0.5)
	}
	for i := range samples {
		samples[i] = max(fixed.RoundDiv(extent[i], 1000*spacing), 1) + 1
	}
	if max(samples[0], samples[1]) > largestSide {
		err = fmt.Errorf("at that spacing the land takes %d × %d samples, and a side has at most %d; add --crop, or give --spacing %s or more",
			samples[0], samples[1], largestSide, fixed.Decimal(fixed.CeilDiv(longest, 1000*(largestSide-1)), 1000))
	}
	return samples, spacing, err
}

// stem is the file's name, fit to name a recipe.
func (s survey) stem() string {
	name, _, _ := strings.Cut(filepath.Base(s.path), ".")
	return recipeName(name)
}

func recipeName(name string) string {
	name = strings.Trim(regexp.MustCompile(`[^a-z0-9_]+`).ReplaceAllString(strings.ToLower(name), "_"), "_")
	if name == "" || name[0] <= '9' {
		name = strings.TrimSuffix("land_"+name, "_")
	}
	return name[:min(len(name), 60)]
}

// pathFrom spells the file's path as a string in a recipe that is kept at recipe.
func (s survey) pathFrom(recipe string) string {
	resolved := func(dir string) string {
		dir, _ = filepath.Abs(dir)
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			return target
		}
		return dir
	}
	path := filepath.Join(resolved(filepath.Dir(s.path)), filepath.Base(s.path))
	if relative, err := filepath.Rel(resolved(filepath.Dir(recipe)), path); err == nil {
		path = relative
	}
	return recipeString(filepath.ToSlash(path))
}

func recipeString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "${", "$${", "%{", "%%{").Replace(text) + `"`
}

// settings lists the import's parameters, each guess under a comment that says so.
func (s survey) settings(file *dem.File, o dem.Options) string {
	var text strings.Builder
	set := func(when bool, comment, format string, args ...any) {
		if when {
			fmt.Fprintf(&text, "\n  # %s\n  %s\n", comment, fmt.Sprintf(format, args...))
		}
	}
	set(s.format.value != "", "The file's format.", "format = %q", file.Format)
	set(s.format.value == "" && (file.Guessed.Format != "" || o.Format != ""), "A guess, since the file does not name its format.", "format = %q", file.Format)
	set(o.Channel != "", "The one that holds the heights.", "channel = %s", recipeString(o.Channel))
	set(o.NoData != "", "The value that marks a void.", "nodata = %s", recipeString(o.NoData))
	set(o.Size != [2]int{}, "Columns and rows, since the file has no header.", "size = [%d, %d]", o.Size[0], o.Size[1])
	set(o.Format == "r16" || o.Format == "r32", "A guess: the other order makes noise.", "byte_order = %q", cmp.Or(o.ByteOrder, "little"))
	set(o.Latitude != "", "From the file's name. It gives the cells their width.", "latitude = %q", o.Latitude)
	set(o.Range[1] != 0, "A guess: the file has no scale. Give the heights of black and white, or of 0 and 1.", "range = [0, %d]", o.Range[1]/fixed.Metre)
	set(o.Units != "", "A guess: the file does not say what its heights are in.", "units = %q", o.Units)
	set(o.Crop != [4]int{}, "Column, row, columns, rows.", "crop = [%d, %d, %d, %d]", o.Crop[0], o.Crop[1], o.Crop[2], o.Crop[3])
	set(file.Voids != nil, "The file has voids. Also: nearest, lowest, level, error.", `voids = "smooth"`)
	set(file.Cell[0] != 0, "Keeps the land's true proportions, whatever the domain's.", `fit = "shape"`)
	return text.String()
}

// recipe returns a recipe that imports the file, to be kept at path.
func (s survey) recipe(ctx context.Context, path string) ([]byte, error) {
	file, options, err := s.read(ctx)
	if err != nil {
		return nil, err
	}
	heights, cell, note := file.Heights, file.Cell, "The land's true size."
	low, high := int64(slices.Min(heights.Values)), int64(slices.Max(heights.Values))
	if cell[0] == 0 {
		const widthOverRelief = 8 // as in hill country
		metres := max(widthOverRelief*(high-low)/1000/int64(max(heights.Cols, heights.Rows)), 1)
		cell, note = [2]int64{1e6 * metres, 1e6 * metres}, "A guess: the file does not say how far apart its samples are. Correct the spacing."
		if s.spacing != "" {
			_, spacing, err := s.domain(file, [2]int64{1, 1})
			if err != nil {
				return nil, err
			}
			cell, note = [2]int64{1000 * spacing, 1000 * spacing}, "The file's own samples."
		}
	}
	samples, spacing, err := s.domain(file, cell)
	if err != nil {
		return nil, err
	}
	metres := func(mm int64) string { return fixed.Decimal(mm, 1000) }
	return fmt.Appendf(nil, `# Land from an elevation file: %d × %d samples, %s × %s m apart, from %s to %s m high.

recipe %q {
  version = 1
  seed    = 1
  owners  = ["source"]
}

# %s
domain {
  samples = [%d, %d]
  spacing = %s
}

stage "survey" {
  uses  = "macro/import@1"
  id    = 10
  owner = "source"

  path = %s
%s}

output {
  height = stage.survey.height
}
`, heights.Cols, heights.Rows, metres(fixed.RoundDiv(cell[0], 1000)), metres(fixed.RoundDiv(cell[1], 1000)), metres(low), metres(high),
		recipeName(strings.TrimSuffix(filepath.Base(path), ".hcl")), note, samples[0], samples[1], metres(spacing), s.pathFrom(path), s.settings(file, options)), nil
}

// rawFormatOf names the formats that have no header to tell them by.
func rawFormatOf(path string) string {
	return map[string]string{".r16": "r16", ".raw": "r16", ".r32": "r32", ".f32": "r32"}[strings.ToLower(filepath.Ext(path))]
}
