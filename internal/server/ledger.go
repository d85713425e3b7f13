package server

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editlog"
)

// ledger is an authority and the log that keeps it.
type ledger struct {
	*editing
	authority *edit.Authority
	log       *editlog.Log
	// spoiled is set once the authority has something that the log has not, and never will.
	spoiled atomic.Bool

	compacting  atomic.Bool
	compactions sync.WaitGroup

	mu       sync.Mutex
	unsynced []edit.Commit
	masks    map[digest.Digest]bool // that this log has been given, so that sending one again writes nothing
}

func (e *editing) openLedger() (_ *ledger, err error) {
	l, settings := &ledger{editing: e, masks: map[digest.Digest]bool{}}, e.server.options.Editing
	options := edit.Options{Rules: edit.DefaultRules(), Committed: l.committed, Now: e.server.options.Now}
	if settings.Rules != nil {
		options.Rules = *settings.Rules
	}
	if settings.Policy != nil {
		options.Policy = func(ctx context.Context, p edit.Proposal) error { return settings.Policy(ctx, e.match.ID, p) }
	}
	begin := func() (err error) {
		if l.authority == nil {
			l.authority, err = edit.NewAuthority(e.alive, edit.Unedited(e.base), options)
		}
		return err
	}
	if settings.sync == nil && e.server.store.temp == nil {
		settings.sync = (*os.File).Sync
	}
	l.log, err = editlog.Open(e.dir(), editlog.Options{
		Restore: func(r io.Reader) (err error) {
			l.authority, err = edit.Restore(e.alive, e.base, r, options)
			return err
		},
		Replay: func(entry editlog.Entry) error {
			if err := begin(); err != nil {
				return err
			}
			return l.replay(entry)
		},
		Sync: settings.sync, Synced: l.synced, Failed: l.failed,
	})
	if err != nil {
		return nil, err
	}
	if err := begin(); err != nil {
		_ = l.log.Close()
		return nil, err
	}
	if l.log.Cut > 0 {
		e.match.log.Warn().Int64("bytes", l.log.Cut).Msg("cut an unfinished write from the end of its edits")
	}
	return l, nil
}

func (e *editing) withRemedy(damage error) error {
	return fmt.Errorf("%w; restore %s from a backup, or move it away to go on with unedited ground", damage, e.dir())
}

func (l *ledger) replay(entry editlog.Entry) error {
	switch {
	case entry.Kind == editlog.Mask:
		return l.replayMask(entry.Data)
	case entry.Revision <= l.authority.State().Revision():
		return nil // the image has it
	}
	return l.authority.Replay(l.alive, entry.Data)
}

// committed is called in order, with the authority locked.
func (l *ledger) committed(c edit.Commit) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.spoiled.Load() {
		l.latest.Store(c.State)
		l.unsynced = append(l.unsynced, c)
	}
	l.log.Append(editlog.Entry{Kind: editlog.Edit, Revision: c.Record.Revision, Data: c.Entry})
}

// synced lets the world know of a group. Its authors hear last, so that whoever they tell can find it.
func (l *ledger) synced(group []editlog.Entry) {
	l.server.metrics.editSyncs.Inc()
	edits := 0
	for _, entry := range group {
		if entry.Kind == editlog.Edit {
			edits++
		}
	}
	if edits == 0 {
		return
	}
	l.mu.Lock()
	commits := slices.Clone(l.unsynced[:edits])
	l.unsynced = slices.Delete(l.unsynced, 0, edits)
	l.mu.Unlock()
	states := make([]*edit.State, edits)
	for i, c := range commits {
		states[i] = c.State
	}
	l.announce(states...)
	l.backlog.add(commits, l.server.options.Limits)
}

// failed takes back all that is not on disk.
func (l *ledger) failed(err error) {
	l.match.log.Error().Msgf("%v; its edits that were not acknowledged are undone, and it takes more once the disk does", err)
	l.server.metrics.editFailures.Inc()
	l.unwritten.Store(l.server.newSetback(errUnwritten))
	l.mu.Lock()
	l.spoiled.Store(true)
	l.unsynced = nil
	l.latest.Store(l.backlog.head())
	l.mu.Unlock()
	l.show()
}

// flush returns once all that the authority has accepted is on disk.
func (l *ledger) flush(ctx context.Context) error {
	if err := l.log.Flush(ctx); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return errUnwritten
	}
	if l.log.Due() && l.compacting.CompareAndSwap(false, true) {
		l.compactions.Go(func() {
			defer l.compacting.Store(false)
			if err := l.compact(); err != nil && l.alive.Err() == nil {
				l.match.log.Warn().Msgf("%v; nothing is lost, and its log grows until the next try", err)
			}
		})
	}
	return nil
}

func (l *ledger) compact() (err error) {
	defer l.server.recovered("a compaction", &err)
	if err = l.log.Compact(l.alive, func() func(io.Writer) error { return l.authority.Image().Save }); err == nil {
		l.server.metrics.compactions.Inc()
	}
	return err
}

// replace is called alone. No entry leads to the new state, so it is on disk only once an image is.
func (l *ledger) replace(ctx context.Context, save *edit.State) (*edit.State, error) {
	if err := l.flush(ctx); err != nil {
		return nil, err
	}
	l.compactions.Wait()
	s, err := l.authority.Replace(ctx, save)
	if err != nil {
		return nil, err
	}
	if err := l.compact(); err != nil {
		l.failed(err)
		return nil, errUnwritten
	}
	l.restart(s)
	return s, nil
}

func (l *ledger) close() error {
	l.compactions.Wait()
	return l.log.Close()
}

// maskHead starts a mask's entry. Its author and its values follow.
type maskHead struct {
	Cols, Rows  uint32
	AuthorBytes uint16
	Trusted     bool
}

func (l *ledger) addMask(ctx context.Context, author string, m *edit.Mask, values []byte, trusted bool) error {
	if err := l.authority.AddMask(author, m, trusted); err != nil {
		return err
	}
	size := m.Raster()
	head, _ := binary.Append(nil, binary.LittleEndian, maskHead{uint32(size.Cols), uint32(size.Rows), uint16(len(author)), trusted})
	entry := editlog.Entry{Kind: editlog.Mask, Data: slices.Concat(head, []byte(author), values)}
	l.mu.Lock()
	if !l.masks[m.Digest()] {
		l.masks[m.Digest()] = true
		l.log.Append(entry)
	}
	l.mu.Unlock()
	return l.flush(ctx)
}

func (l *ledger) replayMask(data []byte) error {
	var head maskHead
	rest := bytes.NewBuffer(data)
	if binary.Read(rest, binary.LittleEndian, &head) != nil || rest.Len() < int(head.AuthorBytes) {
		return errors.New("a mask is cut short")
	}
	author := string(rest.Next(int(head.AuthorBytes)))
	m, err := readMask(head.Cols, head.Rows, rest.Bytes())
	if err != nil {
		return err
	}
	// It was acknowledged, so it stays even if the quotas have been lowered since.
	if l.authority.AddMask(author, m, head.Trusted) == nil {
		return nil
	}
	return l.authority.AddMask(author, m, true)
}

// readMask fails with an *edit.Refusal.
func readMask(cols, rows uint32, data []byte) (*edit.Mask, error) {
	if len(data) == 0 || len(data)%2 != 0 || uint64(cols)*uint64(rows) != uint64(len(data)/2) {
		return nil, &edit.Refusal{Reason: edit.ReasonMalformed, Message: fmt.Sprintf("a mask of %d × %d came with %d bytes; send two for each value, and at least one value", cols, rows, len(data))}
	}
	values := make([]uint16, len(data)/2)
	_, _ = binary.Decode(data, binary.LittleEndian, values) // the sizes agree
	m, err := edit.NewMask(int(cols), int(rows), values)
	if err != nil {
		return nil, &edit.Refusal{Reason: edit.ReasonMalformed, Message: err.Error()}
	}
	return m, nil
}
