package editlog

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/pcgd/pcgd/internal/files"
)

// A log is compacted once it costs about as much to keep or to replay as its image does. So each edit
// pays a bounded share of the images, and a restart follows what was edited, not how often.
const (
	minCompactBytes   = 4 << 20
	minCompactEntries = 1024
	// imageBytesPerEntry is about how much of an image is read in the time that one entry is replayed.
	imageBytesPerEntry = 4 << 10
)

// growth is what has been logged since the last compaction began.
type growth struct{ entries, bytes int64 }

func (g *growth) add(entries int, bytes int64) {
	g.entries, g.bytes = g.entries+int64(entries), g.bytes+bytes
}

// Due reports whether it is time to Compact.
func (l *Log) Due() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err == nil &&
		(l.since.bytes >= max(minCompactBytes, l.imageBytes) || l.since.entries >= max(minCompactEntries, l.imageBytes/imageBytesPerEntry))
}

// Compact replaces the log so far with an image, while entries go on being appended. take must return
// the writer of an image that has every entry appended before the call, and none that is not appended
// by its return. If Compact fails, the folder holds what it did before.
func (l *Log) Compact(ctx context.Context, take func() (write func(io.Writer) error)) error {
	l.compacting.Lock()
	defer l.compacting.Unlock()
	number, err := l.rotate()
	if err == nil {
		write := take()
		// Otherwise the image could bring back an edit whose own write then failed.
		if err = l.Flush(ctx); err == nil {
			err = l.writeImage(ctx, number, write)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write an image of the edits: %w", err)
	}
	l.sweep(number)
	return nil
}

// rotate starts the next segment, between two groups.
func (l *Log) rotate() (uint64, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	err := l.err
	l.since = growth{} // even if this fails, so that a full disk is not tried at each edit
	l.mu.Unlock()
	if err != nil {
		return 0, err
	}
	next, err := l.createSegment(l.segment.number + 1)
	if err != nil {
		return 0, err
	}
	_ = l.segment.file.Close() // all of it is synced
	l.segment = next
	return next.number, nil
}

func (l *Log) writeImage(ctx context.Context, number uint64, write func(io.Writer) error) error {
	err := l.publish(imageFile, number, func(file io.Writer) error {
		sum := crc32.New(castagnoli)
		w := files.Interruptible(ctx, io.MultiWriter(file, sum))
		if _, err := w.Write(imageFile.header(number, 0)); err != nil {
			return err
		}
		if err := write(w); err != nil {
			return err
		}
		return binary.Write(file, binary.LittleEndian, sum.Sum32())
	})
	if err != nil {
		return err
	}
	if info, err := os.Stat(l.path(imageFile, number)); err == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.imageBytes = info.Size()
	}
	return nil
}
