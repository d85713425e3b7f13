package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pcgd/pcgd"
)

var buildUnruly = sync.OnceValues(func() ([]byte, error) {
	path := filepath.Join(filepath.Dir(binary), "unruly")
	if out, err := exec.Command("go", "build", "-o", path, "./testdata/unruly").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	return os.ReadFile(path)
})

// installUnruly puts the test plugin at a path. With a name and a version to say, it is a copy of macro.
func installUnruly(t *testing.T, path, says string) string {
	t.Helper()
	program, err := buildUnruly()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, program, 0o777)
	}
	if err != nil {
		t.Fatal(err)
	}
	if says != "" {
		writeFile(t, path+".says", []byte(says))
	}
	return path
}

// wasStarted reports whether the test plugin has run since it was last asked.
func wasStarted(path string) bool { return os.Remove(path+".started") == nil }

// noiseRecipe writes a recipe whose first stage is a plugin's noise.
func noiseRecipe(t *testing.T, path, plugin, more string) string {
	t.Helper()
	writeFile(t, path, fmt.Appendf(nil, `
recipe %q { owners = ["land"] }
domain {
  samples = [300, 200]
  spacing = 2
}
stage "hills" {
  uses  = "%s/noise@1"
  id    = 1
  owner = "land"
}
stage "filled" {
  uses   = "drainage/fill@1"
  id     = 2
  owner  = "land"
  height = stage.hills.height
}
output { height = stage.filled.height }
%s`, strings.TrimSuffix(filepath.Base(path), ".hcl"), plugin, more))
	return path
}

// refusal returns all that a command prints, which must fail.
func refusal(t *testing.T, dir string, args ...string) (stdout, all string) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, _ := cmd.Output()
	if cmd.ProcessState.ExitCode() != exitFailed {
		t.Fatalf("%q: %v\n%s%s", args, cmd.ProcessState, out, &stderr)
	}
	return string(out), string(out) + stderr.String()
}

func cachedStages(r buildResult) (cached []bool) {
	for _, s := range r.Stages {
		cached = append(cached, s.Cached)
	}
	return cached
}

func TestAFlagBeatsABlockWhichBeatsTheFolder(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	programs := []string{"flag", "bin/block", "named/mine", "variable/mine", "config/pcgd/plugins/mine", "named/macro", "named/other"}
	for _, name := range programs {
		installUnruly(t, at(name), "mine 1")
	}
	bare := noiseRecipe(t, at("bare.hcl"), "mine", "")
	block := noiseRecipe(t, at("block.hcl"), "mine", `plugin "mine" { path = "bin/block" }`+"\n"+`plugin "unused" { path = "absent" }`)
	standard := []string{"XDG_CONFIG_HOME=" + at("config"), pluginDirVariable + "="}
	variable := append(slices.Clip(standard), pluginDirVariable+"="+at("variable"))
	var digests []string
	for want, c := range map[string]struct{ env, args []string }{
		"flag":                     {variable, []string{block, "--plugin-dir", at("named"), "--plugin", "mine=" + at("flag"), "--plugin", "other=" + at("named/other")}},
		"bin/block":                {variable, []string{block, "--plugin-dir", at("named")}},
		"named/mine":               {variable, []string{bare, "--plugin-dir", at("named")}},
		"variable/mine":            {variable, []string{bare}},
		"config/pcgd/plugins/mine": {standard, []string{bare}},
		"":                         {nil, []string{noiseRecipe(t, at("own.hcl"), "macro", ""), "--plugin-dir", at("named")}},
	} {
		if out := output(t, elsewhere, c.env, append([]string{binary, "digest"}, c.args...)...); want != "" {
			digests = append(digests, string(out))
		}
		for _, name := range programs {
			if started := wasStarted(at(name)); started != (name == want) {
				t.Errorf("%q should start only %q; started %s: %v", c.args, want, name, started)
			}
		}
	}
	if len(slices.Compact(digests)) != 1 {
		t.Errorf("where a plugin lies changed the digests: %q", digests)
	}

	_, said := refusal(t, dir, "build", "bare.hcl", "--plugin-dir", elsewhere)
	for _, words := range []string{"bare.hcl:8", `there is no plugin "mine"`, "block", "--plugin ", elsewhere} {
		if !strings.Contains(said, words) {
			t.Errorf("no %q in: %s", words, said)
		}
	}
	for more, words := range map[string]string{
		`plugin "mine" { path = "absent" }`:                               `plugin "mine": there is no file absent; build`,
		`plugin "mine" { pth = "flag" }`:                                  `did you mean "path"`,
		`plugin "mine" {}`:                                                "path is missing",
		`plugin "mine" { path = 3 }`:                                      "path needs the path of a program",
		"plugin \"mine\" {\npath = \"flag\"\nfiles = [\"*.none\"]\n}":     "no file matches *.none",
		"plugin \"mine\" {\npath = \"flag\"\ninterpreter = \"./none\"\n}": "cannot find its interpreter",
		strings.Repeat("plugin \"mine\" { path = \"flag\" }\n", 2):        "already declared",
	} {
		noiseRecipe(t, at("bad.hcl"), "mine", more)
		if _, said := refusal(t, dir, "validate", "bad.hcl"); !strings.Contains(said, words) {
			t.Errorf("no %q in: %s", words, said)
		}
	}
}

func TestAStandInNeverPassesForTheOriginal(t *testing.T) {
	dir := t.TempDir()
	recipe, env := noiseRecipe(t, filepath.Join(dir, "r.hcl"), "macro", ""), []string{cacheVariable + "=" + t.TempDir()}
	var version string
	for _, p := range pcgd.Catalog() {
		if p.Name == "macro" {
			version = p.Description.Version
		}
	}
	// It has the original's code, name and version.
	twin := installUnruly(t, filepath.Join(dir, "folder", "macro"), "macro "+version)
	original := build(t, dir, env, binary, "build", recipe)
	standIn := func(wantCached bool) buildResult {
		t.Helper()
		r := build(t, dir, env, binary, "build", recipe, "--plugin", "macro="+twin)
		if !slices.Equal(cachedStages(r), []bool{wantCached, wantCached}) {
			t.Errorf("cached: %v, want %v", cachedStages(r), wantCached)
		}
		return r
	}
	first := standIn(false)
	if a, b := original.Digests, first.Digests; a.Field != b.Field || a.Source == b.Source || a.Recipe == b.Recipe || a.World == b.World {
		t.Errorf("only the ground should be the same:\n%+v\n%+v", a, b)
	}
	standIn(true)
	writeFile(t, twin, append(readFile(t, twin), "rebuilt"...))
	if rebuilt := standIn(false); rebuilt.Digests != first.Digests {
		t.Error("rebuilding it changed the digests")
	}

	native := []string{binary}
	m := hostMatch(t, recipe)
	if o := m.join(t, native, m.GRPC, "--plugin", "macro="+twin); !strings.Contains(o.Error, "this client has") {
		t.Errorf("a stand-in joined the original: %+v", o)
	}
	m = hostMatch(t, recipe, "--plugin", "macro="+twin)
	if o := m.join(t, native, m.GRPC, "--plugin-dir", t.TempDir()); !strings.Contains(o.Error, "this client has") {
		t.Errorf("the original joined a stand-in: %+v", o)
	}
	if o := m.join(t, native, m.GRPC, "--plugin-dir", filepath.Dir(twin)); o.Error != "" || len(o.Repaired) > 0 {
		t.Errorf("%+v", o)
	}
}

func TestServersAndClientsShareAnOutsidePlugin(t *testing.T) {
	dir, native := t.TempDir(), []string{binary}
	at := func(name string) string { return filepath.Join(dir, name) }
	installUnruly(t, at("one/mine"), "mine 1")
	installUnruly(t, at("two/mine"), "mine 2")
	other := installUnruly(t, at("one/other"), "mine 1")
	// Each recipe has its own program under the one name.
	m := hostMatch(t, noiseRecipe(t, at("one.hcl"), "mine", `plugin "mine" { path = "one/mine" }`),
		noiseRecipe(t, at("two.hcl"), "mine", `plugin "mine" { path = "two/mine" }`))

	if o := m.join(t, native, m.GRPC, "--plugin-dir", at("one")); o.Error != "" || len(o.Repaired) > 0 || wasStarted(other) {
		t.Errorf("%+v", o)
	}
	if o := m.join(t, native, m.GRPC, "--plugin-dir", t.TempDir(), "--recipe", at("one.hcl")); o.Error != "" {
		t.Errorf("with the recipe's own block: %+v", o)
	}
	if o := m.join(t, native, m.GRPC, "--plugin-dir", at("two")); !strings.Contains(o.Error, "mine 2") {
		t.Errorf("with another version: %+v", o)
	}
	if o := m.join(t, native, m.GRPC, "--plugin-dir", t.TempDir()); !strings.Contains(o.Error, "lacks") {
		t.Errorf("without it: %+v", o)
	}
	wasStarted(at("one/mine"))
	if o := m.join(t, native, m.GRPC, "--plugin-dir", at("one"), "--download"); o.Error != "" || wasStarted(at("one/mine")) {
		t.Errorf("a download needs no plugin: %+v", o)
	}

	t.Run("Windows", func(t *testing.T) {
		wine := []string{program(t, "wine"), crossCompile(t, "windows", "amd64", ".")}
		// Beside the Linux build, as in a folder that is shipped to both.
		exe := at("one/mine.exe")
		writeFile(t, exe, readFile(t, crossCompile(t, "windows", "amd64", "./testdata/unruly")))
		writeFile(t, exe+".says", []byte("mine 1"))
		for _, flags := range [][]string{{"--plugin-dir", "Z:" + at("one")}, {"--recipe", "Z:" + at("one.hcl")}} {
			if o := m.join(t, wine, m.GRPC, flags...); o.Error != "" || len(o.Repaired) > 0 || !wasStarted(exe) {
				t.Errorf("%q: %+v", flags, o)
			}
		}
	})
}

func TestANameNeverFormsAPath(t *testing.T) {
	dir := t.TempDir()
	p := plugins{dir: filepath.Join(dir, "folder")}
	for _, name := range []string{"folder/mine", "folder/deep/mine", "outside"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		writeFile(t, path, nil)
	}
	for _, name := range []string{"mine", "../outside", filepath.Join(dir, "outside"), "deep/mine", "./mine", ".", "..", "", "sh"} {
		if found, err := p.find(name, nil, true); err != nil || (found != nil) != (name == "mine") {
			t.Errorf("%q found %v, %v", name, found, err)
		}
	}
}
