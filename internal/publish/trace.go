package publish

import (
	"cmp"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// StageDigest says what one output of one stage held.
type StageDigest struct {
	Stage  uint32        `json:"stage"`
	Output string        `json:"output"`
	Digest digest.Digest `json:"digest"`
}

// Trace collects the digests of a build's stages. Give Record to the engine as its Trace.
//
// They are evidence and not proof: each hashes the checksums of blocks rather than the samples, which is
// ten times quicker. So every build can afford them, and a fault that never comes again is still caught.
type Trace struct {
	mu   sync.Mutex
	sums map[stage.Link]digest.Digest
}

const traceBlockBytes = 16 << 10

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Record digests one output. It replaces what an earlier attempt recorded.
func (t *Trace) Record(s *stagegraph.Stage, output stage.Named) {
	e := digest.NewEncoder("trace")
	e.Count(len(output.Data))
	for block := range slices.Chunk(output.Data, traceBlockBytes) {
		e.Uint32(crc32.Checksum(block, castagnoli))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sums == nil {
		t.sums = map[stage.Link]digest.Digest{}
	}
	t.sums[stage.Link{Stage: s.ID, Output: output.Name}] = e.Sum()
}

// Digests lists what was recorded, in the plan's order of stages and then by output.
func (t *Trace) Digests(plan *stagegraph.Plan) (list []StageDigest) {
	place := map[uint32]int{}
	for i, s := range plan.Stages {
		place[s.ID] = i
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for link, sum := range t.sums {
		list = append(list, StageDigest{link.Stage, link.Output, sum})
	}
	slices.SortFunc(list, func(a, b StageDigest) int {
		return cmp.Or(cmp.Compare(place[a.Stage], place[b.Stage]), cmp.Compare(a.Output, b.Output))
	})
	return list
}
