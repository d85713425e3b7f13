package editlog

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/internal/files"
)

// Open reads a folder, or makes it. The caller closes the log, and lets nobody else open it meanwhile.
func Open(dir string, options Options) (_ *Log, err error) {
	l := &Log{folder: folder{dir, options.Sync}, options: options, progress: make(chan struct{})}
	if l.sync == nil {
		l.sync = func(*os.File) error { return nil }
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	image, last, err := l.list()
	if err != nil {
		return nil, err
	}
	if image == 0 && last == 0 {
		files.SyncDir(filepath.Dir(dir))
		l.segment, err = l.createSegment(1)
	} else {
		err = l.load(image, max(last, image))
	}
	if err != nil {
		return nil, err
	}
	l.sweep(image)
	return l, nil
}

func (l *Log) load(image, last uint64) (err error) {
	if image > 0 {
		if err := l.restore(image); err != nil {
			return err
		}
	}
	for number := max(image, 1); number <= last; number++ {
		if l.segment, err = l.replay(number, number == last); err != nil {
			return err
		}
	}
	s := l.segment
	if s.file, err = os.OpenFile(l.path(logFile, last), os.O_RDWR, 0); err != nil {
		return err
	}
	// A killed server may have written its last group without syncing it, and this one will acknowledge it.
	if s.dirty = l.Cut > 0; s.dirty {
		err = s.cut(l.sync)
	} else {
		err = l.sync(s.file)
	}
	if err != nil {
		_ = s.file.Close()
		return err
	}
	files.SyncDir(l.dir)
	return nil
}

// restore checks the whole image before any of it is used.
func (l *Log) restore(number uint64) error {
	path := l.path(imageFile, number)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var header [headerBytes]byte
	n, _ := file.ReadAt(header[:], 0)
	if _, err := imageFile.readHeader(path, number, header[:n]); err != nil {
		return err
	}
	if l.imageBytes, err = file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	var trailer [crc32.Size]byte
	end, sum := l.imageBytes-crc32.Size, crc32.New(castagnoli)
	if _, err = io.Copy(sum, io.NewSectionReader(file, 0, end)); err == nil {
		_, err = file.ReadAt(trailer[:], end)
	}
	if err != nil {
		return err
	}
	if end < headerBytes || sum.Sum32() != binary.LittleEndian.Uint32(trailer[:]) {
		return damaged(path, "it fails its checksum")
	}
	if err := l.options.Restore(bufio.NewReader(io.NewSectionReader(file, headerBytes, end-headerBytes))); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (l *Log) replay(number uint64, last bool) (*segment, error) {
	path := l.path(logFile, number)
	data, err := files.Read(path, math.MaxInt)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, damaged(l.dir, "%s is missing, and no image has its edits", filepath.Base(path))
	} else if err != nil {
		return nil, err
	}
	s := &segment{number: number, sealed: true}
	if s.salt, err = logFile.readHeader(path, number, data); err != nil {
		return nil, err
	}
	offset := headerBytes
	for {
		body, ok := s.frameAt(data, offset)
		if !ok {
			break
		}
		if err := l.replayFrame(path, offset, body); err != nil {
			return nil, err
		}
		offset, s.sealed = offset+frameHeadBytes+len(body), len(body) == 0
	}
	for later := offset; later < len(data); later++ {
		if _, ok := s.frameAt(data, later); ok || !last {
			return nil, damaged(path, "the entries at byte %d fail their checksum, and later ones were written", offset)
		}
	}
	s.size, l.Cut = int64(offset), int64(len(data)-offset)
	return s, nil
}

func (l *Log) replayFrame(path string, offset int, body []byte) error {
	for len(body) > 0 {
		e, rest, ok := readEntry(body)
		if !ok {
			return damaged(path, "the entries at byte %d are malformed", offset)
		}
		if err := l.options.Replay(e); err != nil {
			return fmt.Errorf("%s, at byte %d: %w", path, offset, err)
		}
		l.since.add(1, int64(len(body)-len(rest)))
		body = rest
	}
	return nil
}
