package server

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// restore brings back the stored matches, before anything else runs.
func (s *Server) restore(records []*record) error {
	s.sessions.init()
	worlds, edits := map[string]bool{}, map[string]bool{}
	for _, r := range records {
		m := s.newMatch(*r)
		s.matches[m.ID] = m
		worlds[worldName(m.Generation)] = m.Outcome != nil && m.Outcome.Error == ""
		edits[worldName(m.Generation)] = true
		s.reopen(m)
	}
	s.store.sweep(worldsName, worldPattern, worlds)
	s.store.sweep(editsName, editsPattern, edits)
	s.sweepAssets()
	if s.options.Start == nil {
		return nil
	}
	return s.chooseStart(*s.options.Start)
}

func (s *Server) reopen(m *match) {
	log := m.log
	dir := s.store.worldDir(m.Generation)
	_, err := os.Stat(filepath.Join(dir, "manifest.json")) // the last file that a save writes
	switch {
	case m.Outcome == nil:
		log.Info().Msg("resuming its build")
		s.queue = append(s.queue, m)
	case m.Outcome.Error != "":
		m.state, m.failure = matchv1.MatchState_MATCH_STATE_FAILED, errors.New(m.Outcome.Error)
	case errors.Is(err, fs.ErrNotExist):
		log.Warn().Msg("its world is missing; building it again")
		_ = os.RemoveAll(dir)
		s.queue = append(s.queue, m)
	default:
		m.state = matchv1.MatchState_MATCH_STATE_READY
		if m.world, m.failure = s.openWorld(m, m.Outcome); m.failure != nil {
			m.state = matchv1.MatchState_MATCH_STATE_FAILED
			log.Error().Msgf("it cannot be served: %v", m.failure)
		}
	}
}

// sweepAssets is called with changing held.
func (s *Server) sweepAssets() {
	sources, used := s.recipes.sources(), s.uploads.files(s.options.Now())
	for _, m := range s.matches {
		sources = append(sources, m.Source)
	}
	for _, src := range sources {
		for _, a := range src.Assets {
			used[assetName(a.Digest)] = true
		}
	}
	s.store.sweep(assetsName, assetPattern, used)
}

// chooseStart takes the latest start match with the same plan, and the same seed if one is given, or else makes one.
func (s *Server) chooseStart(start Start) error {
	src, err := s.startSource(start.Recipe)
	if err != nil {
		return err
	}
	var chosen *match
	latest := uint64(0)
	for _, m := range s.matches {
		latest = max(latest, m.Started)
		same := bytes.Equal(m.Source.Plan, src.Plan) && *cmp.Or(start.Seed, &m.Seed) == m.Seed
		if m.Started > 0 && same && (chosen == nil || m.Started > chosen.Started) {
			chosen = m
		}
	}
	if chosen != nil && chosen.world != nil {
		chosen.failure = s.checkPages(chosen)
	}
	switch {
	case chosen == nil:
		if len(s.matches) >= s.options.Limits.Matches {
			return fmt.Errorf("the state has %d matches, which leaves no room for a new start match; raise --max-matches, or start with --no-match and end some", len(s.matches))
		}
		r := s.newRecord("", src, start.Seed, byCommandLine, false)
		r.Started = latest + 1
		if chosen, err = s.add(r); err != nil {
			return err
		}
	case chosen.failure != nil:
		return fmt.Errorf("the start match %s cannot be served: %w", chosen.ID, chosen.failure)
	default:
		chosen.log.Info().Str("seed", fmt.Sprint(chosen.Seed)).Str("chosen_by", chosen.ChosenBy).Msg("keeping the start match, and its seed")
		if chosen.Started != latest {
			chosen.Started = latest + 1
			if err := s.store.put(chosen.record); err != nil {
				return err
			}
		}
	}
	if s.start = chosen; chosen.pending() {
		s.queue = slices.Insert(slices.DeleteFunc(s.queue, func(m *match) bool { return m == chosen }), 0, chosen)
	}
	s.first = chosen
	return nil
}
