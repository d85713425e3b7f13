package main

import (
	bytesorder "encoding/binary"
	"net/http"
	"strings"
)

// callVolumeRoutes takes a world with no operators, whose field is its ground.
func (a *documentedAPI) callVolumeRoutes(prefix string) {
	a.Helper()
	a.values["page_x"], a.values["page_y"], a.values["page_z"] = "-1", "0", "30"
	if got := a.call("GET "+prefix+"/volume/pages", "", http.StatusOK); dig(got, "page_mm") != 16000.0 {
		a.Errorf("the pages are %v", got)
	}
	const mesh, column = "/volume/meshes/{page_x}/{page_y}/{page_z}?", "/volume/densities?x=-8&y=-1000&z=1600&count_x=1&count_z=1&step=2048&count_y="
	if glb := a.call("GET "+prefix+mesh+"step=2&around=1,1,1,2,2,4,4,4", "", http.StatusOK).([]byte); string(glb[:4]) != "glTF" {
		a.Errorf("the mesh is %q", glb)
	}
	if d := a.call("GET "+prefix+column+"2", "", http.StatusOK).([]byte); len(d) != 4 || int16(bytesorder.LittleEndian.Uint16(d)) != 4096 || int16(bytesorder.LittleEndian.Uint16(d[2:])) != -4096 {
		a.Errorf("the densities under and over the ground are %v", d)
	}
	for _, wrong := range []string{mesh + "step=3", mesh + "around=1,2", mesh + "lod=1", column + "3", column + "0", column + "x", "/volume/densities"} {
		a.call("GET "+prefix+wrong, "", http.StatusBadRequest)
	}
	if !strings.HasPrefix(prefix, "/v1/worlds/") {
		if got := a.call("POST "+prefix+"/volume/digests", `{"regions":[-1,0,30,0,0,0],"each":true}`, http.StatusOK); len(dig(got, "digests").([]any)) != 2 {
			a.Errorf("the digests are %v", got)
		}
		a.call("POST "+prefix+"/volume/digests", `{"regions":[1,2]}`, http.StatusBadRequest)
	}
}
