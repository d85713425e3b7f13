package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/printable"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/sysmem"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// assumedMemory is the limit where the system does not say what is free.
const assumedMemory = 8 << 30

// joining is the work of getting one world. One goroutine does it.
type joining struct {
	*Session
	store  store
	want   *publish.Described // it gains the digests of an output's pages when they are needed
	draft  *world.Draft
	held   *world.Manifest // of the draft as it is now
	origin string
	assets map[stage.AssetID][]byte
	trace  publish.Trace
	report *mismatch.Report
}

// obtain makes each check in the protocol's order.
func (j *joining) obtain(ctx context.Context) (*Result, error) {
	player, err := j.link.open(ctx, j.note)
	if err != nil {
		return nil, err
	}
	j.update(func(s *Status) {
		s.Match, s.Player = printable.Line(j.link.descriptor.GetMatch(), maxNameBytes), player
	})
	j.running.Go(func() { j.link.keepAlive(ctx, func() bool { return j.Status().State < Ready }) })
	if err := j.readDescriptor(); err != nil {
		return nil, err
	}
	if err := j.checkPins(); err != nil {
		return nil, err
	}
	graph, err := j.bind(ctx)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(j.checkMemory(), j.checkFaults()); err != nil {
		return nil, err
	}
	j.lap("join")
	if j.options.CacheDir != "" {
		if j.store, err = openStore(j.options.CacheDir, j.options.CacheBytes); err != nil {
			j.note(fmt.Sprintf("joining without the cache: %v", err))
		}
	}
	if err := j.fetchLayout(ctx); err != nil {
		return nil, err
	}
	j.lap("layout")
	if err := j.fill(ctx, graph); err != nil {
		return nil, err
	}
	repaired, err := j.converge(ctx)
	if err != nil {
		return nil, err
	}
	w, err := j.draft.World()
	if err != nil {
		return nil, refuse(checkWorld, "the server's world is not a valid one: %w", err)
	}
	descriptor, err := proto.Marshal(j.link.descriptor)
	return &Result{World: w, Origin: j.origin, Repaired: repaired, Key: j.want.Key, Descriptor: descriptor, Assets: j.assets}, err
}

func (j *joining) readDescriptor() error {
	d := j.link.descriptor
	if key := j.options.Key; key != nil && !strings.EqualFold(d.GetKey(), fmt.Sprintf("%x", []byte(key))) {
		return refuse(checkSignature, "the match is signed by the key %.64q, not by the pinned %x; check the address and the key", d.GetKey(), []byte(key))
	}
	want, err := publish.Read(d)
	if errors.Is(err, publish.ErrSignature) {
		return refuse(checkSignature, "%w; it was changed on the way", err)
	} else if err != nil {
		return refuse(checkRecipe, "the server's descriptor is not valid: %w", err)
	}
	if asked := j.options.Match; asked != "" && asked != d.GetMatch() {
		return refuse(checkProtocol, "the server describes match %.80q, not %q", d.GetMatch(), asked)
	}
	// These end up in a saved world, and in messages.
	want.Name = printable.Line(want.Name, maxNameBytes)
	for i, s := range want.Plan.Stages {
		want.Plan.Stages[i].Label = printable.Line(s.Label, maxNameBytes)
	}
	for _, decision := range want.Layout {
		if name := decision.Link.Output; name != printable.Line(name, maxNameBytes) {
			return refuse(checkLayout, "the server's layout has a table named %.80q", name)
		}
	}
	j.want = want
	return nil
}

func (j *joining) checkPins() error {
	source := j.want.Digests.Source
	if pin := j.options.Source; pin != nil && *pin != source {
		return refuse(checkRecipe, "the match's source digest is %v, not the pinned %v", source, *pin)
	}
	pinned := j.options.Recipe
	if pinned == nil || pinned.Plan.SourceDigest() == source {
		return nil
	}
	if j.want.Plan.Hidden() {
		return refuse(checkRecipe, "the match's source digest is %v, not the pinned recipe's %v; the server hides its recipe", source, pinned.Plan.SourceDigest())
	}
	var changes []string
	for _, d := range stagegraph.Diff(pinned.Plan, j.want.Plan) {
		changes = append(changes, d.What)
	}
	refusal := refuse(checkRecipe, "the match's recipe is not the pinned one; from that to the server's: %s", strings.Join(changes, "; "))
	if s := mismatch.FirstChanged(pinned.Plan, j.want.Plan); s != nil {
		refusal = refusal.blame(s)
		for _, arg := range s.Args {
			if id, ok := arg.Value.(stage.AssetID); ok && pinned.Assets[id] == nil {
				refusal.Asset = digest.Digest(id).String()
			}
		}
	}
	return refusal
}

func (j *joining) memoryLimit() int64 {
	return min(cmp.Or(max(j.options.Engine.MemoryLimit, 0), sysmem.Available(), assumedMemory), math.MaxInt)
}

// checkMemory comes before anything is allocated on the descriptor's word.
func (j *joining) checkMemory() error {
	const codeBytes, heightBytes = 2, 5 // a decoded height has its share of a pyramid
	samples := int64(j.want.Plan.Domain.Len())
	var outputs int64
	for _, o := range j.want.Outputs {
		if o.Bytes <= 0 {
			return refuse(checkWorld, "the server's output %q has an impossible size", o.Name)
		}
		outputs += int64(o.Bytes)
	}
	need := codeBytes*samples + outputs
	if j.options.Game != nil {
		need += heightBytes * samples
	}
	if limit := j.memoryLimit(); need > limit {
		return refuse(checkMemory, "the match's world needs about %d MiB of memory, and this client may use %d MiB", need>>20+1, limit>>20)
	}
	return nil
}

func (j *joining) checkFaults() error {
	m, faults := &j.want.Manifest, j.options.faults
	return cmp.Or(checkTiles(m, faults.Tamper, "tamper with"), checkTiles(m, faults.Drift, "drift in"))
}

// fetchLayout takes the cache's copy if that is right, and otherwise fetches, and fetches again once.
func (j *joining) fetchLayout(ctx context.Context) (wrong error) {
	key := layoutKey(&j.want.Manifest)
	if packed := j.store.readAll(ctx, key, publish.MaxLayoutBytes); packed != nil && j.want.SetLayout(packed) == nil {
		return nil
	}
	for range 2 {
		var answer *matchv1.GetLayoutResponse
		err := j.link.outage().call(ctx, func(ctx context.Context) (err error) {
			answer, err = j.link.worlds.GetLayout(ctx, &matchv1.GetLayoutRequest{World: j.link.world()}, upTo(publish.MaxLayoutBytes))
			return err
		})
		if err != nil {
			return err
		}
		if wrong = j.want.SetLayout(answer.GetPacked()); wrong == nil {
			if len(j.want.Layout) > 0 {
				j.store.write(ctx, key, answer.GetPacked())
			}
			return nil
		}
	}
	return refuse(checkLayout, "the server twice sent a wrong layout: %w", wrong)
}

// fill makes the draft: from the cache, or else by generating, or if there is no graph, by downloading.
func (j *joining) fill(ctx context.Context, graph *stagegraph.Graph) (err error) {
	if j.options.CacheDir != "" {
		if w := j.store.loadWorld(ctx, &j.want.Manifest); w != nil && j.start(w) == nil && j.hash(ctx) == nil && j.held.Digests == j.want.Digests {
			j.origin = cached
		} else {
			j.draft, j.held = nil, nil
		}
		j.lap("cache")
	}
	switch {
	case j.origin == cached:
	case graph != nil:
		j.origin, err = generated, j.generate(ctx, graph)
	default:
		j.origin, err = downloaded, j.download(ctx)
	}
	if err != nil {
		return err
	}
	return j.tamper()
}

func (j *joining) start(from *world.World) (err error) {
	if j.draft, err = world.NewDraft(&j.want.Manifest, from); err != nil {
		return refuse(checkWorld, "the server describes an impossible world: %w", err)
	}
	return nil
}

func (j *joining) hash(ctx context.Context) (err error) {
	j.held, err = j.draft.Hash(ctx, j.workers())
	return err
}

func (j *joining) tamper() error {
	tiles := j.options.faults.Tamper
	for i, c := range tiles {
		if slices.Contains(tiles[:i], c) {
			continue // twice would undo it
		}
		id := world.PageID{Output: stagegraph.HeightOutput, X: c.X, Z: c.Z}
		raw, err := j.draft.Raw(id)
		if err != nil {
			return err
		}
		domain := j.want.Plan.Domain
		cols := min(domain.Tile+1, domain.Cols-c.X*domain.Tile)
		// The middle sample, which no neighbour shares.
		raw[2*(len(raw)/2/cols/2*cols+cols/2)+1] ^= 1
		if err := j.draft.Put(id, raw); err != nil {
			return err
		}
		j.held = nil
	}
	return nil
}
