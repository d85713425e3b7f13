package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// choice is a flag with a fixed set of values.
type choice struct {
	value   string
	choices []string
}

func (c *choice) Type() string { return strings.Join(c.choices, "|") }

func (c *choice) String() string { return c.value }

func (c *choice) Set(text string) error {
	if c.value = strings.ToLower(text); !slices.Contains(c.choices, c.value) {
		return fmt.Errorf("use one of: %s", strings.Join(c.choices, ", "))
	}
	return nil
}

// numbers is a flag that holds a few numbers between commas.
type numbers struct {
	form        string
	least, most int
	values      []float64
}

func (n *numbers) Type() string { return n.form }

func (n *numbers) String() string { return "" }

func (n *numbers) Set(text string) error {
	const limit = 1e8
	parts := strings.Split(text, ",")
	n.values = nil
	for _, part := range parts {
		v, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(math.Abs(v) <= limit) || len(parts) < n.least || len(parts) > n.most {
			return fmt.Errorf("write %s, as numbers within ±%.0f", n.form, limit)
		}
		n.values = append(n.values, v)
	}
	return nil
}

// length returns the i-th of a flag's metres, or 0 if it was not given.
func (n *numbers) length(i int) fixed.Length {
	if i >= len(n.values) {
		return 0
	}
	return fixed.Length(math.Round(n.values[i] * float64(fixed.Metre)))
}

var metresPattern = regexp.MustCompile(`^[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?$`)

// parseMetres rounds each of a list of decimals once, as a recipe does.
func parseMetres(text string) (lengths []fixed.Length, err error) {
	for part := range strings.SplitSeq(text, ",") {
		if part = strings.TrimSpace(part); !metresPattern.MatchString(part) {
			return nil, errors.New("write metres with commas between them, such as 120,-35.5")
		}
		exact, _ := new(big.Rat).SetString(part)
		n, ok := fixed.Round(exact, int64(fixed.Metre))
		if !ok {
			return nil, fmt.Errorf("it must be within ±%v", world.MaxPosition)
		}
		lengths = append(lengths, fixed.Length(n))
	}
	return lengths, nil
}
