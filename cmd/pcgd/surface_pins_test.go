package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func commandPins(name string, cmd *cobra.Command) []pin {
	pins := []pin{{name, "command"}}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		// A hidden flag is refused with a remedy, or is pcgd's own business.
		if flag.Hidden || flag.Name == "help" {
			return
		}
		key, kind, preset := name+" --"+flag.Name, flag.Value.Type(), strconv.Quote(flag.DefValue)
		if c, ok := flag.Value.(*choice); ok {
			kind = "one of " + strings.Join(c.choices, " ")
		}
		if flag.Name == "workers" && flag.DefValue == strconv.Itoa(defaultWorkers()) {
			preset = "one a processor"
		}
		pins = append(pins, pin{key, kind}, pin{key + " default", preset})
		if flag.Shorthand != "" {
			pins = append(pins, pin{key + " shorthand", "-" + flag.Shorthand})
		}
	})
	for _, sub := range cmd.Commands() {
		pins = append(pins, commandPins(name+" "+sub.Name(), sub)...)
	}
	return pins
}

func TestTheCommandsOnlyGrow(t *testing.T) {
	holdToPins(t, "testdata/commands.txt", commandPins("pcgd", rootCommand(newConsole())),
		"Scripts depend on these. Bring them back, and put what is new under another name.")
}

// apiSchema is as much of an OpenAPI schema as a caller depends on.
type apiSchema struct {
	Ref          string `json:"$ref"`
	Type, Format string
	Enum         []any
	AllOf        []apiSchema
	Items        *apiSchema
	Properties   map[string]apiSchema
}

func (s apiSchema) pins(key string) []pin {
	switch {
	case s.Ref != "":
		return []pin{{key, path.Base(s.Ref)}}
	case len(s.AllOf) == 1:
		return s.AllOf[0].pins(key)
	case s.Enum != nil:
		return []pin{{key, "one of " + strings.Trim(fmt.Sprint(s.Enum), "[]")}}
	case s.Items != nil:
		return s.Items.pins(key + "[]")
	}
	pins := []pin{{key, cmp.Or(strings.TrimSpace(s.Type+" "+s.Format), "anything")}}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		pins = append(pins, s.Properties[name].pins(key+"."+name)...)
	}
	return pins
}

type apiBody struct {
	Content map[string]struct{ Schema apiSchema }
	Headers map[string]struct{ Schema apiSchema }
}

func (b apiBody) pins(key string) (pins []pin) {
	for _, kind := range slices.Sorted(maps.Keys(b.Content)) {
		pins = append(pins, b.Content[kind].Schema.pins(key+" "+kind)...)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Headers)) {
		pins = append(pins, b.Headers[name].Schema.pins(key+" header "+name)...)
	}
	return pins
}

// The OpenAPI file is itself held to the routes that are served, by internal/httpapi's tests.
func TestTheRoutesOnlyGrow(t *testing.T) {
	var file struct {
		Paths map[string]map[string]struct {
			Parameters []struct {
				Name, In string
				Schema   apiSchema
			}
			RequestBody apiBody
			Responses   map[string]apiBody
		}
		Components struct{ Schemas map[string]apiSchema }
	}
	if err := json.Unmarshal(readFile(t, "../../internal/httpapi/openapi.json"), &file); err != nil {
		t.Fatal(err)
	}
	var now []pin
	for _, route := range slices.Sorted(maps.Keys(file.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(file.Paths[route])) {
			key, operation := strings.ToUpper(method)+" "+route, file.Paths[route][method]
			now = append(now, pin{key, "route"})
			for _, p := range operation.Parameters {
				if p.In != "path" {
					now = append(now, p.Schema.pins(key+" "+p.In+" "+p.Name)...)
				}
			}
			now = slices.Concat(now, operation.RequestBody.pins(key+" takes"), operation.Responses["200"].pins(key+" gives"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Components.Schemas)) {
		now = append(now, file.Components.Schemas[name].pins(name)...)
	}
	holdToPins(t, "testdata/routes.txt", now, "Games depend on these. Bring them back, and put what is new under another name.")
}
