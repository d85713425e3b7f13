package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// eyeHeight is that of someone standing, in metres.
const eyeHeight = 1.8

type drawer struct {
	builder
	view      preview.Options
	field     string
	crop, eye numbers
	route     numbers
	surface   surfaceFlags
	rejected  []engine.Rejection
}

// subject is what a picture shows: a world, or one of its outputs over its ground.
type subject struct {
	world  *world.World
	name   string // as the user knows it
	output string // empty for the world itself
}

func drawCommand(c *console) *cobra.Command {
	d := &drawer{builder: builder{console: c}, crop: numbers{form: "X,Z,SIZE", least: 3, most: 3}, eye: numbers{form: "X,Z,HEADING[,HEIGHT]", least: 3, most: 4}}
	d.route = numbers{form: "DISTANCE[,TURN[,HEIGHT]]", least: 1, most: 3}
	cmd := &cobra.Command{
		Use:   "draw WORLD|RECIPE [STAGE[.OUTPUT]] -o PATH",
		Short: "Draw a world, or any output of any stage",
		Long: "Draw a world from above or in perspective, with the materials, water, scatter, caves and layout that it keeps. " +
			"Given a recipe, build it first; given a stage too, run only what that stage needs, and draw its output.",
		Example: "  pcgd draw alpine.world -o map.png\n  pcgd draw alpine.world --crop 900,1200,128 -o close.png\n" +
			"  pcgd draw alpine.world --eye 1024,2000,0,300 -o view.jpg\n  pcgd draw caves.world --route 20 -o inside.jpg\n" +
			"  pcgd draw alpine.hcl land.flow --preview 4 -o flow.png",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return exactly("WORLD or RECIPE")(cmd, args)
			}
			return exactly("RECIPE", "STAGE")(cmd, args)
		},
	}
	d.registerBuild(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&d.output, "output", "o", "", "the `PATH` of the picture: .png, or .jpg")
	flags.IntVar(&d.view.Size, "size", 0, "`N` pixels along the longer side (default up to 1025, or 1280 in perspective)")
	flags.Var(&d.crop, "crop", "draw only the square of this size about this centre, in metres")
	flags.Var(&d.eye, "eye", "look from here, in metres, towards a heading in degrees clockwise from north, from 1.8 m above the ground or from HEIGHT, which is negative in a cave")
	flags.Var(&d.route, "route", "look from this many metres along the route through the caves, turned clockwise from the way onward, from 1.8 m above its floor or from HEIGHT")
	flags.StringVar(&d.field, "field", "", "draw the kept output `NAME` instead")
	flags.BoolVar(&d.view.NoLayout, "no-layout", false, "leave out sites, routes, crossings and the plan of caves")
	d.surface.register(flags, "the surface of a world that has edits (default modified)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := d.check(cmd, args); err != nil {
			return err
		}
		if !isFolder(args[0]) {
			if flags.Changed("surface") || flags.Changed("edits") {
				return usagef("--surface and --edits need a world's folder, and %s is not one; build it first", args[0])
			}
			return d.withPlugins(c, d.drawRecipe)(cmd, args)
		}
		if err := refuseFlags(flags, "needs a recipe, and "+args[0]+" is a world that is built already",
			"seed", "var", "preview", "plugin*", "in-process", "no-cache", "cache-*", "max-memory"); err != nil {
			return err
		}
		if len(args) > 1 {
			return usagef("a world keeps outputs, not stages; give its recipe, or use --field NAME")
		}
		return d.drawWorld(cmd.Context(), args[0])
	}
	return cmd
}

func (d *drawer) check(cmd *cobra.Command, args []string) error {
	switch size := d.view.Size; {
	case !pictureFile.names(d.output):
		return usagef("draw needs -o PATH, ending in .png or .jpg")
	case cmd.Flags().Changed("size") && (size < preview.MinSize || size > preview.MaxSize):
		return usagef("--size must be %d to %d", preview.MinSize, preview.MaxSize)
	case d.crop.values != nil && d.eye.values != nil:
		return usagef("--crop is for views from above; leave out either it or --eye")
	case d.route.values != nil && (d.crop.values != nil || d.eye.values != nil):
		return usagef("--route places the eye itself; leave out --eye and --crop")
	case d.field != "" && len(args) > 1:
		return usagef("name either a stage or a --field")
	}
	if v := d.crop.values; v != nil {
		if d.view.Crop = (&preview.Crop{X: v[0], Z: v[1], Size: v[2]}); v[2] < 0.01 {
			return usagef("the size of --crop must be at least 0.01 m")
		}
	}
	if d.eye.values != nil {
		v := slices.Concat(d.eye.values, []float64{eyeHeight})
		if d.view.Eye = (&preview.Eye{X: v[0], Z: v[1], Heading: v[2], Height: v[3]}); v[3] == 0 {
			return usagef("the height of --eye must be above 0, or below it in a cave")
		}
	}
	if d.route.values != nil {
		v := []float64{0, 0, eyeHeight}
		copy(v, d.route.values)
		d.view.Eye = &preview.Eye{OnRoute: true, Distance: v[0], Heading: v[1], Height: v[2]}
	}
	d.view.Workers = d.workers
	if err := d.checkWorkers(); err != nil {
		return err
	}
	return pictureFile.check(d.output)
}

func (d *drawer) drawWorld(ctx context.Context, dir string) error {
	r, err := world.Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	if err := d.checkField(r.Plan); err != nil {
		return err
	}
	ground, err := d.surface.open(ctx, r, dir, edit.Modified)
	if err != nil {
		return err
	}
	source, err := ground.source(ctx)
	if err != nil {
		return err
	}
	w, err := source.Load(ctx)
	if err != nil {
		return err
	}
	if ground.state != nil && ground.surface == edit.Modified && d.field == "" {
		d.view.Digs = ground.state.Digs()
	}
	return d.draw(ctx, d.kept(w))
}

func (d *drawer) checkField(plan *stagegraph.Plan) error {
	var names []string
	for _, b := range plan.Outputs {
		names = append(names, b.Name)
	}
	if d.field != "" && !slices.Contains(names, d.field) {
		return fmt.Errorf("the world keeps no output %q%s", d.field, suggest.Remedy(d.field, names))
	}
	return nil
}

// kept is the subject that --field names. The ground is drawn bare.
func (d *drawer) kept(w *world.World) subject {
	s := subject{world: w, name: d.field, output: d.field}
	if d.field == stagegraph.HeightOutput {
		s.world, s.output = &world.World{Manifest: w.Manifest, Codes: w.Codes}, ""
		s.world.Outputs = nil
	}
	return s
}

func (d *drawer) drawRecipe(ctx context.Context, args []string) error {
	recipe, err := d.load(ctx, d.console, args[0])
	if err == nil {
		err = d.checkField(recipe.Plan)
	}
	if err != nil {
		return err
	}
	var s subject
	if len(args) > 1 {
		if recipe.Plan, s, err = narrow(recipe.Plan, d.catalog(), args[1]); err != nil {
			return err
		}
	}
	result, err := d.run(ctx, recipe)
	if err != nil {
		return err
	}
	d.rejected = result.Rejections
	if s.world = result.World; len(args) == 1 {
		s = d.kept(result.World)
	}
	return d.draw(ctx, s)
}

func (d *drawer) draw(ctx context.Context, s subject) error {
	picture, kind, legend, err := d.render(ctx, s)
	if err != nil {
		return err
	}
	err = writeOutput(ctx, d.output, func(w io.Writer) error {
		if strings.EqualFold(filepath.Ext(d.output), ".png") {
			return preview.WritePNG(ctx, w, picture, d.workers)
		}
		return preview.WriteJPEG(w, picture)
	})
	if err != nil {
		return err
	}
	size, scale := picture.Rect.Size(), s.world.Plan.Domain.Preview
	d.result(struct {
		Output   string        `json:"output"`
		Pixels   [2]int        `json:"pixels"`
		Field    string        `json:"field,omitempty"`
		Kind     field.Kind    `json:"kind"`
		Legend   string        `json:"legend"`
		Preview  int           `json:"preview,omitempty"`
		Rejected []attemptView `json:"rejected,omitempty"`
	}{d.output, [2]int{size.X, size.Y}, s.name, kind, legend, scale, attemptViews(d.rejected)}, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %d × %d pixels of %s; %s\n", d.output, size.X, size.Y, cmp.Or(s.name, "the world"), legend)
		printPreview(w, s.world.Plan)
	})
	return nil
}

func (d *drawer) render(ctx context.Context, s subject) (picture *image.RGBA, kind field.Kind, legend string, err error) {
	if s.output == "" {
		d.view.NoLayout = d.view.NoLayout || s.name != "" // ground that is named is drawn bare
		picture, err = preview.Draw(ctx, s.world, d.view)
		return picture, field.KindHeight, fmt.Sprintf("heights %v", s.world.Range), err
	}
	if d.view.Eye != nil {
		return nil, 0, "", usagef("--eye shows worlds and ground, and %s is neither; draw it from above", s.name)
	}
	f := s.world.Fields[slices.IndexFunc(s.world.Outputs, func(o world.Output) bool { return o.Name == s.output })]
	picture, legend, err = preview.DrawField(ctx, s.world, s.name[strings.LastIndex(s.name, ".")+1:], f, d.view)
	return picture, f.Kind, legend, err
}
