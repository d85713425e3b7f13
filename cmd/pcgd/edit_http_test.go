package main

import (
	"encoding/base64"
	bytesorder "encoding/binary"
	"fmt"
	"net/http"
)

// callEditRoutes works on a server or a sidecar of testdata/matrix/layout.hcl, whose tile (0, 1) starts at (-100, 812).
func (a *documentedAPI) callEditRoutes(prefix string) {
	get := func(path string) any { a.Helper(); return a.call("GET "+prefix+path, "", http.StatusOK) }
	post := func(path, body string) any { a.Helper(); return a.call("POST "+prefix+path, body, http.StatusOK) }
	same := func(got, want any) {
		a.Helper()
		if fmt.Sprint(got) != fmt.Sprint(want) {
			a.Errorf("got %.300v, want %.300v", got, want)
		}
	}
	const sample, place = 4 * (10*257 + 20), `"x_mm":"-60000","z_mm":"832000"`
	height := func() int32 {
		return int32(bytesorder.LittleEndian.Uint32(get("/ground/tiles/{x}/{z}").([]byte)[sample:]))
	}
	before, after := height(), dig(get("/ground/watch"), "result", "revision")

	post("/edits/position", `{"author":"ana","position":{`+place+`}}`)
	// Its body is larger than any other route takes.
	mask := dig(post("/edits/masks", `{"author":"ana","columns":1024,"rows":1024,"values":"`+base64.StdEncoding.EncodeToString(make([]byte, 2<<20))+`"}`), "mask")
	results := dig(post("/edits", fmt.Sprintf(`{"author":"ana","requests":[{"stamp":{"mask":%q,%s,"width_mm":"9000","length_mm":"9000","height_mm":"1"}},`+
		`{"raise":{%[2]s,"radius_mm":"9000","amount_mm":"1500"}},{"remove":{"feature":"999"}}]}`, mask, place)), "results")
	same(dig(results, 2, "refusal", "reason"), "REASON_UNKNOWN_FEATURE")
	change := dig(get("/ground/watch?after="+after.(string)), "result")
	for dig(change, "revision") != dig(results, 1, "revision") { // a sidecar hears of it a moment later
		change = dig(get("/ground/watch?after="+after.(string)), "result")
	}
	same(dig(change, "tiles"), "[map[x:0 z:1]]")
	same(dig(change, "state"), dig(get("/edits"), "state"))
	same(height(), before+1500)

	const batch = `{"queries":[{"kind":"height","at_mm":[-60000,832000]}]}`
	same(dig(post("/ground/query?wait=true", batch), "answers", 0, "height_mm"), float64(before+1500))
	a.values["anchor"] = "camera"
	a.call("PUT "+prefix+"/ground/anchors/{anchor}", `{`+place+`,"radius_mm":"1000","wait":true}`, http.StatusOK)
	same(dig(post("/ground/query", batch), "answers", 0, "height_mm"), float64(before+1500))
	a.call("DELETE "+prefix+"/ground/anchors/{anchor}", "", http.StatusOK)

	same(dig(get("/edits/features?owner=nobody"), "features"), "[]")
	same(dig(get("/edits/history?author=ana"), "edits", 0, "kind") != "", true)
	same(dig(get("/ground/paint/{x}/{z}"), "rows"), 65)
	same(string(get("/ground/meshes/{x}/{z}?step=8&surface=top").([]byte)[:4]), "glTF")
	same(dig(post("/edits/update", "{}"), "result", "bytes"), len(get("/edits/save").([]byte)))
	same(dig(get("/edits/follow?after="+dig(change, "revision").(string)), "result", "checkpoint", "revision"), dig(change, "revision"))
	dug := dig(post("/edits", `{"author":"ana","requests":[{"dig":{"at":{`+place+`},"radius_mm":"2000"}},{"fill":{"radius_mm":"2000"}},{"undo":{}}]}`), "results")
	same([]any{dig(dug, 0, "clipped"), dig(dug, 1, "refusal", "reason"), dig(dug, 2, "state")}, []any{false, "REASON_MALFORMED", dig(change, "state")})
	for _, wrong := range []string{"/ground/tiles/{x}/{z}?layer=top", "/ground/tiles/{x}/{z}?surface=sky", "/ground/meshes/{x}/{z}?stp=2", "/ground/watch?after=x"} {
		a.call("GET "+prefix+wrong, "", http.StatusBadRequest)
	}
}
