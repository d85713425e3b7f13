// Package cache keeps stage outputs on disk, one file an entry. Any number of processes
// may share a folder: an entry appears by a rename, and one that is damaged, cut short or
// under the wrong name is a miss. The least recently used go once the folder is too large.
package cache

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
)

// DefaultLimit is the size that a cache keeps to, in bytes.
const DefaultLimit = 4 << 30

// abandonedAfter is how long an unfinished entry can go untouched before its writer is taken for dead.
const abandonedAfter = time.Minute

var entryPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Cache is one folder of entries. It implements engine.Cache.
type Cache struct {
	dir   string
	limit int64
	log   zerolog.Logger

	mu     sync.Mutex
	used   int64 // as of the last look at the folder, and what this process has written since
	warned sync.Once
}

// Open uses a subfolder of root, and trims it to limit bytes.
func Open(root string, limit int64, log zerolog.Logger) (*Cache, error) {
	c := &Cache{dir: filepath.Join(root, "stages"), limit: limit, log: log}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the cache folder: %w", err)
	}
	c.Trim()
	return c, nil
}

func (c *Cache) path(key digest.Digest) string { return filepath.Join(c.dir, key.String()) }

// Size returns the length of an entry's data, from its header.
func (c *Cache) Size(key digest.Digest) (int, bool) {
	info, err := os.Stat(c.path(key))
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	f, err := os.Open(c.path(key))
	if err != nil {
		return 0, false
	}
	defer func() { _ = f.Close() }()
	return readSize(f, key, info.Size())
}

// Read fills into with an entry of exactly that length. It removes an entry that is damaged.
func (c *Cache) Read(ctx context.Context, key digest.Digest, into []byte) bool {
	f, err := os.Open(c.path(key))
	if err != nil {
		return false
	}
	whole := readEntry(ctx, f, key, into)
	_ = f.Close()
	if whole {
		_ = os.Chtimes(c.path(key), time.Time{}, time.Now())
	} else if ctx.Err() == nil {
		c.log.Debug().Str("entry", c.path(key)).Msg("removing a damaged cache entry")
		_ = os.Remove(c.path(key))
	}
	return whole
}

// Write stores an entry if it can. It does not sync: an entry that a crash tears is a miss.
func (c *Cache) Write(ctx context.Context, key digest.Digest, data []byte) {
	size := onDisk(mostBytes(len(data)))
	if size > c.limit || ctx.Err() != nil {
		return
	}
	c.mu.Lock()
	if c.used += size; c.used > c.limit {
		c.used = c.trim(c.limit-size) + size
	}
	c.mu.Unlock()
	written, err := c.write(ctx, key, data)
	if err != nil && ctx.Err() == nil {
		c.warned.Do(func() { c.log.Warn().Msgf("the build goes on, but is not being cached: %v", err) })
	}
	c.mu.Lock()
	c.used -= size - onDisk(written)
	c.mu.Unlock()
}

func (c *Cache) write(ctx context.Context, key digest.Digest, data []byte) (written int64, err error) {
	f, err := files.Create(c.dir)
	if err != nil {
		return 0, err
	}
	defer f.Discard()
	if written, err = writeEntry(files.Interruptible(ctx, f), key, data); err != nil {
		return 0, err
	}
	return written, f.Commit(c.path(key))
}

// Trim brings the folder within its limit, counting what other processes have written.
func (c *Cache) Trim() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.used = c.trim(c.limit)
}

// trim removes the least recently used entries until at most target bytes are left, and
// returns how many are. It touches no file that the cache did not name. It needs no lock
// between processes: at worst two of them both remove a little.
func (c *Cache) trim(target int64) (used int64) {
	listing, _ := os.ReadDir(c.dir)
	var entries []os.FileInfo
	for _, e := range listing {
		info, err := e.Info()
		switch {
		case err != nil, info.IsDir():
		case files.IsTemp(e.Name()) && time.Since(info.ModTime()).Abs() > abandonedAfter:
			_ = os.Remove(filepath.Join(c.dir, e.Name()))
		case files.IsTemp(e.Name()):
			used += info.Size()
		case entryPattern.MatchString(e.Name()):
			entries, used = append(entries, info), used+onDisk(info.Size())
		}
	}
	slices.SortFunc(entries, func(a, b os.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range entries {
		if used <= target {
			break
		}
		if err := os.Remove(filepath.Join(c.dir, info.Name())); err == nil || os.IsNotExist(err) {
			used -= onDisk(info.Size())
		}
	}
	return used
}

// onDisk counts a tiny entry as the block that it takes, which bounds their number too.
func onDisk(size int64) int64 { return max(size, 4096) }
