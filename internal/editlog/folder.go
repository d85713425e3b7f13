package editlog

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/internal/files"
)

const (
	// version is the one that is written, and the only one that there has been.
	version = 1
	// headerBytes holds a magic word, the version, the file's number, a salt and their checksum.
	headerBytes = 32
)

// ErrDamaged marks a folder that has lost something which was synced. Open changes nothing in one.
var ErrDamaged = errors.New("damaged")

func damaged(path, format string, args ...any) error {
	return fmt.Errorf("%s is %w: %s", path, ErrDamaged, fmt.Sprintf(format, args...))
}

// fileKind is one of the two kinds of file. Image N holds all that is in the segments before N.
type fileKind struct{ prefix, magic string }

var (
	logFile   = fileKind{"log-", "PCGDELOG"}
	imageFile = fileKind{"image-", "PCGDEIMG"}
)

func (k fileKind) name(number uint64) string { return fmt.Sprintf("%s%016x", k.prefix, number) }

func (k fileKind) number(name string) (uint64, bool) {
	number, err := strconv.ParseUint(strings.TrimPrefix(name, k.prefix), 16, 63)
	return number, err == nil && k.name(number) == name
}

func (k fileKind) header(number, salt uint64) []byte {
	h := binary.LittleEndian.AppendUint32([]byte(k.magic), version)
	h = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(h, number), salt)
	return binary.LittleEndian.AppendUint32(h, crc32.Checksum(h, castagnoli))
}

func (k fileKind) readHeader(path string, number uint64, h []byte) (salt uint64, err error) {
	if len(h) < headerBytes || string(h[:8]) != k.magic || binary.LittleEndian.Uint32(h[28:]) != crc32.Checksum(h[:28], castagnoli) {
		return 0, damaged(path, "its header is cut short or overwritten")
	}
	if v := binary.LittleEndian.Uint32(h[8:]); v != version {
		return 0, fmt.Errorf("%s is of version %d, and this pcgd reads version %d; use a later release", path, v, version)
	}
	if binary.LittleEndian.Uint64(h[12:]) != number {
		return 0, damaged(path, "it was written under another name")
	}
	return binary.LittleEndian.Uint64(h[20:]), nil
}

type folder struct {
	dir  string
	sync func(*os.File) error
}

func (f folder) path(k fileKind, number uint64) string { return filepath.Join(f.dir, k.name(number)) }

// publish writes a file aside, so that it is whole or absent.
func (f folder) publish(k fileKind, number uint64, write func(io.Writer) error) error {
	pending, err := files.Create(f.dir)
	if err != nil {
		return err
	}
	defer pending.Discard()
	w := bufio.NewWriterSize(pending, 64<<10)
	if err = write(w); err == nil {
		err = w.Flush()
	}
	if err == nil {
		err = f.sync(pending.File)
	}
	if err == nil {
		err = pending.Commit(f.path(k, number))
	}
	if err == nil {
		files.SyncDir(f.dir)
	}
	return err
}

// list returns the numbers of the latest image and the latest segment, or 0 for none.
func (f folder) list() (image, segment uint64, err error) {
	entries, err := os.ReadDir(f.dir)
	for _, e := range entries {
		if number, ok := imageFile.number(e.Name()); ok {
			image = max(image, number)
		} else if number, ok := logFile.number(e.Name()); ok {
			segment = max(segment, number)
		}
	}
	return image, segment, err
}

// sweep removes what an image has replaced, and what a kill left half written.
func (f folder) sweep(image uint64) {
	entries, _ := os.ReadDir(f.dir)
	for _, e := range entries {
		number, ours := imageFile.number(e.Name())
		if !ours {
			number, ours = logFile.number(e.Name())
		}
		if ours && number < image || files.IsTemp(e.Name()) {
			_ = os.Remove(filepath.Join(f.dir, e.Name()))
		}
	}
}
