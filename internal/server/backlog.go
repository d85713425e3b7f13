package server

import (
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
)

// backlog is what is on disk: the latest state, and the last records that led to it. All followers read
// the one copy, so a slow one costs nothing and holds nobody up.
type backlog struct {
	mu      sync.Mutex
	state   *edit.State
	records []logged
	bytes   int64
	grown   chan struct{} // closed when state changes
}

type logged struct {
	record edit.Record
	after  digest.Digest
}

// head is nil until the first reset.
func (b *backlog) head() *edit.State {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.state
}

func (b *backlog) reset(s *edit.State) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.records, b.bytes = nil, 0
	b.advance(s)
}

func (b *backlog) advance(s *edit.State) {
	if b.grown != nil {
		close(b.grown)
	}
	b.state, b.grown = s, make(chan struct{})
}

func (b *backlog) add(commits []edit.Commit, limits Limits) {
	added := make([]logged, len(commits))
	for i, c := range commits {
		added[i] = logged{c.Record, c.State.Digest()}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, l := range added {
		b.records, b.bytes = append(b.records, l), b.bytes+int64(l.record.Size())
	}
	for len(b.records) > limits.BacklogRecords || b.bytes > limits.BacklogBytes {
		b.bytes -= int64(b.records[0].record.Size())
		b.records[0] = logged{}
		b.records = b.records[1:]
	}
	b.advance(commits[len(commits)-1].State)
}

// batch is what a follower is sent next.
type batch struct {
	records []edit.Record
	state   digest.Digest // after them
	behind  bool
	// grown is nil if there are more already.
	grown <-chan struct{}
}

func (b *backlog) after(revision uint64) (next batch) {
	b.mu.Lock()
	defer b.mu.Unlock()
	head := b.state.Revision()
	if revision > head || head-revision > uint64(len(b.records)) {
		return batch{behind: true}
	}
	bytes := 0
	for _, l := range b.records[len(b.records)-int(head-revision):] {
		if bytes += l.record.Size(); bytes > batchBytes && len(next.records) > 0 {
			return next
		} else if bytes > maxRecordBytes {
			return batch{behind: true} // an update carries it in chunks
		}
		next.records, next.state = append(next.records, l.record), l.after
	}
	next.state, next.grown = b.state.Digest(), b.grown
	return next
}
