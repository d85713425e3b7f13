package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/pcgd/pcgd/digest"
)

// writtenRecipe streams and passes its gate. It is badly laid out, for fmt.
const writtenRecipe = `recipe "small" {
  version = 1
  owners = ["land"]
}
domain {
  samples = [65, 65]
  spacing = 4
  tile = 64
  height_range = [-100, 100]
}
stage "hills" {
  uses = "macro/noise@1"
  id = 10
  owner = "land"
  amplitude = 40
  wavelength = 200
}
output { height = stage.hills.height }
gate { seeds = 1 }
`

// treeOf has a digest for each file below dir, and none for each folder.
func treeOf(t *testing.T, dir string) map[string]digest.Digest {
	t.Helper()
	tree := map[string]digest.Digest{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if tree[path] = (digest.Digest{}); err == nil && !entry.IsDir() {
			tree[path] = digest.Of(readFile(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestSpacesAndAccentsChangeNoWorld(t *testing.T) {
	t.Parallel()
	f := newFrozenFolder(t)
	want := build(t, f.dir, nil, binary, "build", f.recipe, "--no-cache").Digests

	// A short path, or the plugins' sockets would go elsewhere.
	root, err := os.MkdirTemp("", "é ") //nolint:usetesting // short enough to hold sockets
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	at := func(name string) string { return filepath.Join(root, name) }
	for _, dir := range []string{"tmp é", "chez Zoë", "日本 語"} {
		if err := os.Mkdir(at(dir), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for from, to := range map[string]string{"lift.exe": "日本 語/lévite 2.exe", "survey.asc": "日本 語/relevé 1.asc"} {
		if err := os.Rename(f.path(from), at(to)); err != nil {
			t.Fatal(err)
		}
	}
	head, rest, _ := strings.Cut(strings.NewReplacer("lift.exe", "lévite 2.exe", "survey.asc", "relevé 1.asc").Replace(liftedRecipe), "plugin ")
	writeFile(t, at("日本 語/côte est.hcl"), []byte("plugin "+rest))
	writeFile(t, at("mon île.hcl"), []byte(head+`include "日本 語/côte est.hcl" {}`+"\n"))

	home := at("chez Zoë")
	env := []string{"TMPDIR=" + at("tmp é"), "HOME=" + home, "LOCALAPPDATA=" + home, "XDG_CACHE_HOME=", cacheVariable + "="}
	for _, cached := range []bool{false, true} {
		got := build(t, root, env, binary, "build", "mon île.hcl")
		if got.Digests != want || slices.Contains(cachedStages(got), !cached) {
			t.Errorf("cached is %v, and the digests are %v, want %v", cachedStages(got), got.Digests, want)
		}
	}
	output(t, root, env, binary, "verify", "mon île.world")
	if len(treeOf(t, home)) == 1 || len(treeOf(t, at("tmp é"))) > 1 {
		t.Errorf("the cache is not in the home folder, or temporary files are left: %v", treeOf(t, root))
	}
}

func TestBuildsIntoOneFolderLeaveOneWholeWorld(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "small.hcl"), []byte(writtenRecipe))
	var mu sync.Mutex
	var built []digest.Set
	var builds sync.WaitGroup
	for seed := range 6 {
		builds.Go(func() {
			t.Run(strconv.Itoa(seed), func(t *testing.T) {
				r := build(t, dir, nil, binary, "build", "small.hcl", "--in-process", "--seed", strconv.Itoa(seed), "-o", "new/one.world")
				mu.Lock()
				defer mu.Unlock()
				built = append(built, r.Digests)
			})
		})
	}
	builds.Wait()
	var verified struct{ Digests digest.Set }
	if err := json.Unmarshal(output(t, dir, nil, binary, "verify", "new/one.world", "--json"), &verified); err != nil || !slices.Contains(built, verified.Digests) {
		t.Errorf("the folder holds %v, which nobody built: %v", verified.Digests, err)
	}
	// The two folders, the lock, the manifest, the pages and the preview.
	if tree := treeOf(t, filepath.Join(dir, "new")); len(tree) != 6 {
		t.Errorf("something is left over: %v", tree)
	}
}
