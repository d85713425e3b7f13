package main

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/pcgd/pcgd/digest"
)

// callStreamRoutes holds a server of its own to what pcgd stream prints.
func (a *documentedAPI) callStreamRoutes(dir string) {
	a.call("GET /v1/stream", "", http.StatusBadRequest) // the first server's match has a layout
	recipe := []string{example("endless"), "--seed", "9", "--var", "side=65"}
	ready := background(a.T, "grpc", append([]string{"serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"}, recipe...)...)
	var local any
	if err := json.Unmarshal(output(a.T, dir, nil, append([]string{binary, "stream", "--json", "--tile", "-3,-70000"}, recipe...)...), &local); err != nil {
		a.Fatal(err)
	}
	a.url = fmt.Sprint("http://", ready["http"])
	a.values = map[string]string{"match": ready["match"].(string), "x": "-3", "z": "-70000", "output": "scatter", "point": "camera"}
	want := func(got, want any) {
		a.Helper()
		if got != want {
			a.Errorf("got %v, want %v", got, want)
		}
	}
	for _, prefix := range []string{"/v1/stream", "/v1/matches/{match}/stream"} {
		get := func(path string) any { a.Helper(); return a.call("GET "+prefix+path, "", http.StatusOK) }
		want(dig(get(""), "recipe"), dig(local, "digests", "recipe"))
		want(dig(get("/digests/{x}/{z}?across=2"), "tiles", 0, "digest"), dig(local, "tiles", 0, "digest"))
		want(digest.Of(get("/tiles/{x}/{z}").([]byte)).String(), dig(local, "tiles", 0, "digest"))
		want(digest.Of(get("/outputs/{output}/pages/{x}/{z}").([]byte)).String(), dig(local, "tiles", 0, "outputs", "scatter"))
		get("/tiles/{x}/{z}/compressed")
		get("/outputs/{output}/pages/{x}/{z}/compressed")
		want(string(get("/meshes/{x}/{z}?step=16").([]byte)[:4]), "glTF")
		a.call("PUT "+prefix+"/points/{point}", `{"x_mm":"-9000000","radius_mm":"1000","wait":true}`, http.StatusOK)
		want(dig(a.call("POST "+prefix+"/query?loaded=true", `{"queries":[{"at_mm":[-9000000,0]}]}`, http.StatusOK), "answers", 0, "ground"), "solid")
		a.call("DELETE "+prefix+"/points/{point}", "", http.StatusOK)
	}
	for _, a.values["x"] = range []string{"4194304", "2147483648", "east"} {
		a.call("GET /v1/stream/tiles/{x}/{z}", "", http.StatusBadRequest)
	}
	var checked any
	_ = json.Unmarshal(output(a.T, dir, nil, binary, "stream", ready["grpc"].(string), "--tile", "-3,-70000", "--json"), &checked)
	want(dig(checked, "same"), true)
	want(dig(checked, "tiles", 0, "digest"), dig(local, "tiles", 0, "digest"))
}
