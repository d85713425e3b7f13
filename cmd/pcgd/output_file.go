package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/world"
)

// fileKind tells a command's earlier output, which it may replace, from a file that was named by mistake.
type fileKind struct {
	name       string
	extensions []string
	starts     []string
	sizes      []int64 // of those that have no header
}

var (
	exportedFile = fileKind{
		name:       "an export",
		extensions: []string{".r16", ".raw", ".png", ".npy", ".tif", ".tiff", ".exr", ".asc", ".glb", ".obj", ".pcgoffsets"},
		starts:     []string{"\x89PNG", "\x93NUMPY", "II*\x00", "v/1\x01", "ncols ", "glTF", "o tile_", "PCGDOFFS"},
	}
	pictureFile = fileKind{name: "a picture", extensions: []string{".png", ".jpg", ".jpeg"}}
	editsFile   = fileKind{name: "saved edits", extensions: []string{filepath.Ext(world.EditsName)}, starts: []string{"PCGDEDIT"}}
)

func (k fileKind) names(path string) bool {
	return slices.Contains(k.extensions, strings.ToLower(filepath.Ext(path)))
}

// check finds, before the work, that path holds something else or cannot be written.
func (k fileKind) check(path string) error {
	target := files.Target(path)
	switch info, err := os.Stat(target); {
	case err != nil:
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a folder, a pipe or a device; name a file", path)
	case info.Size() > 0 && !k.names(target) && !k.resembles(target, info.Size()):
		return fmt.Errorf("%s exists and does not look like %s, so it is left alone; remove it, or choose another name", path, k.name)
	}
	return checkWritable(filepath.Dir(target))
}

func (k fileKind) resembles(path string, size int64) bool {
	start := startOf(path)
	isText := utf8.Valid(start) && !bytes.Contains(start, []byte{0})
	return slices.Contains(k.sizes, size) && !isText || slices.ContainsFunc(k.starts, func(s string) bool { return bytes.HasPrefix(start, []byte(s)) })
}

// startOf returns the first bytes of a regular file, or none if it cannot be read.
func startOf(path string) []byte {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 256))
	return start
}

func checkWritable(dir string) error {
	if err := files.CheckWritable(dir); err != nil {
		return fmt.Errorf("%w; choose another folder", err)
	}
	return nil
}

// writeOutput replaces a file, and makes its folder unless that fails.
func writeOutput(ctx context.Context, path string, write func(io.Writer) error) (err error) {
	var made files.Made
	defer made.RemoveIf(&err)
	if err := made.Dir(filepath.Dir(path)); err != nil {
		return err
	}
	return files.Replace(ctx, path, write)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
