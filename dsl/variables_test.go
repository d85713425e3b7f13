package dsl_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pcgd/pcgd/dsl"
)

func TestADefaultIsSpelledAsVarTakesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.hcl")
	for written, want := range map[string]string{
		`1.50`: "1.5", `1 / 3`: "0.333333333", `true`: "true", `"a b"`: "a b", `[1, ["x"]]`: `[1, ["x"]]`, `{ k = 2 }`: `{"k" = 2}`,
	} {
		if err := os.WriteFile(path, []byte(`variable "v" { default = `+written+" }\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		variables, whole := dsl.Read(path, nil).Variables()
		if !whole || len(variables) != 1 || variables[0].Default != want {
			t.Fatalf("%s: %+v", written, variables)
		}
		if diags := dsl.Read(path, map[string]string{"v": want}).Diagnostics(); len(diags) > 0 {
			t.Errorf("%s: %v", written, diags)
		}
	}
}
