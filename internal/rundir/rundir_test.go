package rundir

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func setTemp(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestFolderIsPrivateShortAndRemoved(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no socket files, modes or /tmp")
	}
	long := filepath.Join(t.TempDir(), strings.Repeat("x", 200))
	check(t, os.Mkdir(long, 0o700))
	for _, temp := range []string{os.TempDir(), long, "/no/such/folder"} {
		setTemp(t, temp)
		d, err := New()
		check(t, err)
		info, err := os.Stat(d.Path)
		check(t, err)
		if socket := d.Path + "/plugin-dir4294967295/plugin4294967295"; info.Mode().Perm() != 0o700 || len(socket) >= 104 {
			t.Errorf("%s has the mode %v", d.Path, info.Mode())
		}
		if d.Remove(); exists(d.Path) {
			t.Errorf("%s is still there", d.Path)
		}
	}
}

func TestSweepTakesOnlyTheDead(t *testing.T) {
	root := t.TempDir()
	setTemp(t, root)
	live, err := create(root)
	check(t, err)
	defer live.Remove()
	dead, err := create(root)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dead.Path, "buffer"), []byte("x"), 0o600))
	check(t, dead.lock.Unlock())
	folder := func(name string) string {
		check(t, os.Mkdir(filepath.Join(root, name), 0o700))
		return filepath.Join(root, name)
	}
	young, old, foreign, file := folder(prefix+"1"), folder(prefix+"2"), folder(prefix+"notes"), filepath.Join(root, prefix+"3")
	check(t, os.WriteFile(file, nil, 0o600))
	for _, path := range []string{live.Path, old, foreign, file} {
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*maxLockless)))
	}
	Sweep()
	for path, stays := range map[string]bool{live.Path: true, young: true, foreign: true, file: true, dead.Path: false, old: false} {
		if exists(path) != stays {
			t.Errorf("%s: kept is %v, want %v", path, !stays, stays)
		}
	}
}

func TestSweepSparesFoldersBeingMade(t *testing.T) {
	root := t.TempDir()
	setTemp(t, root)
	stop := make(chan struct{})
	var sweeper sync.WaitGroup
	defer func() { close(stop); sweeper.Wait() }()
	sweeper.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				sweep(root)
			}
		}
	})
	for range 1000 {
		d, err := create(root)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(d.Path, "buffer"), nil, 0o600))
		if !exists(d.lock.Path()) {
			t.Fatal("a live folder lost its lock")
		}
		d.Remove()
	}
}
