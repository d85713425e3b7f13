package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The world has no volume stages, so all of its volume is the dig.
func TestExportShowsAFoldersDigs(t *testing.T) {
	m := hostEdits(t)
	ground := float64(m.height("0,0")) / 1000
	m.do("dig --at 0,0 --radius 4 --author ana")
	pcgd := func(line string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), binary, strings.Fields(line)...)
		cmd.Dir = m.dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	pcgd("join " + m.address + " --download --no-cache -o w")
	for surface, dug := range map[string]bool{"modified": true, "natural": false, "pristine": false} {
		export := "export w --surface " + surface
		if out := pcgd(export + " --format glb --step 4 -o w.glb"); strings.Contains(out, "of the volume") != dug {
			t.Errorf("%s: %s", surface, out)
		}
		if out := pcgd(export + " --format r16 -o w.r16"); strings.Contains(out, "leaves out the volume") != dug {
			t.Errorf("%s: %s", surface, out)
		}
		pcgd(fmt.Sprintf("%s --format npy --field density --box 0,%.3f,0,0,%.3[2]f,0 -o d.npy", export, ground-2))
		data := readFile(t, filepath.Join(m.dir, "d.npy"))
		if rock := int8(data[len(data)-1]) >= 0; rock == dug { // the last density's high byte
			t.Errorf("%s: 2 m under the ground is rock: %v", surface, rock)
		}
	}
}
