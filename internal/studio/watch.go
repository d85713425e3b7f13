package studio

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/rs/zerolog"
)

const (
	// settleTime is how long files must be left alone, since one save is often several writes.
	settleTime = 15 * time.Millisecond
	// pollInterval is for what sends no events: a network's files, or a folder that is made again.
	pollInterval = 500 * time.Millisecond
	// clockSlack is how far a file's time may lag the clock.
	clockSlack = 10 * time.Millisecond
)

// watcher follows files by name. It watches their folders, since many editors save by a rename.
type watcher struct {
	events *fsnotify.Watcher // nil if the system has none to spare

	mu    sync.Mutex
	files map[string]os.FileInfo // by absolute path, as last seen; nil if missing
	late  bool                   // one may have changed between being read and being watched
}

func newWatcher(log zerolog.Logger) *watcher {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		log.Warn().Msgf("looking for changes only every %v: %v", pollInterval, err)
	}
	return &watcher{events: events}
}

func stat(path string) os.FileInfo {
	info, _ := os.Stat(path)
	return info
}

func same(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// mark takes the files as seen, just before they are read.
func (w *watcher) mark() time.Time {
	w.look()
	return time.Now()
}

// watch replaces the files to follow. They were read after since.
func (w *watcher) watch(paths []string, since time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	files, folders := map[string]os.FileInfo{}, map[string]bool{}
	add := func(path string) {
		info, known := w.files[path]
		if !known {
			info = stat(path)
			w.late = w.late || info != nil && info.ModTime().After(since.Add(-clockSlack)) && info.ModTime().Before(time.Now())
		}
		files[path], folders[filepath.Dir(path)] = info, true
	}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		add(path)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			add(target)
		}
	}
	if w.files = files; w.events == nil {
		return
	}
	for _, folder := range w.events.WatchList() {
		if !folders[folder] {
			_ = w.events.Remove(folder)
		}
	}
	for folder := range folders {
		_ = w.events.Add(folder) // polling covers one that cannot be watched
	}
}

// look reports whether any file differs from when it was last seen.
func (w *watcher) look() (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	changed, w.late = w.late, false
	for path, then := range w.files {
		if now := stat(path); !same(then, now) {
			w.files[path], changed = now, true
		}
	}
	return changed
}

func (w *watcher) follows(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, ok := w.files[filepath.Clean(path)]
	return ok
}

// run calls changed after each save, until ctx ends.
func (w *watcher) run(ctx context.Context, changed func()) {
	var events <-chan fsnotify.Event
	var lost <-chan error
	if w.events != nil {
		defer func() { _ = w.events.Close() }()
		events, lost = w.events.Events, w.events.Errors
	}
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case e := <-events:
			if e.Op != fsnotify.Chmod && w.follows(e.Name) {
				settled = time.After(settleTime)
			}
		case <-lost: // the next poll finds what was missed
		case <-poll.C:
			if w.look() {
				settled = time.After(settleTime)
			}
		case <-settled:
			settled = nil
			w.look()
			changed()
		}
	}
}
