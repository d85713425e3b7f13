package server

import (
	"context"
	"fmt"
	"io/fs"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// hosted is a cooked world as players may see it. Its pages stay on disk.
type hosted struct {
	publish.World
	reader *world.Reader
}

func (s *Server) openWorld(m *match, built *outcome) (_ *hosted, err error) {
	remedy := func(err error) error { return s.withRemedy(m, err) }
	reader, err := world.Open(s.store.worldDir(m.Generation))
	if err != nil {
		return nil, remedy(err)
	}
	defer func() {
		if err != nil {
			_ = reader.Close()
		}
	}()
	if reader.Digests.World != built.World {
		return nil, remedy(fmt.Errorf("its folder holds world %v rather than %v", reader.Digests.World, built.World))
	}
	h := &hosted{reader: reader}
	h.Manifest, h.Pages = &reader.Manifest, checkedPages{reader, func(err error) {
		m.log.Error().Msg(remedy(err).Error())
		s.metrics.damage.Inc()
	}}
	h.Snapshot = func(ctx context.Context) (*world.Snapshot, error) { return s.snapshots.get(ctx, reader) }
	if h.Layout, err = publish.PackLayout(reader.Layout); err != nil {
		return nil, err
	}
	described := publish.Match{ID: m.ID, Generation: m.Generation, Hidden: m.hidden, Policy: s.options.Policy, Assets: map[stage.AssetID]int64{}}
	if m.hidden {
		// The world service is never handed the secrets, so that no route of its can give them away.
		if h.Manifest, err = outline(reader.Manifest); err != nil {
			return nil, err
		}
	} else {
		for _, a := range m.Source.Assets {
			if err := s.store.checkAsset(a); err != nil {
				return nil, err
			}
			described.Assets[stage.AssetID(a.Digest)] = a.Bytes
		}
		h.StageDigests = built.Stages
		h.ReadAsset = func(id stage.AssetID, into []byte, offset int64) (int, error) {
			if _, ok := described.Assets[id]; !ok {
				return 0, fs.ErrNotExist
			}
			return s.store.readAsset(digest.Digest(id), into, offset)
		}
	}
	h.Descriptor = publish.Describe(h.Manifest, described, s.store.key)
	return h, nil
}

func (s *Server) withRemedy(m *match, damage error) error {
	return fmt.Errorf("%w; delete %s and restart the server, which builds the same world again", damage, s.store.worldDir(m.Generation))
}

// checkPages reads every page's checksum, to find damage before a player does. That is too slow to do
// for hundreds of matches at each start.
func (s *Server) checkPages(m *match) error {
	reader := m.world.reader
	for _, output := range append([]world.Output{{Name: stagegraph.HeightOutput}}, reader.Outputs...) {
		for _, id := range reader.Pages(output.Name) {
			if _, err := reader.Compressed(id); err != nil {
				return s.withRemedy(m, err)
			}
		}
	}
	return nil
}

func outline(m world.Manifest) (_ *world.Manifest, err error) {
	var names []string
	for _, o := range m.Outputs {
		names = append(names, o.Name)
	}
	domain := m.Plan.Domain
	m.Name, m.Seeds, domain.Range = "", stagegraph.Seeds{}, nil
	m.Plan, err = stagegraph.Outline(domain, names)
	return &m, err
}

// checkedPages tells the operator of damage that appears while the server runs.
type checkedPages struct {
	reader *world.Reader
	report func(error)
}

func (p checkedPages) Raw(id world.PageID) ([]byte, error) { return p.read(id, p.reader.Raw) }

func (p checkedPages) Compressed(id world.PageID) ([]byte, error) {
	return p.read(id, p.reader.Compressed)
}

func (p checkedPages) read(id world.PageID, from func(world.PageID) ([]byte, error)) ([]byte, error) {
	if _, err := p.reader.Page(id); err != nil {
		return nil, err
	}
	data, err := from(id)
	if err != nil {
		p.report(err)
		// The cause names the server's folders.
		return nil, fmt.Errorf("the server's copy of %v is %w; its log has more", id, world.ErrDamaged)
	}
	return data, nil
}

// Worlds is as Matches, for the content of worlds.
func (s *Server) Worlds() matchv1.WorldServiceServer { return worldapi.New(s.findWorld) }

// findWorld gives a player only its own match's world.
func (s *Server) findWorld(ctx context.Context, id digest.Digest) (*publish.World, func(), error) {
	who, err := s.identify(ctx)
	if err != nil {
		return nil, nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	has := func(m *match) bool { return m.world != nil && m.world.Digests.World == id }
	var found *match
	if who.player != "" {
		if found, err = s.reach(who, ""); err != nil {
			return nil, nil, err
		}
		if !has(found) && !found.pending() {
			return nil, nil, status.Errorf(codes.PermissionDenied, "the token is for match %q, which has another world", who.match)
		}
	} else {
		for _, m := range s.matches {
			// Of two matches with one world, the open one has already published the recipe.
			again := m.pending() && m.Outcome != nil && m.Outcome.World == id
			if found == nil && again || has(m) && (found == nil || found.hidden || found.pending()) {
				found = m
			}
		}
	}
	if found == nil {
		return nil, nil, status.Errorf(codes.NotFound, "no match here has the world %v", id)
	}
	if err := found.joinable(); err != nil {
		return nil, nil, err
	}
	found.users++
	return &found.world.World, func() { s.release(found) }, nil
}
