package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/files"
)

// writer is a command that writes in its working folder, where there is a copy of the recipe.
type writer struct {
	line string // RECIPE, WORLD and ADDR stand for what is outside that folder
	// earlier writes what line is to replace.
	earlier string
	// resumes is true of one that keeps its progress when it fails.
	resumes bool
}

func commandWriters() []writer {
	return []writer{
		{line: "build RECIPE --in-process --no-cache -o new/é.world"},
		{line: "build RECIPE --in-process --no-cache -o é.world", earlier: "join ADDR --in-process --no-cache -o é.world"},
		{line: "join ADDR --in-process --no-cache -o é.world", earlier: "build RECIPE --in-process --no-cache -o é.world"},
		{line: "stream RECIPE --in-process --window 3,3,1,1 -o new/é.world"},
		{line: "export WORLD --format png16 --tile-size 33 -o é", earlier: "export WORLD --format r16 --tile-size 33 -o é"},
		{line: "export WORLD --format glb --per-tile -o new/é"},
		{line: "export WORLD --format npy -o é", earlier: "export WORLD --format asc -o é"},
		{line: "draw WORLD -o new/é.png"},
		{line: "draw RECIPE --in-process --no-cache -o é.jpg", earlier: "draw WORLD --size 64 -o é.jpg"},
		{line: "init new/é --example alpine"},
		{line: "fmt small.hcl"},
		{line: "gate RECIPE --in-process --only field --report new/é"},
		{line: "freeze small.hcl --in-process --no-report"},
		{line: "sweep RECIPE --in-process --seeds 1..2 --keep retries==0 -o é", resumes: true},
		{line: "edit ADDR save new/é.pcgedits"},
		{line: "plugin new mine -o new/é"},
	}
}

func exportWriters() (all []writer) {
	for _, format := range slices.Concat(export.Formats, meshFormats, export.Engines, []string{offsetsFormat}) {
		all = append(all, writer{line: "export WORLD --format " + format + " -o new/é"})
	}
	return all
}

// hostForWriters starts an edited match, and returns what turns a writer's line into a command.
func hostForWriters(t *testing.T) func(line string) []string {
	dir := filepath.Join(t.TempDir(), "mes données")
	recipe, world := filepath.Join(dir, "île 1.hcl"), filepath.Join(dir, "île 1.world")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	writeFile(t, recipe, []byte(writtenRecipe))
	address := hostMatch(t, recipe, "--in-process", "--state", filepath.Join(dir, "état du jeu")).GRPC
	command := func(line string) []string {
		words := strings.Fields(line)
		for i, word := range words {
			words[i] = strings.NewReplacer("RECIPE", recipe, "WORLD", world, "ADDR", address, "é", "é è").Replace(word)
		}
		return append([]string{binary}, words...)
	}
	output(t, dir, nil, command("edit ADDR raise --at 100,100 --radius 90 --amount 3")...)
	output(t, dir, nil, command("join ADDR --in-process -o WORLD")...)
	return command
}

// smallDisk mounts a file system of its own, which takes privileges.
func smallDisk(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skipf("needs to mount a tmpfs: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	return dir
}

// leaveFree shrinks a small disk to what it holds, and some pages more.
func leaveFree(t *testing.T, dir string, pages uint64) {
	t.Helper()
	var fs syscall.Statfs_t
	err := syscall.Statfs(dir, &fs)
	if err == nil {
		err = syscall.Mount("", dir, "", syscall.MS_REMOUNT, "nr_blocks="+strconv.FormatUint(fs.Blocks-fs.Bfree+pages, 10))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// prepare fills a writer's folder with what it needs and what it replaces.
func (w writer) prepare(t *testing.T, dir string, command func(string) []string) {
	writeFile(t, filepath.Join(dir, "small.hcl"), []byte(writtenRecipe))
	if w.earlier != "" {
		output(t, dir, nil, command(w.earlier)...)
	}
}

// try runs a writer that may fail, but only by giving the cause and leaving its folder as it was.
func (w writer) try(t *testing.T, dir, cause string, command ...string) (said string, done bool) {
	t.Helper()
	before := treeOf(t, dir)
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	after := treeOf(t, dir)
	if slices.ContainsFunc(slices.Collect(maps.Keys(after)), func(path string) bool { return files.IsTemp(filepath.Base(path)) }) {
		t.Fatalf("an unfinished file is left: %v", after)
	}
	if err == nil {
		return string(out), true
	}
	if t.Logf("%s", out); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), cause) || strings.Contains(string(out), ".pcgd-tmp") || strings.Contains(string(out), "-staging") {
		t.Fatalf("%v, want status 1 and %q, of a file that the user named", err, cause)
	}
	if w.resumes {
		for path := range before {
			if _, kept := after[path]; !kept {
				t.Fatalf("%s is lost", path)
			}
		}
		return string(out), false
	}
	if diff := cmp.Diff(before, after); diff != "" {
		t.Fatalf("the folder has changed:\n%s", diff)
	}
	return string(out), false
}

func eachWriter(t *testing.T, more []writer, test func(t *testing.T, w writer, command func(string) []string)) {
	t.Parallel()
	command := hostForWriters(t)
	for _, w := range append(commandWriters(), more...) {
		t.Run(w.line, func(t *testing.T) { test(t, w, command) })
	}
}

// stateWriter never ends unless it fails.
var stateWriter = writer{line: "serve RECIPE --in-process --no-cache --listen 127.0.0.1:0 --state é", resumes: true}

func TestAReadOnlyFolderIsFoundBeforeTheWork(t *testing.T) {
	eachWriter(t, append(exportWriters(), stateWriter), func(t *testing.T, w writer, command func(string) []string) {
		dir, cause := t.TempDir(), "permission denied"
		if os.Geteuid() == 0 { // whom permissions do not stop
			dir, cause = smallDisk(t), "read-only file system"
		}
		w.prepare(t, dir, command)
		if os.Geteuid() != 0 {
			output(t, dir, nil, "chmod", "-R", "a-w", dir)
			defer output(t, dir, nil, "chmod", "-R", "u+w", dir)
		} else if err := syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""); err != nil {
			t.Fatal(err)
		}
		// Whatever runs a stage says that it has too little memory, if it gets so far.
		line := w.line
		if strings.Contains(line, "--in-process") {
			line += " --max-memory 1"
		}
		if said, done := w.try(t, dir, cause, command(line)...); done {
			t.Errorf("it claims success: %s", said)
		}
	})
}

// A limit on a file's size fails a write halfway, and takes no privileges.
func TestAWriteThatFailsHalfwayLosesNothing(t *testing.T) {
	if _, err := exec.LookPath("prlimit"); err != nil {
		lacks(t, "prlimit")
	}
	eachWriter(t, append(exportWriters(), stateWriter), func(t *testing.T, w writer, command func(string) []string) {
		dir := t.TempDir()
		w.prepare(t, dir, command)
		if said, done := w.try(t, dir, "file too large", append([]string{"prlimit", "--fsize=100"}, command(w.line)...)...); done {
			t.Errorf("it claims success: %s", said)
		}
	})
}

func TestAFullDiskLosesNothing(t *testing.T) {
	eachWriter(t, []writer{{line: "export WORLD --format godot -o new/é"}}, func(t *testing.T, w writer, command func(string) []string) {
		dir := smallDisk(t)
		w.prepare(t, dir, command)
		// Room is added until it is enough, so that the disk fills at one file after another.
		for pages := uint64(0); ; pages += 1 + pages*pages/4 {
			leaveFree(t, dir, pages)
			if said, done := w.try(t, dir, "no space left on device", command(w.line)...); done && pages == 0 {
				t.Fatalf("it claims success: %s", said)
			} else if done {
				return
			}
		}
	})
}

func TestABuildOutlivesAFullCacheAndAFullTemporaryFolder(t *testing.T) {
	t.Parallel()
	dir, disk := t.TempDir(), smallDisk(t)
	writeFile(t, filepath.Join(dir, "small.hcl"), []byte(writtenRecipe))
	writeFile(t, filepath.Join(disk, "other"), []byte("other"))
	want := build(t, dir, nil, binary, "build", "small.hcl", "--in-process", "--no-cache").Digests
	check := func() {
		t.Helper()
		env := []string{"TMPDIR=" + disk, "HOME=" + disk, cacheVariable + "=" + filepath.Join(disk, "cache")}
		if got := build(t, dir, env, binary, "build", "small.hcl").Digests; got != want {
			t.Errorf("the digests are %v, want %v", got, want)
		}
	}
	leaveFree(t, disk, 0)
	check()
	if err := syscall.Mount("", disk, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""); err != nil {
		t.Fatal(err)
	}
	check()
}

func TestAServerOnAFullDiskKeepsWhatItAcknowledged(t *testing.T) {
	t.Parallel()
	disk, recipe := smallDisk(t), filepath.Join(t.TempDir(), "small.hcl")
	writeFile(t, recipe, []byte(writtenRecipe))
	serve := []string{recipe, "--in-process", "--state", filepath.Join(disk, "state")}
	d := startDaemon(t, serve...)
	m := &editedMatch{T: t, address: d.GRPC, dir: t.TempDir()}
	m.do("raise --at 100,100 --radius 20 --amount 1")
	leaveFree(t, disk, 0)
	m.stdin = strings.Repeat(`{"raise": {"x_mm": 90000, "z_mm": 90000, "radius_mm": 9000, "amount_mm": 10}}`+"\n", 2000)
	stopped := m.json(exitFailed, "batch --wait 1ms --timeout 2s")
	if !strings.Contains(stopped.Error, "cannot write to its disk") || strings.Contains(stopped.Error, "reach") || strings.Contains(stopped.Error, "address") {
		t.Errorf("the edits stop with %q", stopped.Error)
	}
	expectFailure(t, "cannot write "+filepath.Join(disk, "state", "state.db")+": no space left on device", "match", "create", d.GRPC, "--seed", "9")
	d.kill()

	leaveFree(t, disk, 2000)
	m.address = startDaemon(t, serve...).GRPC
	if kept, acknowledged := m.do("status").Revision, 1+len(stopped.Results); kept < acknowledged {
		t.Errorf("it keeps %d edits of the %d that it acknowledged", kept, acknowledged)
	}
	m.do("raise --at 100,100 --radius 20 --amount 1")
}
