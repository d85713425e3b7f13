package export

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/files"
)

func folderOf(text string, stems ...string) *Folder {
	f := new(Folder)
	for _, stem := range stems {
		f.Add(stem, ".txt", files.Bytes([]byte(text)))
	}
	return f
}

func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	got := map[string]string{}
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ownedName) {
			got[e.Name()] = string(content(t, dir, e.Name()))
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNamesAreSafeEverywhere(t *testing.T) {
	got := folderOf("", "../up", `C:\x`, "Rock", "rock", "rock_2", "NUL", "com1", "", "é. ", strings.Repeat("a", 300)).Names
	want := []string{"___up.txt", "C__x.txt", "Rock.txt", "rock_2.txt", "rock_2_2.txt", "_NUL.txt", "_com1.txt", "_.txt", "___.txt", strings.Repeat("a", maxStem) + ".txt"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnExportReplacesOnlyItsOwnFiles(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	check(t, folderOf("1", "a", "b").Write(t.Context(), dir))
	for _, name := range []string{"out/a.txt.meta", "out/Mine.txt", "beside.txt"} {
		check(t, os.WriteFile(filepath.Join(parent, name), []byte("mine"), 0o600))
	}
	check(t, os.WriteFile(filepath.Join(dir, ownedName), []byte("a.txt\r\nb.txt\n../beside.txt\n"), 0o600))
	check(t, folderOf("2", "a", "c").Write(t.Context(), dir))
	if err := folderOf("3", "a", "mine").Write(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "Mine.txt is in the way") {
		t.Errorf("got %v", err)
	}
	wantFiles(t, dir, map[string]string{"a.txt": "2", "c.txt": "2", "a.txt.meta": "mine", "Mine.txt": "mine"})
	content(t, parent, "beside.txt")
}

func TestAFailureLeavesTheEarlierExport(t *testing.T) {
	dir, full := filepath.Join(t.TempDir(), "out"), errors.New("full")
	failing := folderOf("2", "a", "c")
	failing.Add("d", ".txt", func(io.Writer) error { return full })
	if err := failing.Write(t.Context(), dir); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, filepath.Dir(dir), nil)
	check(t, folderOf("1", "a", "b").Write(t.Context(), dir))
	earlier := map[string]string{"a.txt": "1", "b.txt": "1"}
	if err := failing.Write(t.Context(), dir); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, dir, earlier)
	for failAt := range 4 {
		next, moves := folderOf("2", "a", "c"), 0
		check(t, os.MkdirAll(filepath.Join(dir, stagingName, "old"), 0o777))
		for _, name := range next.Names {
			check(t, os.WriteFile(filepath.Join(dir, stagingName, name), []byte("2"), 0o600))
		}
		old, err := next.earlier(dir)
		check(t, err)
		err = next.swap(t.Context(), dir, old, func(from, to string) error {
			if moves++; moves == failAt+1 {
				return full
			}
			return os.Rename(from, to)
		})
		if !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
		wantFiles(t, dir, earlier)
	}
}

func TestTwoExportsDoNotShareAFolder(t *testing.T) {
	dir, first := t.TempDir(), folderOf("1", "a")
	var second error
	first.Add("b", ".txt", func(io.Writer) error { second = folderOf("2", "a").Write(t.Context(), dir); return nil })
	check(t, first.Write(t.Context(), dir))
	if second == nil || !strings.Contains(second.Error(), "another export") {
		t.Errorf("got %v", second)
	}
	wantFiles(t, dir, map[string]string{"a.txt": "1", "b.txt": ""})
}
