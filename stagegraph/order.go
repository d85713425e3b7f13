package stagegraph

import (
	"cmp"
	"slices"
)

// predecessors lists the stages that s reads from or follows, ascending, each once.
func (s *Stage) predecessors() []uint32 {
	ids := slices.Clone(s.After)
	for _, e := range s.Edges() {
		ids = append(ids, e.Link.Stage)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// order sorts stages topologically, always taking the lowest id that is ready. Each cycle
// is returned as a path from its lowest id, in which every stage reads from or follows
// the next and the last the first, and is then broken so that sorting can go on.
// Ids must be unique, and every predecessor must be among the stages.
func order(stages []Stage) (sorted []Stage, cycles [][]uint32) {
	waiting := slices.SortedFunc(slices.Values(stages), func(a, b Stage) int { return cmp.Compare(a.ID, b.ID) })
	needs := map[uint32][]uint32{}
	for i := range waiting {
		needs[waiting[i].ID] = waiting[i].predecessors()
	}
	placed := map[uint32]bool{}
	// blocker returns the first predecessor of id that is not yet placed.
	blocker := func(id uint32) (uint32, bool) {
		for ; len(needs[id]) > 0; needs[id] = needs[id][1:] {
			if !placed[needs[id][0]] {
				return needs[id][0], true
			}
		}
		return 0, false
	}
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, func(s Stage) bool { _, blocked := blocker(s.ID); return !blocked })
		if i >= 0 {
			placed[waiting[i].ID] = true
			sorted = append(sorted, waiting[i])
			waiting = slices.Delete(waiting, i, i+1)
			continue
		}
		var path []uint32
		id := waiting[0].ID
		for ; !slices.Contains(path, id); id, _ = blocker(id) {
			path = append(path, id)
		}
		cycle := path[slices.Index(path, id):]
		lowest := slices.Index(cycle, slices.Min(cycle))
		cycles = append(cycles, slices.Concat(cycle[lowest:], cycle[:lowest]))
		for _, member := range cycle {
			needs[member] = nil
		}
	}
	return sorted, cycles
}
