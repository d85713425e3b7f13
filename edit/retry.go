package edit

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/digest"
)

const (
	// IDWindow is how many of each author's accepted ids are remembered, through images and replays too.
	IDWindow = 4096
	// refusalWindow is how many refused ids are remembered, of all authors together, and only in memory.
	refusalWindow = 16384
)

type requestKey struct{ author, id string }

// receipt is the answer to an accepted request. Nobody changes it.
type receipt struct {
	id          string
	fingerprint digest.Digest
	result      Result
}

type refusedRequest struct {
	fingerprint digest.Digest
	refusal     Refusal
}

func (c *account) remember(r *receipt) {
	if c.byID == nil {
		c.byID = map[string]*receipt{}
	}
	c.receipts, c.byID[r.id] = append(c.receipts, r), r
	if len(c.receipts) > IDWindow {
		delete(c.byID, c.receipts[0].id)
		c.receipts = c.receipts[1:]
	}
}

// submitOnce gives every copy of a request the first one's answer. Refusals count too, or a
// copy that was held up could make an edit that its author was told had failed.
func (a *Authority) submitOnce(ctx context.Context, r Request, sum digest.Digest) (Result, error) {
	key := requestKey{r.Author, r.ID}
	for first := a.running[key]; first != nil; first = a.running[key] {
		a.unlocked(func() {
			select {
			case <-first:
			case <-ctx.Done():
			}
		})
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
	}
	accepted := a.account(r.Author).byID[r.ID]
	refused, wasRefused := a.refused.values[key]
	switch {
	case accepted != nil && accepted.fingerprint == sum:
		result := accepted.result
		result.Repeated = true
		return result, nil
	case wasRefused && refused.fingerprint == sum:
		return Result{}, &refused.refusal
	case accepted != nil || wasRefused:
		return Result{}, refuse(ReasonIDReused, "%s has used the id %q for another request; pick a fresh id for each edit", r.Author, r.ID)
	}
	done := make(chan struct{})
	a.running[key] = done
	defer func() {
		delete(a.running, key)
		close(done)
	}()
	result, err := a.decide(ctx, r, sum)
	// A refusal for rate means "not yet", so the same request may come again.
	if refusal := (*Refusal)(nil); errors.As(err, &refusal) && refusal.Reason != ReasonRate {
		a.refused.put(key, refusedRequest{sum, *refusal}, refusalWindow)
	}
	return result, err
}
