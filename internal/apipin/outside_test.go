package apipin

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/server"
)

func TestAnOutsideModuleUsesEveryPublicPackage(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(path ...string) string {
		t.Helper()
		data, err := os.ReadFile(filepath.Join(path...))
		check(err)
		return string(data)
	}
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS("testdata/outside")))
	source := read(dir, "main.go") + read(dir, "main_test.go")
	for _, path := range publicPackages(t) {
		if !strings.Contains(source, strconv.Quote(path)) {
			t.Errorf("testdata/outside does not use %s", path)
		}
	}

	// With this module's own requirements, all that it needs is in the module cache.
	root, err := filepath.Abs("../..")
	check(err)
	goMod := strings.Replace(read(root, "go.mod"), "module "+module, "module example.com/outside", 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, filepath.ToSlash(root))
	check(os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o644))
	check(os.WriteFile(filepath.Join(dir, "go.sum"), []byte(read(root, "go.sum")), 0o644))

	recipe, diags := dsl.Load(filepath.Join(root, "examples", "hills.hcl"), pcgd.Catalog(), map[string]string{"side": "300"})
	check(diags.Err())
	w, err := pcgd.Build(t.Context(), recipe)
	check(err)
	s, err := server.New(server.Options{})
	check(err)
	defer s.Close()
	_, err = s.Host(t.Context(), w, server.Hosting{})
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	go func() { _ = s.Serve(listener) }() // until Close

	cmd := exec.CommandContext(t.Context(), "go", "test", "-mod=readonly", "-vet=off", "-count=1", "-timeout=2m", "-v", ".", "-server", listener.Addr().String())
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if want := strings.Count(source, "\nfunc Test"); err != nil || strings.Count(string(out), "--- PASS") != want {
		t.Fatalf("not all of its %d tests pass: %v\n%s", want, err, out)
	}
}
