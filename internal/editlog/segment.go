package editlog

import (
	"crypto/rand"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"os"
)

const (
	// frameHeadBytes holds the body's length and checksum, and the head's own checksum.
	frameHeadBytes = 12
	// groupBytes ends a group. Its last entry may pass it.
	groupBytes = 8 << 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// segment is one file of the log. Each of its frames is one group, and is synced before the next is
// written. So only the last can be torn, and a bad frame before a good one is damage.
type segment struct {
	file   *os.File
	number uint64
	// salt keeps an uploaded mask that looks like a frame from passing for one.
	salt   uint64
	size   int64 // that is synced
	dirty  bool  // there may be bytes after that
	sealed bool  // its last frame holds nothing, so damage to it loses nothing
}

func (f folder) createSegment(number uint64) (*segment, error) {
	var random [8]byte
	_, _ = rand.Read(random[:]) // it never fails
	s := &segment{number: number, salt: binary.LittleEndian.Uint64(random[:]), size: headerBytes, sealed: true}
	err := f.publish(logFile, number, func(w io.Writer) error {
		_, err := w.Write(logFile.header(number, s.salt))
		return err
	})
	if err == nil {
		if s.file, err = os.OpenFile(f.path(logFile, number), os.O_RDWR, 0); err != nil {
			_ = os.Remove(f.path(logFile, number)) // the segment before it goes on, and must stay the last
		}
	}
	return s, err
}

// headSum ties a frame's head to its file and its place.
func (s *segment) headSum(head []byte, offset int64) uint32 {
	var data [24]byte
	binary.LittleEndian.PutUint64(data[:], s.salt)
	binary.LittleEndian.PutUint64(data[8:], uint64(offset))
	copy(data[16:], head[:8])
	return crc32.Checksum(data[:], castagnoli)
}

func (s *segment) write(group []Entry, sync func(*os.File) error) (bytes int64, err error) {
	frame := make([]byte, frameHeadBytes)
	for _, e := range group {
		frame = binary.AppendUvarint(append(frame, byte(e.Kind)), e.Revision)
		frame = append(binary.AppendUvarint(frame, uint64(len(e.Data))), e.Data...)
	}
	body := frame[frameHeadBytes:]
	if uint64(len(body)) > math.MaxInt32 {
		return 0, io.ErrShortBuffer
	}
	binary.LittleEndian.PutUint32(frame, uint32(len(body)))
	binary.LittleEndian.PutUint32(frame[4:], crc32.Checksum(body, castagnoli))
	binary.LittleEndian.PutUint32(frame[8:], s.headSum(frame, s.size))
	s.dirty = true
	if _, err = s.file.WriteAt(frame, s.size); err == nil {
		err = sync(s.file)
	}
	if err != nil {
		return 0, err
	}
	s.size, s.dirty, s.sealed = s.size+int64(len(frame)), false, len(group) == 0
	return int64(len(frame)), nil
}

// cut removes what was written but not synced.
func (s *segment) cut(sync func(*os.File) error) (err error) {
	if !s.dirty {
		return nil
	}
	if err = s.file.Truncate(s.size); err == nil {
		err = sync(s.file)
	}
	s.dirty = err != nil
	return err
}

func (s *segment) close(sync func(*os.File) error) error {
	if s.file == nil {
		return nil
	}
	// With an empty frame after it, damage to the last group is not taken for a torn tail.
	if !s.dirty && !s.sealed {
		_, _ = s.write(nil, sync)
	}
	if err := s.cut(sync); err != nil {
		return err
	}
	file := s.file
	s.file = nil
	return file.Close()
}

// frameAt returns the body of the frame at an offset, if it is whole and sound.
func (s *segment) frameAt(data []byte, offset int) (body []byte, ok bool) {
	head := data[offset:]
	if len(head) < frameHeadBytes {
		return nil, false
	}
	length := binary.LittleEndian.Uint32(head)
	if uint64(length) > uint64(len(head)-frameHeadBytes) || binary.LittleEndian.Uint32(head[8:]) != s.headSum(head, int64(offset)) {
		return nil, false
	}
	body = head[frameHeadBytes:][:length]
	return body, binary.LittleEndian.Uint32(head[4:]) == crc32.Checksum(body, castagnoli)
}

func readEntry(body []byte) (e Entry, rest []byte, ok bool) {
	e.Kind, rest = Kind(body[0]), body[1:]
	var length uint64
	for _, into := range []*uint64{&e.Revision, &length} {
		n := 0
		if *into, n = binary.Uvarint(rest); n <= 0 {
			return e, nil, false
		}
		rest = rest[n:]
	}
	if length > uint64(len(rest)) || e.Kind != Edit && e.Kind != Mask {
		return e, nil, false
	}
	e.Data = rest[:length:length]
	return e, rest[length:], true
}
