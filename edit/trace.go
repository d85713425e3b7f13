package edit

import (
	"crypto/sha256"
	"encoding/binary"
)

// trace is what one edit did to one page. Nobody changes it once it is in a history.
type trace struct {
	key pageKey
	// runs has what was added to each value that changed. A run is how many values it skips, how
	// many it has, and each one's difference from the last, all as varints.
	runs []byte
	// seal is a checksum of those values as the edit left them.
	seal [16]byte
}

// eachChangedRow visits the rows in which two pages differ, with the index of each one's first value.
func eachChangedRow(before, after *[pageValues]int32, visit func(first int, before, after []int32)) {
	for i := 0; i < pageValues; i += pageSide {
		if a, b := (*[pageSide]int32)(before[i:]), (*[pageSide]int32)(after[i:]); *a != *b {
			visit(i, a[:], b[:])
		}
	}
}

// runsBetween returns nil for pages that are the same.
func runsBetween(before, after *[pageValues]int32) []byte {
	var room [2 * pageValues]byte
	runs, end, last := room[:0], 0, int32(0)
	eachChangedRow(before, after, func(first int, before, after []int32) {
		for i := 0; i < pageSide; i++ {
			start := i
			for i < pageSide && before[i] != after[i] {
				i++
			}
			if i == start {
				continue
			}
			runs = append(binary.AppendUvarint(runs, uint64(first+start-end)), byte(i-start))
			for k := start; k < i; k++ {
				delta := after[k] - before[k]
				runs, last = binary.AppendVarint(runs, int64(delta-last)), delta
			}
			end = first + i
		}
	})
	return append([]byte(nil), runs...)
}

// each visits the values that changed, and reports whether the runs are sound.
func (t *trace) each(visit func(i int, delta int32)) bool {
	i, delta := 0, int32(0)
	for rest := t.runs; len(rest) > 0; {
		skip, n := binary.Uvarint(rest)
		if n <= 0 || n == len(rest) || skip > pageValues || i+int(skip)+int(rest[n]) > pageValues {
			return false
		}
		i += int(skip)
		end := i + int(rest[n])
		for rest = rest[n+1:]; i < end; i++ {
			step, n := binary.Varint(rest)
			if n <= 0 {
				return false
			}
			rest, delta = rest[n:], delta+int32(step)
			visit(i, delta)
		}
	}
	return true
}

// addTo makes the change again, or with a sign of -1 takes it back.
func (t *trace) addTo(values *[pageValues]int32, sign int32) {
	t.each(func(i int, delta int32) { values[i] += sign * delta })
}

// sharesGround reports whether two pages speak of the same thing. The paints of one place do, since they share its cover.
func (k pageKey) sharesGround(o pageKey) bool {
	return k == o || k.layer == paintLayer && o.layer == paintLayer && k.x == o.x && k.z == o.z
}

// sealIn returns the checksum of the trace's values in a state. For paint it takes in the cover of all
// the paints there, or an undo could bring one back under another, and cover a sample twice.
func (t *trace) sealIn(s *State) [16]byte {
	var paints []*page
	if i, ok := searchRegions(s.regions, t.key.region()); ok && t.key.layer == paintLayer {
		for _, p := range s.regions[i].pages {
			if p.key.sharesGround(t.key) {
				paints = append(paints, p)
			}
		}
	}
	var room [4 * pageValues]byte
	values, data := s.page(t.key).read(), room[:0]
	t.each(func(i int, _ int32) {
		v := uint32(values[i])
		for _, p := range paints {
			v += uint32(p.values[i]) << 16
		}
		data = binary.LittleEndian.AppendUint32(data, v)
	})
	sum := sha256.Sum256(data)
	return [16]byte(sum[:])
}
