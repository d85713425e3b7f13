package gate

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stage"
)

// MaxSeeds bounds Rules.Seeds, since a report holds a picture of each.
const MaxSeeds = 10000

// Rules are a recipe's gate block. The default of each bound is one that nothing can miss.
type Rules struct {
	Seeds int `param:"seeds" default:"20" min:"1" max:"10000"`

	MaxClosedBasins fixed.Ratio  `param:"max_closed_basins" default:"1" min:"0" max:"1"`
	MinConcavity    fixed.Ratio  `param:"min_concavity" default:"-100" min:"-100" max:"100"`
	MaxConcavity    fixed.Ratio  `param:"max_concavity" default:"100" min:"-100" max:"100"`
	MaxGridBias     fixed.Ratio  `param:"max_grid_bias" default:"1" min:"0" max:"1"`
	MinRelief       fixed.Length `param:"min_relief" default:"0" min:"0" max:"2000000"`
	MaxRelief       fixed.Length `param:"max_relief" default:"2000000" min:"0" max:"2000000"`
	MinSlope        fixed.Angle  `param:"min_slope" default:"0" min:"0" max:"90"`
	MaxSlope        fixed.Angle  `param:"max_slope" default:"90" min:"0" max:"90"`
	MinSteepSlope   fixed.Angle  `param:"min_steep_slope" default:"0" min:"0" max:"90"`
	MaxSteepSlope   fixed.Angle  `param:"max_steep_slope" default:"90" min:"0" max:"90"`
	MinQuiet        fixed.Ratio  `param:"min_quiet" default:"0" min:"0" max:"1"`
	MaxQuiet        fixed.Ratio  `param:"max_quiet" default:"1" min:"0" max:"1"`

	Reference        stage.Asset     `param:"reference,optional"`
	ReferenceFormat  string          `param:"reference_format" default:"auto" choices:"auto hgt asc png r16" infer:"reference \\.(r16|raw)$=r16"`
	ReferenceRange   [2]fixed.Length `param:"reference_range" default:"[0, 0]" min:"-1000000" max:"1000000"`
	ReferenceSize    [2]int          `param:"reference_size" default:"[0, 0]" min:"0" max:"32768"`
	ReferenceSpacing fixed.Length    `param:"reference_spacing" default:"0" min:"0" max:"100000"`
	Tolerance        fixed.Ratio     `param:"tolerance" default:"0.25" min:"0" max:"100"`

	MinPassRate     fixed.Ratio `param:"min_pass_rate" default:"1" min:"0" max:"1"`
	MinFirstTryRate fixed.Ratio `param:"min_first_try_rate" default:"0" min:"0" max:"1"`
	MaxRetries      int         `param:"max_retries" default:"32" min:"0" max:"32"`

	ForbidIdle bool     `param:"forbid_idle" default:"false"`
	Owners     []Budget `param:"owner"`

	MaxSeconds       fixed.Ratio `param:"max_seconds" default:"0" min:"0" max:"2000"`
	MaxVolumeSeconds fixed.Ratio `param:"max_volume_seconds" default:"0" min:"0" max:"2000"`
	MaxMemoryMiB     int         `param:"max_memory_mib" default:"0" min:"0" max:"16777216"`
}

// Budget bounds an owner's share of the ground.
type Budget struct {
	ID       uint32
	Name     string      `param:"name"`
	MinShare fixed.Ratio `param:"min_share" default:"0" min:"0" max:"100"`
	MaxShare fixed.Ratio `param:"max_share" default:"100" min:"0" max:"100"`
}

// unbounded is the default of the bounds on ratios that have no natural limit.
const unbounded = 100

// Check refuses bounds that contradict each other.
func (r *Rules) Check() error {
	for _, m := range landMeasures {
		if low, high := m.bounds(r); low > high {
			return fmt.Errorf("min_%s is above max_%[1]s; no seed could pass", m.name)
		}
	}
	for i, b := range r.Owners {
		if b.MinShare > b.MaxShare {
			return fmt.Errorf("the min_share of owner %q is above its max_share; no seed could pass", b.Name)
		}
		if slices.ContainsFunc(r.Owners[:i], func(other Budget) bool { return other.Name == b.Name }) {
			return fmt.Errorf("owner %q has two budgets; keep one", b.Name)
		}
	}
	return nil
}

// CheckOwners refuses a budget for an owner that the recipe lacks.
func (r *Rules) CheckOwners(owners []string) error {
	for _, b := range r.Owners {
		if !slices.Contains(owners, b.Name) {
			return fmt.Errorf("there is a budget for %q, which is not in recipe.owners%s", b.Name, suggest.Remedy(b.Name, owners))
		}
	}
	return nil
}

func ratio(r fixed.Ratio) float64   { return float64(r) / float64(fixed.One) }
func metres(l fixed.Length) float64 { return float64(l) / float64(fixed.Metre) }
func degrees(a fixed.Angle) float64 { return float64(a) / float64(fixed.Degree) }
