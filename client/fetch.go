package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxPageTries bounds how often a page may come corrupt, or not come at all.
	maxPageTries = 8
	// batchBytes bounds the pages of one request, and so the memory that they wait in.
	batchBytes = 16 << 20
	// A stream may carry this many times the chunks that were asked for, and spareChunks more.
	maxRepeats  = 4
	spareChunks = 64
	// lingerTimeout is how long a stream may stay open after its last page.
	lingerTimeout = 250 * time.Millisecond
)

var errEndless = errors.New("the server sent far more chunks than were asked for")

// fetch replaces pages of the draft with the server's, whose digests must be known.
func (j *joining) fetch(ctx context.Context, ids []world.PageID, state State) error {
	j.held = nil
	a := &assembler{generation: j.link.descriptor.GetGeneration(), heights: j.want.Range, pages: map[world.PageID]*partial{}}
	var batch []*partial
	next, done, o := 0, 0, j.link.outage()
	for j.progress(state, 0, 1); done < len(ids); j.progress(state, done, len(ids)) {
		bytes := 0
		for _, p := range batch {
			bytes += p.Bytes
		}
		for ; next < len(ids) && len(batch) < publish.MaxPagesPerFetch && bytes < batchBytes; next++ {
			page, err := j.want.Page(ids[next])
			if err != nil {
				return err
			}
			a.pages[page.PageID] = &partial{Page: page}
			batch, bytes = append(batch, a.pages[page.PageID]), bytes+page.Bytes
		}
		cut := j.stream(ctx, a, batch, o.timeout)
		placed, err := j.place(ctx, a, batch)
		if err != nil {
			return err
		}
		if done += placed; placed > 0 {
			o.reset()
		}
		batch = slices.DeleteFunc(batch, func(p *partial) bool { return a.pages[p.PageID] == nil })
		for _, p := range batch {
			if !p.gained && (cut == nil || errors.Is(cut, errEndless)) {
				// What it has may be what keeps the rest from fitting.
				p.forget()
				p.tries, p.fault = p.tries+1, cmp.Or(p.fault, cut, errors.New("the server does not send it"))
			}
			if p.gained = false; p.tries >= maxPageTries {
				return refuse(checkOf(p.Output), "%v is still wrong after %d tries: %w", p.PageID, p.tries, p.fault)
			}
		}
		if len(batch) > 0 && cut != nil && !errors.Is(cut, errEndless) {
			if err := o.endure(ctx, cut); err != nil {
				return err
			}
		}
	}
	return nil
}

// stream asks for a batch once. It returns what cut the answer short, if anything did.
func (j *joining) stream(ctx context.Context, a *assembler, batch []*partial, timeout time.Duration) error {
	l := j.link
	request := &matchv1.FetchPagesRequest{Match: l.request.GetMatch(), Session: l.request.GetSession(), Generation: a.generation}
	allowed, wanted := spareChunks, len(batch)
	for _, p := range batch {
		request.Pages = append(request.Pages, &matchv1.PageId{Output: p.Output, X: uint32(p.X), Z: uint32(p.Z)})
		allowed += maxRepeats * chunksIn(p.MaxCompressed)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stalled := time.AfterFunc(timeout, cancel)
	defer stalled.Stop()
	chunks, err := l.matches.FetchPages(ctx, request, upTo(publish.ChunkBytes))
	for ; err == nil; allowed-- {
		if allowed == 0 {
			return errEndless
		}
		var chunk *matchv1.FetchPagesResponse
		if chunk, err = chunks.Recv(); err != nil {
			break
		}
		// Only a chunk that adds something puts the deadline off.
		if p := a.add(chunk); p != nil && p.whole() && wanted == 1 {
			stalled.Reset(min(timeout, lingerTimeout))
		} else if p != nil {
			if stalled.Reset(timeout); p.whole() {
				wanted--
			}
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case ctx.Err() != nil:
		return status.Errorf(codes.DeadlineExceeded, "no chunk came for %v", timeout)
	}
	return err
}

// place checks the pages of a batch that are whole, and moves the good ones from the assembler to the draft.
func (j *joining) place(ctx context.Context, a *assembler, batch []*partial) (placed int, err error) {
	raws := make([][]byte, len(batch))
	err = stage.Parallel(ctx, j.workers(), len(batch), func(_, i int) error {
		if p := batch[i]; p.whole() {
			raw, err := p.Decompress(p.data)
			if p.forget(); err != nil {
				p.tries, p.fault = p.tries+1, err
			} else {
				raws[i] = raw
			}
		}
		return nil
	})
	for i := 0; i < len(batch) && err == nil; i++ {
		if raws[i] != nil {
			delete(a.pages, batch[i].PageID)
			placed, err = placed+1, j.draft.Put(batch[i].PageID, raws[i])
		}
	}
	return placed, err
}
