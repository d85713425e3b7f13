package stage

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// Runner runs the stages of one plugin, here or in another process. It is safe for
// concurrent use, and touches no buffer of a request once Run has returned.
type Runner interface {
	Describe(ctx context.Context) (Description, error)
	Run(ctx context.Context, req *Request) (Result, error)
}

// Description is what a plugin says about itself.
type Description struct {
	Name    string
	Version string
	Schemas []Schema
}

// Validate returns the first way in which the description is malformed, or nil.
func (d Description) Validate() error {
	if !namePattern.MatchString(d.Name) || d.Version == "" || len(d.Version) > 64 {
		return fmt.Errorf("a plugin needs a lower-case name and a version of at most 64 bytes, not %q and %q", d.Name, d.Version)
	}
	for i := range d.Schemas {
		s := &d.Schemas[i]
		if err := s.Validate(); err != nil {
			return err
		}
		if d.Schema(s.Name, s.Version) != s {
			return fmt.Errorf("stage type %s@%d is listed twice", s.Name, s.Version)
		}
	}
	return nil
}

// Schema returns one stage type's schema, or nil.
func (d Description) Schema(name string, version int) *Schema {
	if i := slices.IndexFunc(d.Schemas, func(s Schema) bool { return s.Name == name && s.Version == version }); i >= 0 {
		return &d.Schemas[i]
	}
	return nil
}

// Window is the grid that a stage's outputs, and its inputs unless native, lie on.
type Window struct {
	field.Grid
	// Halo counts the outermost samples on each side that lie beyond the domain. They
	// give stencils true neighbours, are written like any other, and are cut off in the
	// end. A stencil that reaches past the window uses the nearest sample within it.
	Halo int
}

// Request asks for one run of one stage.
type Request struct {
	Type    string
	Version int
	ID      uint32
	Seed    uint64
	Domain  field.Grid
	// HeightRange is the domain's lowest and highest height in millimetres, if the recipe fixes
	// them and the stage decides layout or follows one that does.
	HeightRange *[2]int32
	Window      Window
	Args        Args // with defaults filled in
	Inputs      []Input
	Assets      []AssetData
	Outputs     []Named // a dirty buffer for each raster that is wanted
	Workers     int
	// Progress, if set, is told of each advance, in thousandths, by one goroutine at a time.
	Progress func(permille int)
}

// Input is the field for a Link in a request's arguments. An output that is linked both
// as native and not arrives twice.
type Input struct {
	Link   Link
	Native bool
	field.Field
}

// AssetData is the content for an AssetID in a request's arguments.
type AssetData struct {
	ID   AssetID
	Data []byte
}

// Named is an output and its name.
type Named struct {
	Name string
	field.Field
}

// Result is what a stage returns beside the rasters that it wrote.
type Result struct {
	Records  []Named // every records output, in the schema's order
	Warnings []string
}

// Rejection is the error with which a deciding stage refuses a seed. The engine then tries the next.
type Rejection struct {
	Reason string
	Sketch *Sketch // optional; people see it if no seed passes
}

// Limits on a Sketch.
const (
	MaxSketchSide    = 513 // samples along each edge
	MaxSketchClasses = 256
)

// Sketch is a small map of what a deciding stage saw.
type Sketch struct {
	field.Grid
	Heights []int32 // in millimetres, for shading; or nil
	Classes []uint8 // for each sample, an index into Legend
	Legend  []SketchClass
}

// Valid reports whether there is a sketch, whether it is within the limits, and whether its
// parts fit each other. One that is not valid is dropped, and its rejection stands.
func (s *Sketch) Valid() bool {
	return s != nil && min(s.Cols, s.Rows) >= 1 && max(s.Cols, s.Rows) <= MaxSketchSide && s.Spacing > 0 &&
		len(s.Classes) == s.Len() && (len(s.Heights) == 0 || len(s.Heights) == s.Len()) &&
		len(s.Legend) <= MaxSketchClasses && int(slices.Max(s.Classes)) < len(s.Legend)
}

// SketchClass says what one colour of a Sketch means.
type SketchClass struct {
	Name   string
	Colour uint32 // 0xRRGGBB
}

func (r *Rejection) Error() string { return r.Reason }

// Reject returns a Rejection.
func Reject(format string, args ...any) error {
	return &Rejection{Reason: fmt.Sprintf(format, args...)}
}
