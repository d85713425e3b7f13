package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stage"
)

// What an export keeps in its folder. Engines pass over names that start with a dot.
const (
	ownedName   = ".pcgd-export" // the files that exports wrote, one a line
	lockName    = ".pcgd-export-lock"
	stagingName = ".pcgd-export-staging"

	maxOwnedBytes = 64 << 20
	// maxStem bounds the part of a file's name that a user chose.
	maxStem = 64
)

// Folder is a set of files that replaces an earlier export as a whole.
type Folder struct {
	Names []string
	// Overlay makes it replace just the files of the same names, whoever wrote them, and keep no list.
	Overlay bool
	writes  []func(io.Writer) error
	taken   map[string]bool
}

// Add returns the name that the file got. Any stem becomes a plain name that every file
// system accepts, and that differs from the others by more than case.
func (f *Folder) Add(stem, extension string, write func(io.Writer) error) string {
	stem = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, stem)
	stem = stem[:min(len(stem), maxStem)]
	if device := strings.TrimRight(strings.ToLower(stem), "0123456789"); slices.Contains([]string{"", "con", "prn", "aux", "nul", "com", "lpt"}, device) {
		stem = "_" + stem
	}
	name := stem + extension
	for n := 2; f.taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
	if f.taken == nil {
		f.taken = map[string]bool{}
	}
	f.taken[strings.ToLower(name)] = true
	f.Names, f.writes = append(f.Names, name), append(f.writes, write)
	return name
}

// Write writes every file aside, and only then swaps them for the earlier export's. Other
// files stay, since engines keep their own beside those that they import.
func (f *Folder) Write(ctx context.Context, dir string) (err error) {
	info, statErr := os.Stat(dir)
	if statErr == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and this export is a folder; choose another name", dir)
	}
	if statErr == nil {
		// A refusal should leave nothing behind, not even the lock.
		if _, err := f.earlier(dir); err != nil {
			return err
		}
	}
	var made files.Made
	defer made.RemoveIf(&err)
	if err := made.Dir(dir); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if held, err := lock.TryLock(); err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, err)
	} else if !held {
		return fmt.Errorf("another export is writing %s; wait for it, or choose another folder", dir)
	}
	staging := filepath.Join(dir, stagingName)
	defer func() {
		_ = os.RemoveAll(staging)
		_ = lock.Unlock()
		if f.Overlay {
			_ = os.Remove(lock.Path())
		}
		if err != nil && statErr != nil {
			_, _ = os.Remove(filepath.Join(dir, ownedName)), os.Remove(lock.Path())
		}
	}()
	old, err := f.earlier(dir)
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(staging), os.MkdirAll(filepath.Join(staging, "old"), 0o777)); err != nil {
		return err
	}
	err = stage.Parallel(ctx, runtime.GOMAXPROCS(0), len(f.Names), func(_, i int) error {
		file, err := files.Create(staging)
		if err != nil {
			return err
		}
		defer file.Discard()
		if err := file.Fill(ctx, files.File{Path: filepath.Join(dir, f.Names[i]), Write: f.writes[i]}); err != nil {
			return err
		}
		return file.Commit(filepath.Join(staging, f.Names[i]))
	})
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	return f.swap(context.WithoutCancel(ctx), dir, old, os.Rename)
}

// earlier lists the files in dir that an export wrote, and fails if another is in the way.
func (f *Folder) earlier(dir string) (old []string, err error) {
	list, err := files.Read(filepath.Join(dir, ownedName), maxOwnedBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	regular := map[string]bool{}
	for _, e := range entries {
		regular[e.Name()] = e.Type().IsRegular()
	}
	// The list can only pick among the folder's own files, whatever it says.
	owned := map[string]bool{}
	names := strings.Fields(string(list))
	if f.Overlay {
		names = f.Names
	}
	for _, name := range names {
		if regular[name] && !owned[name] && name[0] != '.' {
			old, owned[name] = append(old, name), true
		}
	}
	for _, e := range entries {
		if f.taken[strings.ToLower(e.Name())] && !owned[e.Name()] {
			return nil, fmt.Errorf("%s is in the way, and no export wrote it; move it, or choose another folder", filepath.Join(dir, e.Name()))
		}
	}
	return old, nil
}

// swap moves all the old files out before any new one in, and moves them back if one fails.
// The last file, which describes the others, leaves first and arrives last, so that even a
// kill leaves nothing that passes for a whole export.
func (f *Folder) swap(ctx context.Context, dir string, old []string, rename func(from, to string) error) error {
	own := func(names []string) error {
		if f.Overlay {
			return nil
		}
		return files.Replace(ctx, filepath.Join(dir, ownedName), files.Bytes([]byte(strings.Join(names, "\n")+"\n")))
	}
	if err := own(slices.Concat(old, f.Names)); err != nil {
		return err
	}
	var moves [][2]string
	for _, name := range slices.Backward(old) {
		moves = append(moves, [2]string{filepath.Join(dir, name), filepath.Join(dir, stagingName, "old", name)})
	}
	for _, name := range f.Names {
		moves = append(moves, [2]string{filepath.Join(dir, stagingName, name), filepath.Join(dir, name)})
	}
	for i, move := range moves {
		if err := rename(move[0], move[1]); err != nil {
			for _, done := range slices.Backward(moves[:i]) {
				err = errors.Join(err, rename(done[1], done[0]))
			}
			return fmt.Errorf("cannot replace the export in %s; close any program that has its files open: %w", dir, errors.Join(err, own(old)))
		}
	}
	files.SyncDir(dir)
	_ = own(f.Names) // the export is whole, and on a full disk the longer list will serve
	return nil
}
