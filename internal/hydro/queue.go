package hydro

import "math/bits"

// levelBits sets the most levels in a queue. They are a millimetre apart for up to 1,048 m
// of relief, and proportionally more beyond.
const levelBits = 20

// levelQueue is a priority queue with a list for each level, and two tiers of bits that
// say which lists are in use. Entries are numbered as they come, which keeps those in use close
// together. It works by masks where a branch would be mispredicted.
type levelQueue struct {
	heights       []int32
	lowest        int32
	shift         int
	last          []int32 // entry of each level's list, which is a ring
	samples, link []int32 // by entry
	entries       int32
	used, groups  []uint64
	firstGroup    int // no earlier one is in use

	// Samples of the horizon's level or above wait in later, until all below it are gone.
	// Filed together, they do not hold up the pops between them.
	horizon uint32
	later   []waiting
}

type waiting struct {
	sample int32
	level  uint32
}

// maxWaiting bounds later.
const maxWaiting = 1024

// newLevelQueue takes two slices of scratch, each as long as heights.
func newLevelQueue(heights, samples, link []int32) *levelQueue {
	lowest, highest := heights[0], heights[0]
	for _, h := range heights {
		lowest, highest = min(lowest, h), max(highest, h)
	}
	q := &levelQueue{heights: heights, lowest: lowest, samples: samples, link: link, later: make([]waiting, 0, maxWaiting)}
	relief := uint32(highest - lowest)
	q.shift = max(bits.Len32(relief)-levelBits, 0)
	top := relief >> q.shift
	q.last, q.used, q.groups = make([]int32, top+1), make([]uint64, top>>6+1), make([]uint64, top>>12+1)
	return q
}

func (q *levelQueue) push(i int32) {
	level := uint32(q.heights[i]-q.lowest) >> (q.shift & 31)
	if level < q.horizon {
		q.file(i, level)
	} else if q.later = append(q.later, waiting{i, level}); len(q.later) == maxWaiting {
		q.fileWaiting()
	}
}

func (q *levelQueue) fileWaiting() {
	for _, w := range q.later {
		q.file(w.sample, w.level)
	}
	q.later = q.later[:0]
}

func (q *levelQueue) file(i int32, level uint32) {
	entry, link := q.entries, q.link
	word, end := &q.used[level>>6], &q.last[level]
	last := entry ^ (entry^*end)&-int32(*word>>(level&63)&1)
	link[entry] = entry
	link[entry], link[last] = link[last], entry
	q.samples[entry], *end, q.entries = i, entry, entry+1
	*word |= 1 << (level & 63)
	q.groups[level>>12] |= 1 << (level >> 6 & 63)
	q.firstGroup = min(q.firstGroup, int(level>>12))
}

// firstWord returns the first of used that may have a bit set.
func (q *levelQueue) firstWord() int {
	return q.firstGroup<<6 + bits.TrailingZeros64(q.groups[q.firstGroup])
}

func (q *levelQueue) pop() int32 {
	word := q.firstWord()
	if q.groups[q.firstGroup] == 0 || uint32(word<<6) >= q.horizon {
		for q.fileWaiting(); q.groups[q.firstGroup] == 0; {
			q.firstGroup++
		}
		word = q.firstWord()
		q.horizon = uint32(word+1) << 6
	}
	used := q.used[word]
	last := q.last[word<<6+bits.TrailingZeros64(used)]
	first := q.link[last]
	q.link[last] = q.link[first]
	used &= used - (uint64(first^last)-1)>>63
	if q.used[word] = used; used == 0 {
		q.groups[q.firstGroup] &= q.groups[q.firstGroup] - 1
	}
	return q.samples[first]
}
