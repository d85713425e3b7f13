package world

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/digest"
)

// EditsName is the file in a world's folder that holds edits of that world, if there are any. It is in no digest.
const EditsName = "edits.pcgedits"

// setEditsAside renames edits that are not of a world, and returns their new path.
func (f *folder) setEditsAside(world digest.Digest) (aside string, err error) {
	path := filepath.Join(f.dir, EditsName)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || startNames(path, world) {
		return "", nil //nolint:nilerr // there is nothing to keep
	}
	for n := 1; ; n++ {
		aside = filepath.Join(f.dir, fmt.Sprintf("earlier-%d.pcgedits", n))
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(path, aside)
		}
	}
}

// startNames reports whether the header of saved edits has a world's digest.
func startNames(path string, world digest.Digest) bool {
	const headerBytes = 128
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, headerBytes))
	return bytes.Contains(start, world[:])
}
