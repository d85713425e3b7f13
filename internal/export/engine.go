package export

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/files"
)

// NoteName is the file in an engine's folder that says what to type.
const NoteName = "IMPORT.txt"

// maxNamed bounds the sites that one warning names.
const maxNamed = 12

// Engines lists what PrepareEngine accepts.
var Engines = []string{unreal.name, unity.name, godot.name}

// engine is all that differs between engines.
type engine struct {
	name, title string
	axes        string // for the note
	// size chooses a size for a world, and accepts says whether one may be asked for.
	size        func(cols, rows int, fit string) (int, int)
	accepts     func(cols, rows int) bool
	sizes       string // what it accepts, in words
	squareCells bool
	// place turns the world's millimetres into the engine's x, y and z.
	place   func(v view, x, y, z float64) [3]float64
	yawSign float64
	// heights adds a file of heights, and returns the settings that import it.
	heights func(k *Kit, stem string, c *coded) []Setting
	// cover adds the weights and the holes, and notes how to import them and the ground.
	cover func(ctx context.Context, k *Kit, l *land) error
}

// Setting is one thing to type into an engine.
type Setting struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// Layer says where a material's weights are.
type Layer struct {
	Material string `json:"material"`
	File     string `json:"file"`
	Channel  string `json:"channel,omitempty"`
}

// Summary is the content of export.json.
type Summary struct {
	Engine  string     `json:"engine"`
	World   string     `json:"world"`           // its digest
	State   string     `json:"state,omitempty"` // that of its edits, if they are shown
	Samples [2]int     `json:"samples"`
	Origin  [2]float64 `json:"origin_mm"` // of the north-west sample, in the world
	Spacing [2]float64 `json:"spacing_mm"`
	ZMin    int32      `json:"z_min_mm"`
	ZMax    int32      `json:"z_max_mm"`
	// Exact says that the heights are the tiles' own samples.
	Exact    bool      `json:"exact"`
	Preview  int       `json:"preview,omitempty"`
	CutOff   []int64   `json:"sites_cut_off"`
	Settings []Setting `json:"settings"`
	Water    []Setting `json:"water_settings,omitempty"`
	Layers   []Layer   `json:"layers"`
	Warnings []string  `json:"warnings"`
	Files    []string  `json:"files"`
}

// Kit is an engine's folder, ready to be written.
type Kit struct {
	Folder
	Summary Summary
	view    view
	note    strings.Builder
}

// PrepareEngine reads a world for one of Engines. Fit is Crop, Pad or Resample, and a zero size leaves the choice to it.
func PrepareEngine(ctx context.Context, r *Source, name, fit string, size [2]int) (*Kit, error) {
	i := slices.Index(Engines, name)
	if i < 0 {
		return nil, fmt.Errorf("there is no engine %q; choose one of %s", name, strings.Join(Engines, ", "))
	}
	e, g := []*engine{&unreal, &unity, &godot}[i], r.Plan.Domain.Grid
	if size == [2]int{} {
		size[0], size[1] = e.size(g.Cols, g.Rows, fit)
	} else if !e.accepts(size[0], size[1]) {
		return nil, fmt.Errorf("%s does not take %d × %d samples; give --size %s, or leave it out", e.title, size[0], size[1], e.sizes)
	}
	l, err := readLand(ctx, r)
	if err != nil {
		return nil, err
	}
	k := &Kit{Summary: Summary{
		Engine: name, World: r.Digests.World.String(), Samples: size, ZMin: r.Range.Min, ZMax: r.Range.Max, Preview: r.Plan.Domain.Preview,
		CutOff: []int64{}, Layers: []Layer{}, Warnings: []string{},
	}}
	k.say("Importing into %s\n\nWorld %s\n", e.title, k.Summary.World)
	if r.state != nil {
		k.Summary.State = r.state.Digest().String()
		k.say("Edited to revision %d, state %s\n", r.state.Revision(), k.Summary.State)
	}
	k.say("No engine was run to check this folder. It follows the engine's documentation and source,\nand menus vary between releases.\n")
	k.fit(e, r, fit)
	ground, err := l.heightsOn(ctx, k.view)
	if err != nil {
		return nil, err
	}
	k.Summary.Settings = e.heights(k, "height", &ground)
	if err := e.cover(ctx, k, l); err != nil {
		return nil, err
	}
	if err := k.addWater(ctx, e, l, &ground); err != nil {
		return nil, err
	}
	k.addRecords(e, l)
	k.Add("export", ".json", func(w io.Writer) error { return writeJSON(w, k.Summary) })
	k.Add(strings.TrimSuffix(NoteName, ".txt"), ".txt", files.Bytes([]byte(k.note.String())))
	k.Summary.Files = k.Names
	return k, nil
}

func writeJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(value)
}

func (k *Kit) say(format string, args ...any) { fmt.Fprintf(&k.note, format+"\n", args...) }

func (k *Kit) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(k.Summary.Warnings, text) {
		k.Summary.Warnings = append(k.Summary.Warnings, text)
		k.say("WARNING: %s.\n", text)
	}
}

func (k *Kit) list(settings []Setting) {
	for _, s := range settings {
		k.say("  %-23s %v", s.Name+":", s.Value)
	}
	k.say("")
}

// number prints in full, never with an exponent.
func number(v float64) json.Number { return json.Number(appendNumber(nil, v, 9)) }

// fit places the export's samples, and says what that did to the world.
func (k *Kit) fit(e *engine, r *Source, fit string) {
	s, g := &k.Summary, r.Plan.Domain.Grid
	cols, rows, keep := s.Samples[0], s.Samples[1], keepsakes(r.Gameplay(), g)
	if s.Preview > 1 {
		k.say("WARNING: this world is a PREVIEW at 1/%d of its recipe's resolution.\n", s.Preview)
	}
	if s.Exact = fit != Resample || cols == g.Cols && rows == g.Rows; s.Exact {
		k.view = crop(g, cols, rows, keep)
		whose := "the verified tiles' own samples"
		if r.state != nil {
			whose = "the edited ground's samples, rounded to 16 bits"
		}
		k.say("The heights are %s: %d x %d of the world's %d x %d, from column %s and row %s.\n",
			whose, min(cols, g.Cols), min(rows, g.Rows), g.Cols, g.Rows,
			number((k.view.x.from-float64(g.X))/k.view.x.step), number((k.view.z.from-float64(g.Z))/k.view.z.step))
		const muchLost = 10 // per cent
		if lost := 100 - 100*int64(min(cols, g.Cols)*min(rows, g.Rows))/int64(g.Len()); lost > muchLost {
			offer := ""
			if across, down := unrealLargest(g.Cols, g.Rows); e.name == "unreal" && across*down > cols*rows {
				offer = fmt.Sprintf(", and --size %d,%d crops less", across, down)
			}
			k.warn("the crop to %d x %d leaves out %d%% of the world; %s%s", cols, rows, lost, remedy(e, g), offer)
		}
		if cols > g.Cols || rows > g.Rows {
			k.warn("the world is %d x %d samples, so its east and south edges are repeated to fill %d x %d", g.Cols, g.Rows, cols, rows)
		}
	} else {
		if k.view = viewOf(g).stretched(cols, rows); e.squareCells {
			step := max(k.view.x.step, k.view.z.step)
			k.view.x.step, k.view.z.step = step, step
		}
		k.warn("resampled from %d x %d to %d x %d, so this export differs from the verified tiles, and from a server's collision", g.Cols, g.Rows, cols, rows)
	}
	s.Origin, s.Spacing = [2]float64{k.view.x.from, k.view.z.from}, [2]float64{k.view.x.step, k.view.z.step}
	var cut []string
	for _, item := range keep {
		if !k.view.keeps(item) {
			if cut = append(cut, fmt.Sprint(item.kind, " ", item.id)); item.kind != "route" {
				s.CutOff = append(s.CutOff, item.id)
			}
		}
	}
	if len(cut) > maxNamed {
		cut = append(cut[:maxNamed], fmt.Sprintf("and %d more", len(cut)-maxNamed))
	}
	if len(cut) > 0 {
		k.warn("the crop cuts off all or part of %s; %s", strings.Join(cut, ", "), remedy(e, g))
	}
}

func remedy(e *engine, g field.Grid) string {
	if cols, rows := e.size(g.Cols, g.Rows, Pad); cols >= g.Cols && rows >= g.Rows {
		return "--fit pad or --fit resample keeps everything"
	}
	return "--fit resample keeps everything"
}

func (k *Kit) addGrey(stem string, r field.Raster[uint8]) string {
	return k.Add(stem, ".png", func(w io.Writer) error {
		return streamPNG(w, r.Cols, r.Rows, grey8, func(row int, out []byte) { copy(out, r.Row(row)) })
	})
}

// addWeights adds a grey image for each material.
func (k *Kit) addWeights(l *land, weights []field.Raster[uint8]) {
	for i, m := range l.materials {
		// The ending keeps an engine from reading a tile's address or a size in the material's name.
		k.Summary.Layers = append(k.Summary.Layers, Layer{Material: m.Name, File: k.addGrey(fmt.Sprintf("layer%d_%.40s_weight", i, m.Name), weights[i])})
	}
}

func (k *Kit) listLayers(how string) {
	k.say("MATERIALS\n")
	if len(k.Summary.Layers) == 0 {
		k.say("This world has no materials, so there are no weight maps.\n")
		return
	}
	k.say("%s\nThe weights sum to exactly 255 at every pixel. They are linear, not sRGB, and north is at the top.\n", how)
	for i, layer := range k.Summary.Layers {
		k.say("  %2d  %-20q %s", i, layer.Material, strings.TrimSpace(layer.File+" "+layer.Channel))
	}
	k.say("")
}

const noHoles = "HOLES\n\nThis world has no holes.\n"

func (k *Kit) addWater(ctx context.Context, e *engine, l *land, ground *coded) error {
	k.say("WATER\n")
	if len(l.water.Values) == 0 {
		k.say("This world has no water.\n")
		return nil
	}
	surface, wet, err := l.waterOn(ctx, k.view, ground)
	if err != nil {
		return err
	}
	k.say("%s is white where there is water, with north at the top. The water's surface is a second\n"+
		"heightmap, which follows the ground where that is dry. Its settings are:\n", k.addGrey("water_mask", wet))
	k.Summary.Water = e.heights(k, "water_surface", &surface)
	k.list(k.Summary.Water)
	return nil
}

func (k *Kit) addRecords(e *engine, l *land) {
	k.say("LAYOUT AND SCATTER\n\nColumns that end in _mm and _mdeg are the world's own: x east, y up, z south, and yaw from east\n"+
		"toward south. Those that start with %s_ are ready to use with the ground placed as above:\n%s\n"+
		"A yaw turns a model's +X to where it should face. \"inside\" is false beyond the exported ground.\n", e.name, e.axes)
	var decided []sheet
	// This name is spoken for, whatever the outputs are called.
	k.taken["export.json"] = true
	defer delete(k.taken, "export.json")
	k.say("  %s", k.Add("layout", ".json", func(w io.Writer) error { return writeSheets(w, decided) }))
	for _, t := range l.decided {
		s := sheetOf(t, e, k.view, &l.ground)
		decided = append(decided, s)
		k.say("  %s", k.Add("layout_"+t.name, ".csv", s.writeCSV))
	}
	for _, t := range l.kept {
		s := sheetOf(t, e, k.view, &l.ground)
		k.say("  %s, %s", k.Add(t.name, ".json", func(w io.Writer) error { return writeSheets(w, []sheet{s}) }), k.Add(t.name, ".csv", s.writeCSV))
	}
}
