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
	// Stages are known by their place in byID, which keeps the quadratic search cheap.
	byID := slices.SortedFunc(slices.Values(stages), func(a, b Stage) int { return cmp.Compare(a.ID, b.ID) })
	places, waiting := map[uint32]int{}, make([]int, len(byID))
	for i := range byID {
		places[byID[i].ID], waiting[i] = i, i
	}
	needs, placed := make([][]int, len(byID)), make([]bool, len(byID))
	for i := range byID {
		for _, id := range byID[i].predecessors() {
			needs[i] = append(needs[i], places[id])
		}
	}
	// ready leaves a stage's first predecessor that is not yet placed at the head of its needs.
	ready := func(i int) bool {
		for len(needs[i]) > 0 && placed[needs[i][0]] {
			needs[i] = needs[i][1:]
		}
		return len(needs[i]) == 0
	}
	for len(waiting) > 0 {
		if i := slices.IndexFunc(waiting, ready); i >= 0 {
			placed[waiting[i]] = true
			sorted = append(sorted, byID[waiting[i]])
			waiting = slices.Delete(waiting, i, i+1)
			continue
		}
		var path []int
		at, visited := waiting[0], make([]bool, len(byID))
		for ; !visited[at]; at = needs[at][0] {
			path, visited[at] = append(path, at), true
		}
		var cycle []uint32
		for _, member := range path[slices.Index(path, at):] {
			cycle, needs[member] = append(cycle, byID[member].ID), nil
		}
		lowest := slices.Index(cycle, slices.Min(cycle))
		cycles = append(cycles, slices.Concat(cycle[lowest:], cycle[:lowest]))
	}
	return sorted, cycles
}
