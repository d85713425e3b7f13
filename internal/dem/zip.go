package dem

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

const zipMagic = "PK\x03\x04"

var archivedKinds = []string{".hgt", ".tif", ".tiff", ".asc", ".npy", ".exr"}

// looksLikeZip tells an archive from bare samples that happen to start like one.
func looksLikeZip(data []byte) bool {
	_, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	return err == nil
}

// unzip returns the one elevation file in an archive.
func (r *reader) unzip(data []byte) ([]byte, error) {
	damaged := func(err error) error {
		return fmt.Errorf("the zip archive cannot be read: %w; download it again, or unpack it", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	found := slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		// macOS adds a twin of each file, whose name starts with "._".
		return !slices.Contains(archivedKinds, strings.ToLower(path.Ext(f.Name))) || strings.HasPrefix(path.Base(f.Name), "._")
	})
	if len(found) != 1 {
		return nil, fmt.Errorf("the zip archive holds %d files that end in %s; unpack it, and name the one to read", len(found), strings.Join(archivedKinds, ", "))
	}
	member := found[0]
	if member.UncompressedSize64 > min(MaxBlockBytes, maxDeflateRatio*uint64(len(data))) {
		return nil, damaged(fmt.Errorf("it claims %d bytes, which it cannot hold or which pass the limit of %d", member.UncompressedSize64, MaxBlockBytes))
	}
	source, err := member.Open()
	if err != nil {
		return nil, damaged(err)
	}
	out := make([]byte, member.UncompressedSize64)
	if _, err = io.ReadFull(source, out); err == nil {
		_, err = io.Copy(io.Discard, source) // which tests the checksum
	}
	if err != nil {
		return nil, damaged(err)
	}
	r.place.name = path.Base(member.Name)
	return out, nil
}
