// Package editlog keeps a match's edits in a folder: an image of all that came before, and an
// append-only log of what has come since. docs/edit-protocol.md specifies the files.
package editlog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// Kind says what an entry holds.
type Kind uint8

// The kinds.
const (
	Edit Kind = iota + 1
	Mask
)

// Entry is one thing that must not be lost.
type Entry struct {
	Kind     Kind
	Revision uint64 // of an edit
	Data     []byte
}

// Options set up a log. Only Restore and Replay are required.
type Options struct {
	// Restore reads the image, if there is one, and Replay then takes the later entries in order.
	// The first of those may be in the image too.
	Restore func(io.Reader) error
	Replay  func(Entry) error
	// Sync makes a file durable. If it is nil, the log promises nothing after a loss of power.
	Sync func(*os.File) error
	// Synced sees each group of entries once it is on disk, before Flush returns.
	Synced func([]Entry)
	// Failed is called once if a write fails, before Flush returns. Nothing is written after that.
	Failed func(error)
}

// ErrClosed is returned for entries that come after Close.
var ErrClosed = errors.New("the log is closed")

// Log is an open folder. Any goroutine may use it.
type Log struct {
	// Cut is the size of the torn tail that Open removed.
	Cut int64

	folder
	options Options

	writing sync.Mutex // held around each write, and taken before mu
	segment *segment

	compacting sync.Mutex

	mu               sync.Mutex
	queue            []Entry
	queuedBytes      int64
	appended, synced uint64        // counts of entries
	running          bool          // a goroutine is emptying the queue
	progress         chan struct{} // closed when synced or err changes
	err              error
	since            growth
	imageBytes       int64
}

// Append queues an entry, whose data it keeps. It never waits.
func (l *Log) Append(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.appended++; l.err != nil {
		return
	}
	l.queue, l.queuedBytes = append(l.queue, e), l.queuedBytes+int64(len(e.Data))
	if !l.running {
		l.running = true
		go func() {
			for l.writeGroup() {
			}
		}()
	}
}

// Flush returns nil once all that has been appended is on disk.
func (l *Log) Flush(ctx context.Context) error {
	l.mu.Lock()
	for goal := l.appended; l.synced < goal; l.mu.Lock() {
		err, progress := l.err, l.progress
		l.mu.Unlock()
		if err != nil {
			return err
		}
		select {
		case <-progress:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	l.mu.Unlock()
	return nil
}

// Crowded reports whether so much waits for the disk that a caller should Flush before it adds more.
func (l *Log) Crowded() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queuedBytes > groupBytes
}

// writeGroup gives all that came during the last sync one write and one sync.
func (l *Log) writeGroup() (more bool) {
	l.writing.Lock()
	defer l.writing.Unlock()
	group := l.take()
	if len(group) == 0 {
		return false
	}
	bytes, err := l.segment.write(group, l.sync)
	if err != nil {
		err = fmt.Errorf("cannot write the edits: %w", err)
		_ = l.segment.cut(l.sync) // Close tries again, and reports it
		if l.options.Failed != nil {
			l.options.Failed(err)
		}
	} else if l.options.Synced != nil {
		l.options.Synced(group)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil {
		l.synced += uint64(len(group))
		l.since.add(len(group), bytes)
	}
	l.announce(err)
	return true
}

func (l *Log) take() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	n, bytes := 0, int64(0)
	for ; n < len(l.queue) && bytes < groupBytes; n++ {
		bytes += int64(len(l.queue[n].Data))
	}
	group := l.queue[:n:n]
	// A copy lets go of the group's data.
	l.queue, l.queuedBytes, l.running = append([]Entry(nil), l.queue[n:]...), l.queuedBytes-bytes, n > 0
	return group
}

// announce is called with mu held.
func (l *Log) announce(err error) {
	if err != nil && l.err == nil {
		l.err, l.queue, l.queuedBytes = err, nil, 0
	}
	close(l.progress)
	l.progress = make(chan struct{})
}

// Close writes what is queued, and waits for a compaction. If it fails, the folder may hold entries
// that were never synced, and it can be called again.
func (l *Log) Close() error {
	_ = l.Flush(context.Background()) // Failed has seen the error
	l.compacting.Lock()
	defer l.compacting.Unlock()
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	l.announce(ErrClosed)
	l.mu.Unlock()
	return l.segment.close(l.sync)
}
