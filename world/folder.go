package world

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/textfile"
)

// lockName is held by whoever is saving. It also marks a folder as a world's from before
// the first manifest is there, so that a killed first build does not block the next.
const lockName = ".pcgd-world"

// MaxLockWait bounds how long Save waits for another process to finish with a folder.
const MaxLockWait = 2 * time.Minute

// CheckDestination returns an error unless dir is absent, empty or a world's, and can be
// written. Calling it first finds before a build the mistakes that Save would find after.
func CheckDestination(dir string) error {
	if err := checkContents(dir); err != nil {
		return err
	}
	if err := files.CheckWritable(dir); err != nil {
		return fmt.Errorf("%w; choose another folder for the world", err)
	}
	return nil
}

func checkContents(dir string) error {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot write a world to %s: %w", dir, err)
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is a file, and a world is a folder; choose another name", dir)
	}
	entries, err := os.ReadDir(dir)
	// Another process may be checking the same folder.
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return files.IsTemp(e.Name()) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process has just given up on it
	} else if err != nil || len(entries) == 0 {
		return err
	}
	marked := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
	data, err := files.Read(filepath.Join(dir, manifestName), MaxManifestBytes)
	if err == nil {
		err = parseHeader(textfile.Normalize(data))
	}
	switch {
	case errors.Is(err, errNewer):
		return fmt.Errorf("will not replace the world in %s: %w, or choose another folder", dir, err)
	case err == nil, marked && !errors.Is(err, errForeign):
		return nil
	}
	return fmt.Errorf("%s holds other files and is not a world, so it is left alone; choose a new or empty folder", dir)
}

// folder is a destination that this process has locked.
type folder struct {
	dir     string
	lock    *flock.Flock
	created files.Made
}

func claim(ctx context.Context, dir string) (*folder, error) {
	if err := checkContents(dir); err != nil {
		return nil, err
	}
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
	waiting, cancel := context.WithTimeout(ctx, MaxLockWait)
	defer cancel()
	// A holder that gives up on a first save removes the folder under those who wait.
	const maxVanishings = 100
	for try := 1; ; try++ {
		err := f.created.Dir(dir)
		if err == nil {
			_, err = f.lock.TryLockContext(waiting, 10*time.Millisecond)
		}
		switch {
		case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
			return nil, fmt.Errorf("another process has been writing to %s for %v; stop it, or choose another folder", dir, MaxLockWait)
		case err == nil && f.holdsTheFile():
			// What was checked before the wait may have been replaced during it.
			if err := checkContents(dir); err != nil {
				f.release()
				return nil, err
			}
			return f, nil
		case err == nil:
			_ = f.lock.Unlock()
		case errors.Is(err, fs.ErrNotExist) && try < maxVanishings:
		default:
			f.created.Remove()
			return nil, fmt.Errorf("cannot write a world to %s: %w", dir, err)
		}
	}
}

// holdsTheFile is false if the previous holder gave up and removed the file that was locked.
func (f *folder) holdsTheFile() bool {
	locked, errLocked := f.lock.Stat()
	named, errNamed := os.Stat(f.lock.Path())
	return errLocked == nil && errNamed == nil && os.SameFile(locked, named)
}

// sweep removes what earlier saves left: unfinished files, and every file of pages but keep.
func (f *folder) sweep(keep string) {
	entries, _ := os.ReadDir(f.dir)
	for _, e := range entries {
		if name := e.Name(); files.IsTemp(name) || packPattern.MatchString(name) && name != keep {
			// On Windows this fails while a reader has the file open; the next save tries again.
			_ = os.Remove(filepath.Join(f.dir, name))
		}
	}
}

// release unlocks the folder. If no world was ever published there, it leaves no trace.
func (f *folder) release() {
	_, err := os.Stat(filepath.Join(f.dir, manifestName))
	if !errors.Is(err, fs.ErrNotExist) {
		_ = f.lock.Unlock()
		return
	}
	f.sweep("")
	// Windows removes the file only once it is unlocked; elsewhere that would be too late.
	removeErr := os.Remove(f.lock.Path())
	if _ = f.lock.Unlock(); removeErr != nil {
		_ = os.Remove(f.lock.Path())
	}
	f.created.Remove()
}
