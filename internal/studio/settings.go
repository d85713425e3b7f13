package studio

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"math/big"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/dsl"
)

// MaxSettingsBytes bounds the body of a request.
const MaxSettingsBytes = 64 << 10

var (
	numberPattern = regexp.MustCompile(`^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$`)
	listPattern   = regexp.MustCompile(`^\[[-+0-9eE.,\[\]\s]*\]$`)
	wordsPattern  = regexp.MustCompile(`^[\pL\pN_# -]*$`)
)

func variablesOf(declared []dsl.Variable, given map[string]string) []Variable {
	bound := func(r *big.Rat) *float64 {
		if r == nil {
			return nil
		}
		f, _ := r.Float64()
		return &f
	}
	all := []Variable{}
	for _, d := range declared {
		v := Variable{Name: d.Name, Description: d.Description, Type: "string", Default: d.Default, Min: bound(d.Min), Max: bound(d.Max)}
		if text, ok := given[d.Name]; ok {
			v.Default = text
		}
		switch text := strings.TrimSpace(v.Default); {
		case d.Text:
		case text == "true" || text == "false":
			v.Type = "bool"
		case strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{"):
			v.Type = "list"
		case numberPattern.MatchString(text) || d.Min != nil || d.Max != nil:
			v.Type = "number"
		}
		all = append(all, v)
	}
	return all
}

// showSettings makes the seed and the variables agree with the settings. The caller holds mu.
func (s *studio) showSettings() {
	s.state.Seed = cmp.Or(s.state.Settings.Seed, s.state.Seed)
	s.state.Variables = slices.Clone(s.state.Variables)
	for i, v := range s.state.Variables {
		value, ok := s.state.Settings.Variables[v.Name]
		if !ok {
			value = v.Default
		}
		s.state.Variables[i].Value = value
	}
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, refuse(http.StatusBadRequest, "the seed is %.40q; write a whole number from 0 to %d", text, uint64(math.MaxUint64))
	}
	return seed, nil
}

func (s *studio) postSettings(w http.ResponseWriter, r *http.Request) error {
	var asked Settings
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, MaxSettingsBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&asked); err != nil {
		return refuse(http.StatusBadRequest, `%v; send texts, as in {"seed": "7", "variables": {"relief": "300"}}`, err)
	}
	if asked.Seed != "" {
		if _, err := parseSeed(asked.Seed); err != nil {
			return err
		}
	}
	s.mu.Lock()
	declared := s.state.Variables
	s.mu.Unlock()
	settings := Settings{Seed: asked.Seed, Variables: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(asked.Variables)) {
		i, value := slices.IndexFunc(declared, func(v Variable) bool { return v.Name == name }), asked.Variables[name]
		switch {
		case i < 0:
			return refuse(http.StatusBadRequest, "the recipe has no variable %.80q", name)
		case value == declared[i].Default:
		case mayNameAFile(value):
			return refuse(http.StatusBadRequest, "variable %q: the page may set numbers, lists of them and plain words, but nothing that could name a file; edit the recipe, or pass --var", name)
		default:
			settings.Variables[name] = value
		}
	}
	s.restart(&settings)
	return writeJSON(w, settings)
}

// mayNameAFile holds the rule that nothing from a socket chooses a path to read.
func mayNameAFile(value string) bool {
	if text := strings.TrimSpace(value); !numberPattern.MatchString(text) && !listPattern.MatchString(text) && !wordsPattern.MatchString(value) {
		return true
	}
	info, err := os.Stat(value)
	return err == nil && !info.IsDir()
}
