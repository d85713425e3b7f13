package sweep

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/measure"
)

const (
	formatName = "pcgd-sweep"
	// FormatVersion is that of the journal and the tables.
	FormatVersion = 1
	// maxLineBytes is several times the longest row.
	maxLineBytes = 1 << 20
)

// header says what a sweep's rows are of. Rows under different headers cannot be compared.
type header struct {
	Format     string        `json:"format"`
	Version    int           `json:"version"`
	Generation int           `json:"generation"`
	Measures   int           `json:"measures"`
	Source     digest.Digest `json:"source"`
}

// journal is the record from which a sweep resumes: a header, and then rows as they finish.
// Each is a line of a CRC-32 and JSON. A line that is torn or damaged is passed over, and of
// two for one seed the later holds.
type journal struct {
	file *os.File
	rows map[uint64]*measure.Row
}

func encodeLine(value any) []byte {
	data, _ := json.Marshal(value) // of plain structs, which cannot fail
	// The line break comes first, to end a line that a kill has torn.
	return fmt.Appendf(nil, "\n%08x %s", crc32.ChecksumIEEE(data), data)
}

func decodeLine(line []byte, value any) bool {
	const prefix = len("01234567 ")
	return len(line) > prefix && string(line[:prefix]) == fmt.Sprintf("%08x ", crc32.ChecksumIEEE(line[prefix:])) && json.Unmarshal(line[prefix:], value) == nil
}

func openJournal(ctx context.Context, dir string, want header) (*journal, error) {
	path := filepath.Join(dir, journalName)
	j := &journal{rows: map[uint64]*measure.Row{}}
	got, err := j.read(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, fmt.Errorf("cannot resume from %s: %w; choose a new folder", path, err)
	case got.Version != want.Version, len(j.rows) > 0 && (got.Generation != want.Generation || got.Measures != want.Measures):
		return nil, fmt.Errorf("%s was swept by a release of pcgd with other measures or formats; go on with that release, or choose a new folder", dir)
	case len(j.rows) > 0 && got.Source != want.Source:
		return nil, fmt.Errorf("%s holds a sweep of another recipe (source %s, where this is %s); use the same recipe, variables and plugins, or choose a new folder",
			dir, got.Source.Short(), want.Source.Short())
	}
	if len(j.rows) == 0 {
		if err := files.Replace(ctx, path, files.Bytes(encodeLine(want)[1:])); err != nil {
			return nil, err
		}
	}
	j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return j, err
}

func (j *journal) read(ctx context.Context, path string) (h header, err error) {
	file, err := os.Open(path)
	if err != nil {
		return h, err
	}
	defer func() { _ = file.Close() }()
	in := bufio.NewReaderSize(file, maxLineBytes)
	for first := true; ctx.Err() == nil; first = false {
		line, _, err := in.ReadLine() // one that is too long comes in pieces, which fail their checksums
		if err != nil && !errors.Is(err, io.EOF) {
			return h, err
		}
		if first {
			if !decodeLine(line, &h) || h.Format != formatName {
				return h, errors.New("its first line is damaged")
			}
		} else if row := new(measure.Row); decodeLine(line, row) {
			j.rows[row.Seeds.Initial] = row
		}
		if err != nil {
			return h, nil
		}
	}
	return h, ctx.Err()
}

// add returns once the row would survive a loss of power.
func (j *journal) add(row measure.Row) error {
	_, err := j.file.Write(encodeLine(row))
	if err == nil {
		err = j.file.Sync()
	}
	if err != nil {
		return fmt.Errorf("cannot record seed %d: %w", row.Seeds.Initial, err)
	}
	j.rows[row.Seeds.Initial] = &row
	return nil
}
