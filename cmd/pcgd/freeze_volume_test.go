package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
)

func TestAVolumeIsInspectedComparedFrozenAndServed(t *testing.T) {
	t.Parallel()
	f := frozenFolder{t: t, dir: t.TempDir()}
	f.recipe = f.path("cave.hcl")
	writeFile(t, f.recipe, []byte(worldtest.CaveText+"gate { seeds = 1 }\n"))
	says := func(got []byte, words string) {
		t.Helper()
		if !strings.Contains(string(got), words) {
			t.Errorf("want %q in\n%s", words, got)
		}
	}
	output(t, f.dir, nil, binary, "build", f.recipe, "-o", "a")
	output(t, f.dir, nil, binary, "build", f.recipe, "-o", "b", "--var", "radius=3")
	differences := output(t, f.dir, nil, binary, "diff", "a", "b")
	if says(differences, `operator 1 (subtract passage) of stage "rooms" changes: radius_mm`); strings.Contains(string(differences), "operator 2") {
		t.Errorf("the room is the same in both:\n%s", differences)
	}
	var inspected struct{ Volume volumeView }
	_ = json.Unmarshal(output(t, f.dir, nil, binary, "inspect", "a", "--json"), &inspected)

	output(t, f.dir, nil, binary, "freeze", f.recipe, "--no-report")
	frozen, err := lock.Read(f.recipe)
	if err != nil || frozen.Volume() == nil || frozen.Volume().Regions != inspected.Volume.Root || inspected.Volume.Operators != 2 {
		t.Fatalf("%v: the lock is %+v, and inspect gives %+v", err, frozen, inspected)
	}
	says(output(t, f.dir, nil, binary, "freeze", "--check", f.recipe), "the volume's regions agree")
	address := background(t, "grpc", "serve", f.recipe, "--require-frozen", "--listen", "127.0.0.1:0")["grpc"].(string)
	says(output(t, f.dir, nil, binary, "join", address, "--fault", "volume=kernel", "--report", "r.json"), "after 1 repair of drift")
	says(output(t, f.dir, nil, binary, "diff", "r.json"), "agrees only by the plain reference")

	// A release that evaluated the same operators otherwise would meet a lock like this.
	f.edit("cave.lock.hcl", inspected.Volume.Root.String(), digest.Of(nil).String())
	f.freeze("contradicted", "evaluates to the region root", "--check")
	refusal, _ := exec.CommandContext(t.Context(), binary, "serve", f.recipe, "--listen", "127.0.0.1:0").CombinedOutput()
	says(refusal, "contradicts its lock: seed 3 gives the frozen operators")
}
