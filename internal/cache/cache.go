// Package cache keeps stage outputs on disk, one file an entry. Any number of processes
// may share a folder: an entry appears by a rename, and one that is damaged, cut short or
// under the wrong name is a miss. The least recently used go once the folder is too large.
package cache

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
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

// An entry is the magic, which holds the format's version, its key, its data, and the CRC-32C of its data.
const (
	magic       = "pcgdst01"
	headerBytes = len(magic) + len(digest.Digest{})
	sumBytes    = 4
)

// abandonedAfter is how long an unfinished entry can go untouched before its writer is taken for dead.
const abandonedAfter = time.Minute

var (
	castagnoli   = crc32.MakeTable(crc32.Castagnoli)
	entryPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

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

// Size returns the length of an entry's data, without reading it.
func (c *Cache) Size(key digest.Digest) (int, bool) {
	info, err := os.Stat(c.path(key))
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	size := info.Size() - int64(headerBytes+sumBytes)
	return int(size), size >= 0 && size == int64(int(size))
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

// stride is small enough for bytes to be summed while they are in the processor's cache.
const stride = 256 << 10

func readEntry(ctx context.Context, r io.Reader, key digest.Digest, into []byte) bool {
	header := make([]byte, headerBytes)
	if _, err := io.ReadFull(r, header); err != nil || !bytes.Equal(header, append([]byte(magic), key[:]...)) {
		return false
	}
	var sum uint32
	for part := range slices.Chunk(into, stride) {
		if _, err := io.ReadFull(r, part); err != nil || ctx.Err() != nil {
			return false
		}
		sum = crc32.Update(sum, castagnoli, part)
	}
	rest, err := io.ReadAll(io.LimitReader(r, sumBytes+1))
	return err == nil && len(rest) == sumBytes && binary.LittleEndian.Uint32(rest) == sum
}

// Write stores an entry if it can. It does not sync: an entry that a crash tears is a miss.
func (c *Cache) Write(ctx context.Context, key digest.Digest, data []byte) {
	size := onDisk(int64(headerBytes+sumBytes) + int64(len(data)))
	if size > c.limit || ctx.Err() != nil {
		return
	}
	c.mu.Lock()
	if c.used += size; c.used > c.limit {
		c.used = c.trim(c.limit-size) + size
	}
	c.mu.Unlock()
	if err := c.write(ctx, key, data); err != nil && ctx.Err() == nil {
		c.warned.Do(func() { c.log.Warn().Msgf("the build goes on, but is not being cached: %v", err) })
	}
}

func (c *Cache) write(ctx context.Context, key digest.Digest, data []byte) error {
	f, err := files.Create(c.dir)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(append([]byte(magic), key[:]...)); err != nil {
		return err
	}
	var sum uint32
	w := files.Interruptible(ctx, f)
	for part := range slices.Chunk(data, stride) {
		sum = crc32.Update(sum, castagnoli, part)
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	if _, err := f.Write(binary.LittleEndian.AppendUint32(nil, sum)); err != nil {
		return err
	}
	return f.Commit(c.path(key))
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
