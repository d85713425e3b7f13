package main

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// decimalFlag is a number that is rounded once to its unit, as in a recipe.
type decimalFlag[T ~int64] struct {
	into        *T
	unit        T
	least, most T
	form        string
}

func (f decimalFlag[T]) Type() string   { return "number" }
func (f decimalFlag[T]) String() string { return fixed.Decimal(int64(*f.into), int64(f.unit)) }

func (f decimalFlag[T]) Set(text string) error {
	if metresPattern.MatchString(text) {
		exact, _ := new(big.Rat).SetString(text)
		if n, ok := fixed.Round(exact, int64(f.unit)); ok && f.least <= T(n) && T(n) <= f.most {
			*f.into = T(n)
			return nil
		}
	}
	return fmt.Errorf("write %s", f.form)
}

func levelFlag(into *fixed.Length) pflag.Value {
	return decimalFlag[fixed.Length]{into, fixed.Metre, -world.MaxPosition, world.MaxPosition, "one number of metres, such as 120.5"}
}

func sizeFlag(into *fixed.Length) pflag.Value {
	return decimalFlag[fixed.Length]{into, fixed.Metre, 1, world.MaxPosition, "one number of metres above zero, such as 2.5"}
}

func marginFlag(into *fixed.Length) pflag.Value {
	return decimalFlag[fixed.Length]{into, fixed.Metre, 0, world.MaxPosition, "one number of metres, not below zero, such as 2.5"}
}

func shareFlag(into *fixed.Ratio) pflag.Value {
	return decimalFlag[fixed.Ratio]{into, fixed.One, 0, fixed.One, "a number from 0 to 1, such as 0.5"}
}

func angleFlag(into *fixed.Angle, least, most fixed.Angle) pflag.Value {
	return decimalFlag[fixed.Angle]{into, fixed.Degree, least, most, fmt.Sprintf("a number of degrees, from %v to %v", least, most)}
}

func yawFlag(into *fixed.Angle) pflag.Value {
	return angleFlag(into, -360*fixed.Degree, 360*fixed.Degree)
}

// pointsFlag gathers each use of a flag, as X,Z or, if levels is set, also as X,Y,Z.
type pointsFlag struct {
	many, levels bool
	points       []world.Point
	levelled     []bool // which came with a Y
}

func (f *pointsFlag) Type() string   { return "point" }
func (f *pointsFlag) String() string { return "" }

func (f *pointsFlag) Set(text string) error {
	parts, err := parseMetres(text)
	switch {
	case err != nil:
		return err
	case f.points != nil && !f.many:
		return errors.New("it is given twice; give one point")
	case len(parts) != 2 && !f.levels:
		return errors.New("write X,Z in metres, such as 120,-35.5")
	case len(parts) != 2 && len(parts) != 3:
		return errors.New("write X,Z or X,Y,Z in metres, such as 120,-35.5")
	case slices.Min(parts) < -world.MaxPosition || slices.Max(parts) > world.MaxPosition:
		return fmt.Errorf("it must be within ±%v", world.MaxPosition)
	}
	p := world.Point{X: parts[0], Z: parts[len(parts)-1]}
	if len(parts) == 3 {
		p.Y = parts[1]
	}
	f.points, f.levelled = append(f.points, p), append(f.levelled, len(parts) == 3)
	return nil
}

// maxExtent keeps the arithmetic on a size or a stroke far from overflow. No edit is nearly so large.
const maxExtent = 1_000_000 * fixed.Metre

// extentFlag is W,L, or W alone, which leaves the length 0.
type extentFlag struct{ width, length fixed.Length }

func (f *extentFlag) Type() string   { return "size" }
func (f *extentFlag) String() string { return "" }

func (f *extentFlag) Set(text string) error {
	parts, err := parseMetres(text)
	if err != nil || len(parts) > 2 || slices.Min(parts) < 1 || slices.Max(parts) > maxExtent {
		return errors.New("write W or W,L in metres above zero, such as 30,20")
	}
	f.width, f.length = parts[0], append(parts, 0)[1]
	return nil
}

// numberFlag is a revision or a feature's id. It refuses 0, which the protocol takes for none.
type numberFlag struct{ into *uint64 }

func (f numberFlag) Type() string   { return "number" }
func (f numberFlag) String() string { return strconv.FormatUint(*f.into, 10) }

func (f numberFlag) Set(text string) (err error) {
	if *f.into, err = strconv.ParseUint(text, 10, 64); err != nil || *f.into == 0 {
		return errors.New("write a whole number from 1 up")
	}
	return nil
}
