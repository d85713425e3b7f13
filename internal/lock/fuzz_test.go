package lock

import (
	"bytes"
	"os"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
)

func FuzzLock(f *testing.F) {
	text, err := os.ReadFile("testdata/format1.lock.hcl")
	recipe, diags := dsl.Load("../../examples/hills.hcl", pcgd.Catalog(), nil)
	if err != nil || recipe == nil {
		f.Fatal(err, diags)
	}
	f.Add(text)
	own := New(recipe, nil)
	if old, err := Parse("lock", text); err == nil {
		for _, fixture := range old.Fixtures {
			fixture.Stages[own.Stages[0].Name] = own.Source
			own.Fixtures = append(own.Fixtures, fixture)
		}
	}
	f.Add(own.Encode())
	f.Fuzz(func(t *testing.T, text []byte) {
		l, err := Parse("lock", text)
		if err != nil {
			return
		}
		if len(l.Changes(recipe.Plan, nil)) == 0 && l.Source != own.Source {
			t.Error("the lock of another recipe passes")
		}
		l.Drift(l.Fixtures[0], l.Fixtures[1])
		// It is refused only if its fixtures named none of its stages.
		if again, err := Parse("lock", l.Encode()); err == nil && !bytes.Equal(again.Encode(), l.Encode()) {
			t.Errorf("%s\nis written again as\n%s", l.Encode(), again.Encode())
		}
	})
}
