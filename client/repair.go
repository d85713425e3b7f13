package client

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/digest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxAcknowledgements bounds a server that is never satisfied. An honest one needs two.
	maxAcknowledgements = 6
	// maxListTries bounds how often the digests of an output's pages are fetched.
	maxListTries = 3
	// listedDigestBytes is what one digest takes in a message.
	listedDigestBytes = 66
)

// outputs names the ground, and then each other output.
func (j *joining) outputs() []string {
	names := []string{stagegraph.HeightOutput}
	for _, o := range j.want.Outputs {
		names = append(names, o.Name)
	}
	return names
}

// sums returns the digests of the pages of the kth of outputs.
func sums(m *world.Manifest, k int) *[]digest.Digest {
	if k == 0 {
		return &m.Tiles
	}
	return &m.Outputs[k-1].Pages
}

// isWanted reports whether a list of page digests is the one that the descriptor's signature covers.
func (j *joining) isWanted(k int, list []digest.Digest) bool {
	if k > 0 {
		o := j.want.Outputs[k-1]
		o.Pages = list
		return j.want.Root(o) == j.want.Roots[k-1]
	}
	m := j.want.Manifest
	m.Tiles = list
	return m.FieldDigest() == j.want.Digests.Field
}

// learnPages fetches the digests of the pages of the kth of outputs, unless it has.
func (j *joining) learnPages(ctx context.Context, k int, name string) error {
	known := sums(&j.want.Manifest, k)
	count := len(j.want.Pages(name))
	for try := 0; *known == nil; try++ {
		if try == maxListTries {
			return refuse(checkOf(name), "the server's digests of the pages of %q do not add up to the one that it signed", name)
		}
		var answer *matchv1.GetPageDigestsResponse
		err := j.link.outage().call(ctx, func(ctx context.Context) (err error) {
			answer, err = j.link.worlds.GetPageDigests(ctx, &matchv1.GetPageDigestsRequest{World: j.link.world(), Output: name}, upTo(count*listedDigestBytes))
			return err
		})
		if err != nil {
			return err
		}
		list, sound := make([]digest.Digest, count), len(answer.GetDigests()) == count
		for i := 0; i < count && sound; i++ {
			sound = list[i].UnmarshalText([]byte(answer.GetDigests()[i])) == nil
		}
		if sound && j.isWanted(k, list) {
			*known = list
		}
	}
	return nil
}

// locate lists the wrong pages of each of outputs.
func (j *joining) locate(ctx context.Context) (wrong [][]world.PageID, err error) {
	for k, name := range j.outputs() {
		wrong = append(wrong, nil)
		held := *sums(j.held, k)
		if j.isWanted(k, held) {
			continue
		}
		if err := j.learnPages(ctx, k, name); err != nil {
			return nil, err
		}
		for i, id := range j.want.Pages(name) {
			if held[i] != (*sums(&j.want.Manifest, k))[i] {
				wrong[k] = append(wrong[k], id)
			}
		}
	}
	return wrong, nil
}

// converge acknowledges and repairs until both sides agree. The server's word alone never ends it.
func (j *joining) converge(ctx context.Context) (repaired []world.PageID, err error) {
	for range maxAcknowledgements {
		if j.held == nil {
			if err := j.hash(ctx); err != nil {
				return nil, err
			}
		}
		wrong, err := j.locate(ctx)
		if err != nil {
			return nil, err
		}
		var counts []*matchv1.Mismatch
		for _, ids := range wrong {
			if len(ids) > 0 {
				counts = append(counts, &matchv1.Mismatch{Output: ids[0].Output, Pages: uint32(len(ids))})
			}
		}
		if j.lap("verify"); len(counts) > 0 && j.report == nil {
			j.saveMismatch(ctx, slices.Concat(wrong...))
		}
		answer, err := j.link.acknowledge(ctx, j.held.Digests, counts)
		if err != nil {
			return nil, err
		}
		j.lap("acknowledge")
		switch verdict := answer.GetVerdict(); {
		case verdict == matchv1.Verdict_VERDICT_REFUSED && len(counts) > 0 && answer.GetSession().GetStage() != matchv1.Stage_STAGE_LEFT:
			return nil, j.explain(refuse(checkOf(counts[0].GetOutput()), "the server says: %s", answer.GetSession().GetReason()))
		case over(answer.GetSession()) != nil:
			return nil, over(answer.GetSession())
		case verdict == matchv1.Verdict_VERDICT_REFUSED:
			return nil, refuse(checkServer, "the server refuses the world that it described")
		case verdict == matchv1.Verdict_VERDICT_VERIFIED && j.held.Digests == j.want.Digests:
			return repaired, nil
		case verdict == matchv1.Verdict_VERDICT_FETCH_LAYOUT:
			err = j.fetchLayout(ctx)
		case len(counts) > 0:
			repaired, err = append(repaired, slices.Concat(wrong...)...), j.repair(ctx, wrong, verdict)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, refuse(checkProtocol, "the server is not satisfied after %d acknowledgements", maxAcknowledgements)
}

func (j *joining) repair(ctx context.Context, wrong [][]world.PageID, verdict matchv1.Verdict) error {
	defer j.lap("repair")
	var ids []world.PageID
	for _, some := range wrong {
		if verdict == matchv1.Verdict_VERDICT_DOWNLOAD && uint32(len(some)) > j.link.descriptor.GetPolicy().GetRepairLimit() {
			j.note("downloading all of \"" + some[0].Output + "\", which has more wrong pages than the server repairs")
			some = j.want.Pages(some[0].Output)
		}
		ids = append(ids, some...)
	}
	return j.fetch(ctx, ids, Repairing)
}

func (j *joining) download(ctx context.Context) error {
	if err := j.start(nil); err != nil {
		return err
	}
	if err := j.enter(ctx, matchv1.Stage_STAGE_DOWNLOADING, Downloading); err != nil {
		return err
	}
	defer j.lap("download")
	var ids []world.PageID
	for k, name := range j.outputs() {
		if err := j.learnPages(ctx, k, name); err != nil {
			return err
		}
		ids = append(ids, j.want.Pages(name)...)
	}
	return j.fetch(ctx, ids, Downloading)
}
