package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"path/filepath"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/lock"
)

// callRecipeRoutes adds a second version of dem.hcl, with another ground.r16, and retires the first.
func (a *documentedAPI) callRecipeRoutes(dir string) {
	path, asset := filepath.Join(dir, "dem.hcl"), bytes.Repeat([]byte{9, 5, 7}, 6)
	writeFile(a.T, filepath.Join(dir, "ground.r16"), asset)
	writeFile(a.T, path, bytes.Replace(readFile(a.T, path), []byte(`{ owners = ["source"] }`), []byte("{\nversion = 2\nowners = [\"source\"]\n}\ngate { seeds = 1 }"), 1))
	output(a.T, dir, nil, binary, "freeze", path, "--no-report")
	recipe, _ := dsl.Load(path, pcgd.Catalog(), nil)
	post := func(route string, body map[string]any) any {
		text, _ := json.Marshal(body)
		return a.call("POST "+route, string(text), http.StatusOK)
	}
	add := map[string]any{"plan": recipe.Plan.Encode(), "lock": string(readFile(a.T, lock.Path(path)))}
	a.values["recipe"], a.values["digest"] = "dem", digest.Of(asset).String()
	if missing := dig(post("/v1/recipes", add), "missing_assets", 0); missing != a.values["digest"] {
		a.Fatalf("the server asks for %v", missing)
	}
	post("/v1/assets/{digest}", map[string]any{"data": asset, "last": true})
	post("/v1/recipes", add)
	post("/v1/recipes/{recipe}/default", map[string]any{"version": 2})
	post("/v1/recipes/{recipe}/retire", map[string]any{"version": 1})
	if list := a.call("GET /v1/recipes", "", http.StatusOK); dig(list, "recipes", 0, "retired") != true || dig(list, "recipes", 1, "server_default") != true {
		a.Errorf("the recipes are %v", list)
	}
}
