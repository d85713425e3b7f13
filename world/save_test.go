package world

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 15, "how many saving processes to kill")

func rivals(tb testing.TB) [2]*World {
	return [2]*World{build(tb, fullParts(65, 50, 32, 100, 1)), build(tb, fullParts(40, 70, 16, 9, 2))}
}

func picture(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, "picture")
	return err
}

// TestSaverProcess is the child of the tests below. With no count it stalls in its first save.
func TestSaverProcess(t *testing.T) {
	dir := os.Getenv("PCGD_TEST_SAVE_DIR")
	if dir == "" {
		t.Skip("runs only as a child process")
	}
	count, _ := strconv.Atoi(os.Getenv("PCGD_TEST_SAVE_COUNT"))
	worlds := rivals(t)
	if count == 0 {
		check(t, worlds[0].Save(t.Context(), dir, SaveOptions{Preview: func(context.Context, io.Writer) error {
			fmt.Println("ready")
			time.Sleep(time.Minute)
			return nil
		}}))
	}
	fmt.Println("ready")
	for i := range count {
		check(t, worlds[i%2].Save(t.Context(), dir, SaveOptions{Workers: 2, Preview: picture}))
	}
}

// startSaver returns a child that is about to save, and a function that waits for its end.
func startSaver(t *testing.T, dir string, count int) (*os.Process, func() error) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no processes here")
	}
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^TestSaverProcess$")
	cmd.Env = append(os.Environ(), "PCGD_TEST_SAVE_DIR="+dir, fmt.Sprint("PCGD_TEST_SAVE_COUNT=", count))
	pipe, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	out := bufio.NewReader(pipe)
	if line, _ := out.ReadString('\n'); line != "ready\n" {
		t.Fatalf("the child said %q", line)
	}
	return cmd.Process, func() error {
		rest, _ := io.ReadAll(out)
		if err := cmd.Wait(); len(rest) > 0 && err != nil {
			return fmt.Errorf("%w: %s", err, rest)
		}
		return nil
	}
}

func wantEither(t *testing.T, dir string, worlds [2]*World) int {
	t.Helper()
	got := load(t, dir)
	i := max(slices.IndexFunc(worlds[:], func(w *World) bool { return w.Digests == got.Digests }), 0)
	wantSame(t, got, worlds[i])
	return i
}

func wantNames(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := names(t, dir); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAKillLeavesAWholeWorld(t *testing.T) {
	worlds, random := rivals(t), rand.New(rand.NewPCG(1, 1))
	dir := save(t, worlds[1])
	var found [2]int
	for range *kills {
		// Every save of the child's then changes the world, and the kill lands among its
		// first few however slow the disk is.
		start := time.Now()
		check(t, worlds[1].Save(t.Context(), dir, SaveOptions{Workers: 2, Preview: picture}))
		took := time.Since(start)
		child, wait := startSaver(t, dir, 10_000)
		time.Sleep(took * time.Duration(random.IntN(4000)) / 1000)
		check(t, child.Kill())
		check(t, wait())
		found[wantEither(t, dir, worlds)]++
	}
	t.Logf("each world was left %v times", found)
	check(t, worlds[0].Save(t.Context(), dir, SaveOptions{}))
	wantNames(t, dir, lockName, manifestName, "pages")
}

func TestAKilledFirstSaveDoesNotBlockTheNext(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "world")
	child, wait := startSaver(t, dir, 0)
	check(t, child.Kill())
	check(t, wait())
	if _, err := Open(dir); err == nil || len(names(t, dir)) != 2 {
		t.Fatalf("the child left %q: %v", names(t, dir), err)
	}
	w := small(t, 1)
	check(t, w.Save(t.Context(), dir, SaveOptions{}))
	wantSame(t, load(t, dir), w)
	wantNames(t, dir, lockName, manifestName, "pages")
}

func TestProcessesTakeTurnsWhileAReaderReads(t *testing.T) {
	worlds := rivals(t)
	dir := save(t, worlds[0])
	ended := make(chan error, 2)
	for range 2 {
		_, wait := startSaver(t, dir, 20)
		go func() { ended <- wait() }()
	}
	// On Windows an open manifest blocks the rename that replaces it.
	for len(ended) < 2 && runtime.GOOS != "windows" {
		wantEither(t, dir, worlds)
	}
	check(t, errors.Join(<-ended, <-ended))
	wantSame(t, load(t, dir), worlds[1])
	wantNames(t, dir, lockName, manifestName, "pages", PreviewName)
}

// whileWaiting starts a save into a folder that is held, and lets it go on after meanwhile.
func whileWaiting(t *testing.T, dir string, meanwhile func()) error {
	holder, err := claim(t.Context(), dir)
	check(t, err)
	w, ended := small(t, 1), make(chan error)
	go func() { ended <- w.Save(t.Context(), dir, SaveOptions{}) }()
	time.Sleep(50 * time.Millisecond) // too short a pause makes the test weaker, not wrong
	meanwhile()
	holder.release()
	return <-ended
}

func TestASaveOutlivesOneThatGivesUp(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "world")
	check(t, whileWaiting(t, dir, func() {}))
	load(t, dir)
}

const newerManifest = `{"format": "pcgd-world", "version": 2}`

func TestASaveLooksAgainAfterWaiting(t *testing.T) {
	dir := t.TempDir()
	if err := whileWaiting(t, dir, func() { write(t, []byte(newerManifest), dir, manifestName) }); !errors.Is(err, errNewer) {
		t.Errorf("got %v", err)
	}
}

func TestACancelledSaveLeavesNothing(t *testing.T) {
	old, root := small(t, 1), t.TempDir()
	existing := save(t, old)
	for _, dir := range []string{root, filepath.Join(root, "a", "b"), existing} {
		ctx, cancel := context.WithCancel(t.Context())
		// The first save is cancelled midway, and the second before it starts.
		for range 2 {
			err := small(t, 2).Save(ctx, dir, SaveOptions{Preview: func(context.Context, io.Writer) error { cancel(); return nil }})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			wantNames(t, root)
		}
		cancel()
	}
	wantSame(t, load(t, existing), old)
	wantNames(t, existing, lockName, manifestName, "pages")
}

func TestSaveNeverOverwritesWhatIsNotAWorld(t *testing.T) {
	for _, content := range []map[string]string{
		{"notes.txt": "mine"},
		{PreviewName: "mine", "pages-0123456789abcdef.bin": "mine"},
		{manifestName: `{"name": "a web app", "version": 1}`},
		{manifestName: `{"version": "1.0"}`},
		{manifestName: "not JSON"},
		{manifestName: newerManifest},
		{manifestName: newerManifest, lockName: ""},
		{manifestName: `{"name": "a web app"}`, lockName: ""},
		{manifestName: `{"name": "an extension", "version": "1.0"}`, lockName: ""},
		{manifestName: `{"format": "pcgd-world", "version": 2, "name": []}`, lockName: ""},
	} {
		dir := t.TempDir()
		targets := []string{dir}
		for name, text := range content {
			write(t, []byte(text), dir, name)
			targets = append(targets, filepath.Join(dir, name), filepath.Join(dir, name, "below"))
		}
		for _, target := range targets {
			if err := small(t, 1).Save(t.Context(), target, SaveOptions{}); err == nil {
				t.Errorf("%v: saved to %s", content, target)
			}
		}
		for name, text := range content {
			if string(read(t, dir, name)) != text || len(names(t, dir)) != len(content) {
				t.Errorf("%v: the folder was changed", content)
			}
		}
	}
}

func TestSaveReplacesADamagedWorldAndKeepsOtherFiles(t *testing.T) {
	dir := save(t, small(t, 1))
	write(t, []byte("mine"), dir, "pages-mine.bin")
	check(t, os.Mkdir(filepath.Join(dir, "exports"), 0o700))
	write(t, read(t, dir, manifestName)[:40], dir, manifestName)
	w := small(t, 2)
	check(t, w.Save(t.Context(), dir, SaveOptions{Preview: picture}))
	wantSame(t, load(t, dir), w)
	if got := names(t, dir); len(got) != 6 || string(read(t, dir, "pages-mine.bin"))+string(read(t, dir, PreviewName)) != "minepicture" {
		t.Errorf("the folder holds %q", got)
	}
	check(t, small(t, 3).Save(t.Context(), dir, SaveOptions{}))
	if _, err := os.Stat(filepath.Join(dir, PreviewName)); !errors.Is(err, fs.ErrNotExist) {
		t.Error("another world's preview stayed")
	}
}

func TestSavingOverALinkedCopySparesTheOriginal(t *testing.T) {
	w, linked := small(t, 1), t.TempDir()
	original := save(t, w)
	if err := os.Symlink(filepath.Join(original, manifestName), filepath.Join(linked, manifestName)); err != nil || runtime.GOOS == "windows" {
		t.Skip("symbolic links are not dependable here")
	}
	check(t, small(t, 2).Save(t.Context(), linked, SaveOptions{}))
	wantSame(t, load(t, original), w)
	wantSame(t, load(t, linked), small(t, 2))
}

func TestOpenSaysWhatIsWrongWithAFolder(t *testing.T) {
	for manifest, want := range map[string]string{
		newerManifest: "upgrade pcgd", `{"a": 1}`: "not a pcgd world's", `{"version": "1.0"}`: "not a pcgd world's", `{"format": "pcgd-w`: "damaged",
	} {
		dir := t.TempDir()
		write(t, []byte(manifest), dir, manifestName)
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrDamaged) != (want == "damaged") {
			t.Errorf("%s: got %v", manifest, err)
		}
	}
}

func TestKeptPagesMakeTheSameFilesAndCarryNoDamage(t *testing.T) {
	parts := fullParts(40, 30, 8, 3, 1)
	want := build(t, parts)
	fresh := save(t, want)
	pack := func(dir string) string {
		found, _ := filepath.Glob(filepath.Join(dir, "pages-*"))
		return found[0]
	}
	parts.Ground.Values[0] = parts.Ground.Values[1]
	for _, earlier := range []*World{want, build(t, parts), build(t, fullParts(30, 40, 8, 3, 1)), small(t, 2)} {
		for _, damaged := range []bool{false, true} {
			dir := save(t, earlier)
			if stored := read(t, pack(dir)); damaged {
				stored[len(stored)/9] ^= 1
				write(t, stored[:len(stored)-5], pack(dir))
			}
			check(t, want.Save(t.Context(), dir, SaveOptions{Workers: 2, KeepPages: true}))
			if wantSame(t, load(t, dir), want); !slices.Equal(read(t, pack(dir)), read(t, pack(fresh))) {
				t.Error("the pages are not those of a fresh save")
			}
		}
	}
	r := open(t, fresh)
	if l := want.ground(); r.samePage(l, 1, want.Tiles[1]) == nil || r.samePage(l, 1, want.Tiles[2]) != nil {
		t.Error("a page is not kept just when its digest is the same")
	}
}
