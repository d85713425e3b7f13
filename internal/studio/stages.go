package studio

import (
	"context"
	"image"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// MaxKeptFields bounds the stage outputs that stay in memory for tiles and the readout.
const MaxKeptFields = 3

// fieldKey names an output of a stage in one world, or what it changed.
type fieldKey struct {
	world   string
	link    stage.Link
	changed bool
}

// shownField is an output. If it is ground, it is on the world's grid and has a span.
type shownField struct {
	field.Field
	key  fieldKey
	span stagegraph.Range
}

type fieldCache struct {
	mu   sync.Mutex
	kept []*shownField // oldest first
}

func (c *fieldCache) find(key fieldKey) *shownField {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.kept, func(f *shownField) bool { return f.key == key }); i >= 0 {
		return c.kept[i]
	}
	return nil
}

func (c *fieldCache) add(f *shownField) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kept = append(c.kept, f); len(c.kept) > MaxKeptFields {
		c.kept = slices.Delete(c.kept, 0, 1)
	}
}

// choose finds an output. With no name, it is the first that is ground, or else the first.
func (v *view) choose(r *http.Request, id, name string) (fieldKey, Output, error) {
	i := slices.IndexFunc(v.info.Stages, func(s Stage) bool { return strconv.FormatUint(uint64(s.ID), 10) == id })
	if i < 0 {
		return fieldKey{}, Output{}, refuse(http.StatusNotFound, "this world has no stage with the id %.40q", id)
	}
	s := v.info.Stages[i]
	i = slices.IndexFunc(s.Outputs, func(o Output) bool { return o.Name == name || name == "" && o.Ground })
	if i < 0 && name != "" {
		return fieldKey{}, Output{}, refuse(http.StatusNotFound, "stage %q has no output %.80q", s.Name, name)
	}
	out := s.Outputs[max(i, 0)]
	changed, err := whole(r, "changed", 0, 0, 1)
	if changed == 1 && !out.Changes {
		err = refuse(http.StatusBadRequest, "output %q of stage %q replaces none of its inputs, so there is no change to show", out.Name, s.Name)
	}
	return fieldKey{v.info.ID, stage.Link{Stage: s.ID, Output: out.Name}, changed == 1}, out, err
}

// field builds the world again keeping only one output, which the stage cache makes quick.
func (s *studio) field(ctx context.Context, v *view, key fieldKey, out Output) (shown *shownField, err error) {
	if shown = s.fields.find(key); shown != nil {
		return shown, nil
	}
	j, plan := v.job, *v.Plan
	plan.Outputs = []stagegraph.Binding{{Name: "after", Link: key.link}}
	if key.changed {
		plan.Outputs = append(plan.Outputs, stagegraph.Binding{Name: "before", Link: out.before})
	}
	plan.Outputs = append(plan.Outputs, v.groundBinding())
	j.recipe.Plan, j.recipe.Seed = &plan, v.Seeds.Resolved
	err = s.aside(ctx, func(ctx context.Context) error {
		if shown = s.fields.find(key); shown != nil {
			return nil // another request has made it meanwhile
		}
		result, err := j.build(ctx)
		if err != nil {
			return err
		}
		fields, env := result.World.Fields, &stage.Env{Workers: j.options.Workers}
		f := &shownField{Field: fields[0], key: key}
		if key.changed {
			err = subtract(ctx, env, f.Field, fields[1])
		} else if out.Ground {
			if f.Field, err = resampled(ctx, env, f.Field, v.Codes.Grid); err == nil {
				f.span, err = world.RangeOf(ctx, env.Workers, field.Samples[int32](f.Data))
			}
		}
		if shown = f; err == nil {
			s.fields.add(f)
		}
		return err
	})
	return shown, err
}

func resampled(ctx context.Context, env *stage.Env, f field.Field, onto field.Grid) (field.Field, error) {
	if f.Grid == onto {
		return f, nil
	}
	out := field.Field{Kind: f.Kind, Grid: onto, Data: make([]byte, onto.Len()*f.Kind.Size())}
	return out, resample.Field(ctx, env, out, f)
}

// subtract leaves in after how it differs from before. A mask has no sign, so it gets the size of the change.
func subtract(ctx context.Context, env *stage.Env, after, before field.Field) error {
	before, err := resampled(ctx, env, before, after.Grid)
	if err != nil {
		return err
	}
	if after.Kind == field.KindHeight {
		values := field.Samples[int32](after.Data)
		for i, b := range field.Samples[int32](before.Data) {
			values[i] -= b
		}
		return nil
	}
	values := field.Samples[uint16](after.Data)
	for i, b := range field.Samples[uint16](before.Data) {
		values[i] = max(values[i], b) - min(values[i], b)
	}
	return nil
}

func (s *studio) getStagePicture(w http.ResponseWriter, r *http.Request, v *view) error {
	name, ok := strings.CutSuffix(r.PathValue("picture"), ".png")
	if !ok {
		return refuse(http.StatusNotFound, "a stage has heights, and OUTPUT.png for each output")
	}
	key, out, err := v.choose(r, r.PathValue("stage"), name)
	if err != nil {
		return err
	}
	f, err := s.field(r.Context(), v, key, out)
	if err != nil {
		return err
	}
	return s.writePicture(w, r, v, func(size int) (*image.RGBA, error) {
		prefix := ""
		if name = out.Name; key.changed {
			name, prefix = "change", "the change, "
		}
		picture, legend, err := preview.DrapeField(r.Context(), v.Codes.Grid, name, f.Field, size, v.job.options.Workers)
		if err != nil && f.Kind == field.KindRecords && r.Context().Err() == nil {
			// The picture is bare, and the legend says why.
			if legend, err = err.Error(), nil; v.job.note != "" {
				legend = "the quick preview is " + v.job.note
			}
		}
		w.Header().Set("X-Legend", url.PathEscape(prefix+legend))
		return picture, err
	})
}

func (s *studio) getStageHeights(w http.ResponseWriter, r *http.Request, v *view) error {
	key, out, err := v.choose(r, r.PathValue("stage"), r.URL.Query().Get("output"))
	if err != nil {
		return err
	} else if !out.Ground {
		return refuse(http.StatusBadRequest, "output %q is not ground; ask for %[1]s.png", out.Name)
	}
	key.changed = false
	f, err := s.field(r.Context(), v, key, out)
	if err != nil {
		return err
	}
	values, low := field.Samples[int32](f.Data), int64(f.span.Min)
	span := max(int64(f.span.Max)-low, 1)
	return writeWindow(w, r, f.Grid, f.span, func(col, row int) uint16 {
		return uint16(((int64(values[row*f.Grid.Cols+col])-low)*65535 + span/2) / span)
	})
}
