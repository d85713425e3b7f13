// Package rundir gives a process a private temporary folder with a short path, and sweeps
// away those of processes that were killed. A folder is alive while its lock is held.
package rundir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	prefix   = "pcgd-run-"
	lockName = "lock"
	// maxRootBytes leaves room within the 104 bytes of a socket's path for this folder and go-plugin's names.
	maxRootBytes = 40
	// maxLockless is how long a folder with no lock is taken to be one that is being made.
	maxLockless = time.Minute
)

var namePattern = regexp.MustCompile(`^` + prefix + `[0-9]+$`)

// Dir is a folder that this process holds.
type Dir struct {
	Path string
	lock *flock.Flock
}

// roots lists where a folder may go, the best first.
func roots() []string {
	temp, err := filepath.Abs(os.TempDir())
	switch {
	case runtime.GOOS == "windows" || temp == "/tmp":
		return []string{temp}
	case err != nil || len(temp) > maxRootBytes:
		return []string{"/tmp", temp}
	default:
		return []string{temp, "/tmp"}
	}
}

// New sweeps, then makes a folder.
func New() (*Dir, error) {
	Sweep()
	var first error
	for _, root := range roots() {
		d, err := create(root)
		if err == nil {
			return d, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, fmt.Errorf("cannot make a temporary folder for plugins: %w; set TMPDIR to one that is writable, or use --in-process", first)
}

func create(root string) (*Dir, error) {
	// Another process may sweep the folder between the making of its lock and the taking of it.
	const tries = 100
	var err error
	for try := range tries {
		var path string
		if path, err = os.MkdirTemp(root, prefix); err != nil {
			return nil, err
		}
		var d *Dir
		if d, err = take(path, os.O_CREATE); err == nil {
			return d, nil
		}
		_ = removeAll(path)
		time.Sleep(time.Duration(try) * 50 * time.Microsecond) // so as not to keep in step with it
	}
	return nil, err
}

func take(path string, flag int) (*Dir, error) {
	d := &Dir{path, flock.New(filepath.Join(path, lockName), flock.SetFlag(flag|os.O_RDWR))}
	if locked, err := d.lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("%s is in use", path))
	}
	if _, err := os.Stat(d.lock.Path()); err != nil {
		_ = d.lock.Unlock()
		return nil, err
	}
	return d, nil
}

// Sweep removes the folders of processes that are gone.
func Sweep() {
	for _, root := range roots() {
		sweep(root)
	}
}

func sweep(root string) {
	entries, _ := os.ReadDir(root)
	for _, e := range entries {
		if !e.IsDir() || !namePattern.MatchString(e.Name()) {
			continue
		}
		// Only its owner makes a lock. Otherwise one could be made and taken anew in a
		// folder that is being removed.
		path := filepath.Join(root, e.Name())
		if d, err := take(path, 0); err == nil {
			d.Remove()
		} else if errors.Is(err, fs.ErrNotExist) {
			if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > maxLockless {
				_ = removeAll(path)
			}
		}
	}
}

// Remove deletes the folder and all that is in it.
func (d *Dir) Remove() {
	err := removeAll(d.Path)
	// Windows removes the lock only once it is closed.
	if _ = d.lock.Unlock(); err != nil {
		_ = removeAll(d.Path)
	}
}

// removeAll stands in for os.RemoveAll, which on Windows needs a way of deleting that Wine lacks.
func removeAll(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		entries, _ := os.ReadDir(path)
		for _, e := range entries {
			_ = removeAll(filepath.Join(path, e.Name()))
		}
	}
	return os.Remove(path)
}
