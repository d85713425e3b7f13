package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile returns the one file of a new folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

func expectAlone(t *testing.T, path, want string) {
	t.Helper()
	entries, _ := os.ReadDir(filepath.Dir(path))
	if got, err := Read(path, 3); err != nil || string(got) != want || len(entries) != 1 {
		t.Errorf("got %q, %v in %v; want %q alone", got, err, entries, want)
	}
}

func TestReadRefuses(t *testing.T) {
	path := oldFile(t)
	for name, want := range map[string]string{path: "above the limit of 2", filepath.Dir(path): "is a folder", path + "x": "there is no file"} {
		if _, err := Read(name, 2); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != (name == path+"x") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Read(os.DevNull, 2); err == nil {
		t.Error("a device was read")
	}
}

func TestReplaceIsWholeOrNothing(t *testing.T) {
	path, broken := oldFile(t), errors.New("broken")
	err := Replace(t.Context(), path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<17))
		return broken
	})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if !errors.Is(err, broken) || !errors.Is(Replace(cancelled, path, Bytes([]byte("new"))), context.Canceled) {
		t.Error("an error was lost")
	}
	if Replace(t.Context(), filepath.Dir(path), Bytes(nil)) == nil || Replace(t.Context(), filepath.Join(path+"x", "y"), Bytes(nil)) == nil {
		t.Error("wrote over a folder, or into a missing one")
	}
	expectAlone(t, path, "old")
	must(t, Replace(t.Context(), path, Bytes([]byte("new"))))
	expectAlone(t, path, "new")
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits, and links need a privilege")
	}
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(path, link))
	must(t, Replace(t.Context(), link, Bytes([]byte("new"))))
	expectAlone(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Error(info.Mode())
	}
}

func TestALinkToWhatIsNotThereYetIsFollowed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/links", 0o777))
	must(t, os.Mkdir("deep/out", 0o777))
	for link, target := range map[string]string{"links": "deep/links", "first": "links/second", "deep/links/second": "../out/file", "folder": "deep/made"} {
		must(t, os.Symlink(target, link))
	}
	must(t, Replace(t.Context(), "first", Bytes([]byte("new"))))
	expectAlone(t, "deep/out/file", "new")

	var made Made
	must(t, made.File("folder/file", []byte("new")))
	expectAlone(t, "deep/made/file", "new")
	made.Remove()
	if _, err := os.Stat("deep/made"); err == nil {
		t.Error("the folder was left")
	}
	for _, link := range []string{"first", "folder"} {
		if _, err := os.Readlink(link); err != nil {
			t.Error(err)
		}
	}
}

func TestDiscardLeavesNothing(t *testing.T) {
	path := oldFile(t)
	p, err := Create(filepath.Dir(path))
	must(t, err)
	if !IsTemp(filepath.Base(p.Name())) || IsTemp("file") {
		t.Error("temporary files are not told from others")
	}
	p.Discard()
	expectAlone(t, path, "old")
}

type cancelling func()

func (c cancelling) Write(data []byte) (int, error) { c(); return len(data), nil }

func TestALongWriteStopsWithinAChunk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if n, err := Interruptible(ctx, cancelling(cancel)).Write(make([]byte, 2*Chunk)); n != Chunk || !errors.Is(err, context.Canceled) {
		t.Error(n, err)
	}
}

func TestAFailedWriteNamesTheDestination(t *testing.T) {
	path, full := oldFile(t), errors.New("no space left")
	err := Replace(t.Context(), path, func(io.Writer) error {
		entries, _ := os.ReadDir(filepath.Dir(path))
		return &fs.PathError{Op: "write", Path: filepath.Join(filepath.Dir(resolved(t, path)), entries[0].Name()), Err: full}
	})
	if !errors.Is(err, full) || err.Error() != "cannot write "+resolved(t, path)+": no space left" {
		t.Error(err)
	}
}

func resolved(t *testing.T, path string) string {
	t.Helper()
	target, err := filepath.EvalSymlinks(path)
	must(t, err)
	return target
}
