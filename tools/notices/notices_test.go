package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestEachLinkedModuleNeedsALicence(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"go.mod": "module program\ngo 1.26\nrequire (\nexample.com/open/v2 v2.1.0\nexample.com/bare v1.0.0\n)\n" +
			"replace example.com/open/v2 => ./open\nreplace example.com/bare => ./bare\n",
		"main.go":             "package main\nimport _ \"example.com/open/v2/used\"\nfunc main() {}",
		"main_windows.go":     "package main\nimport _ \"example.com/bare\"",
		"open/go.mod":         "module example.com/open/v2",
		"open/LICENSE":        "Mozilla Public License",
		"open/NOTICE.txt":     "a notice",
		"open/used/a.go":      "package used",
		"open/used/LICENSE":   "inner terms",
		"open/unused/LICENSE": "idle terms",
		"bare/go.mod":         "module example.com/bare",
		"bare/NOTICE":         "no licence",
		"bare/license.go":     "package bare",
	})
	text, err := moduleNotices(dir, []string{"linux/amd64"})
	if err != nil || strings.Contains(text, "idle terms") {
		t.Fatal(err, text)
	}
	for _, want := range []string{"a notice", "inner terms", "The Go Authors", "https://example.com/open, as v2.1.0"} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %q", want)
		}
	}
	if _, err := moduleNotices(dir, []string{"linux/amd64", "windows/amd64"}); err == nil || !strings.Contains(err.Error(), "example.com/bare v1.0.0 has no licence") {
		t.Errorf("with a module that has no licence: %v", err)
	}
}

func TestEachBundledPackageNeedsALicence(t *testing.T) {
	for dev, passes := range map[string]bool{"true": true, "false": false} {
		text, err := bundleNotices(folderOf(t, map[string]string{
			"package-lock.json": `{"packages": {"": {}, "node_modules/shapes": {"version": "1.0.0"}, "node_modules/other": {"dev": ` + dev + `}}}`,
			"dist/app.js":       "/*! It includes shapes: Copyright and terms */ other()",
		}))
		if (err == nil) != passes || strings.Contains(text, "Copyright and terms") != passes {
			t.Errorf("with dev = %s: %v\n%s", dev, err, text)
		}
	}
}
