package volume

import (
	"sync"
	"sync/atomic"
)

// MaxCacheBytes is about the most that a field keeps, together with all that are made from it by With.
const MaxCacheBytes = 96 << 20

// cache keeps regions and patches in two generations. When the young one has grown by half of the
// budget the old one is dropped, and whatever is used again before that moves to the young.
type cache struct {
	budget   int64
	versions atomic.Uint64
	grown    atomic.Int64
	recent   [256]atomic.Pointer[entry] // read without the lock

	mutex      sync.Mutex
	young, old map[key]*entry
}

// key names a region of a field, or a patch of a ground. Version 0 is the last that any field made.
type key struct {
	at      Coord
	version uint64
	patch   bool
}

type entry struct {
	key
	region *region
	patch  *patch
}

const entryBytes = 256

func (e *entry) bytes() int64 {
	if e.region != nil {
		return entryBytes + patchBytes + e.region.bytes.Load()
	}
	return entryBytes + patchBytes
}

func (c *cache) slot(k key) *atomic.Pointer[entry] {
	return &c.recent[uint8(k.at.X+k.at.Z*7+k.at.Y*43+int64(k.version)*101)]
}

func (c *cache) get(k key) *entry {
	c.mutex.Lock()
	e, young := c.young[k]
	if !young {
		e = c.old[k]
	}
	c.mutex.Unlock()
	if e != nil && !young {
		c.put(e, e.bytes())
	}
	return e
}

func (c *cache) put(e *entry, bytes int64) {
	c.mutex.Lock()
	if c.young == nil {
		c.young = map[key]*entry{}
	}
	c.young[e.key] = e
	c.mutex.Unlock()
	c.grow(bytes)
}

// publish keeps an entry under its own key, and as the last of its place.
func (c *cache) publish(e entry, bytes int64) *entry {
	last := e
	last.version = 0
	c.put(&last, entryBytes)
	c.put(&e, entryBytes+bytes)
	return &e
}

func (c *cache) grow(bytes int64) {
	if c.grown.Add(bytes) <= c.budget/2 {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.grown.Load() > c.budget/2 {
		c.grown.Store(0)
		c.young, c.old = nil, c.young
		for i := range c.recent {
			c.recent[i].Store(nil)
		}
	}
}

func (f *Field) patch(region Coord) *patch {
	k := key{Coord{X: region.X, Z: region.Z}, f.groundAt, true}
	if e := f.cache.get(k); e != nil {
		return e.patch
	}
	p := f.newPatch(region)
	if last := f.cache.get(key{k.at, 0, true}); last != nil && *last.patch == *p {
		p = last.patch
	}
	return f.cache.publish(entry{key: k, patch: p}, patchBytes).patch
}

func (f *Field) region(at Coord) *region {
	k := key{at: at, version: f.version}
	slot := f.cache.slot(k)
	if e := slot.Load(); e != nil && e.key == k {
		return e.region
	}
	e := f.cache.get(k)
	if e == nil {
		var last *region
		if e := f.cache.get(key{at: at}); e != nil {
			last = e.region
		}
		e = f.cache.publish(entry{key: k, region: f.newRegion(at, last)}, 0)
	}
	slot.Store(e)
	return e.region
}
