package world

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/stage"
)

// SaveOptions are the optional parts of Save.
type SaveOptions struct {
	Workers int
	// Preview, if set, writes preview.png, while the pages are being compressed.
	Preview func(ctx context.Context, w io.Writer) error
	// SetAside, if set, is told the new path of another world's edits that were in the folder.
	SetAside func(path string)
	// KeepPages copies each unchanged page from the world that is in the folder, if its checksum
	// holds, rather than compressing it again. It trusts that world as one trusts a cache.
	KeepPages bool
}

// Save publishes the world in dir, which must be absent, empty or a world's. The pages go
// into a file that no other content is named like, and renaming the manifest switches to
// them, so that at every moment the folder holds the previous world or this one, whole.
func (w *World) Save(ctx context.Context, dir string, options SaveOptions) error {
	f, err := claim(ctx, dir)
	if err != nil {
		return err
	}
	defer f.release()
	pack, err := files.Create(dir)
	if err != nil {
		return err
	}
	defer pack.Discard()

	var index [][]storedPage
	var preview bytes.Buffer
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		var earlier *Reader
		if options.KeepPages {
			if earlier, _ = Open(dir); earlier != nil {
				defer func() { _ = earlier.Close() }()
			}
		}
		if index, err = w.writePages(groupCtx, options.Workers, pack, earlier); err != nil {
			return err
		}
		return pack.Sync()
	})
	if options.Preview != nil {
		group.Go(func() error { return options.Preview(groupCtx, &preview) })
	}
	if err := group.Wait(); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == pack.Name() {
			err = pathErr.Err // the file is about to go
		}
		return fmt.Errorf("cannot write a world to %s: %w", dir, err)
	}

	listing, _ := json.Marshal(index) // of numbers and digests, which cannot fail
	packName := fmt.Sprintf("pages-%.16s.bin", digest.Of(listing))
	manifest, err := json.MarshalIndent(w.stored(packName, index), "", " ")
	if err != nil {
		return err
	}
	if len(manifest) >= MaxManifestBytes {
		return fmt.Errorf("the world's manifest takes %d bytes, above the limit of %d; use a larger tile or fewer outputs", len(manifest), MaxManifestBytes)
	}
	// All is on the disk before anything in the folder changes, in case the disk fills.
	next := staged{pack: pack, packName: packName}
	if next.manifest, err = f.stage(ctx, manifestName, append(manifest, '\n')); err != nil {
		return err
	}
	defer next.manifest.Discard()
	if preview.Len() > 0 {
		if next.preview, err = f.stage(ctx, PreviewName, preview.Bytes()); err != nil {
			return err
		}
		defer next.preview.Discard()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	aside, err := f.setEditsAside(w.Digests.World)
	if err != nil {
		return fmt.Errorf("cannot keep the edits in %s: %w", dir, err)
	}
	if aside != "" && options.SetAside != nil {
		options.SetAside(aside)
	}
	return f.publish(next)
}

// staged is a world whose files lack only their names.
type staged struct {
	pack, manifest, preview *files.Pending // preview may be nil
	packName                string
}

// stage writes a file aside. Unlike files.Replace, committing it replaces a symbolic link rather
// than its target, which would spoil the world that a linked copy was made from.
func (f *folder) stage(ctx context.Context, name string, data []byte) (*files.Pending, error) {
	file, err := files.Create(f.dir)
	if err != nil {
		return nil, err
	}
	if err := file.Fill(ctx, files.File{Path: filepath.Join(f.dir, name), Write: files.Bytes(data)}); err != nil {
		file.Discard()
		return nil, err
	}
	return file, nil
}

// publish is brief, and is not cancelled halfway.
func (f *folder) publish(next staged) (err error) {
	packPath, previewPath := filepath.Join(f.dir, next.packName), filepath.Join(f.dir, PreviewName)
	_, missing := os.Stat(packPath)
	if err := next.pack.Commit(packPath); err != nil {
		return err
	}
	files.SyncDir(f.dir)
	if err := next.manifest.Commit(filepath.Join(f.dir, manifestName)); err != nil {
		if missing != nil {
			_ = os.Remove(packPath)
		}
		return err
	}
	files.SyncDir(f.dir)
	if next.preview == nil {
		_ = os.Remove(previewPath) // it shows another world
	} else {
		err = next.preview.Commit(previewPath)
	}
	f.sweep(next.packName)
	return err
}

// batchBytes bounds the pages, before compression, that wait in memory to be written in order.
const batchBytes = 16 << 20

func (w *World) writePages(ctx context.Context, workers int, pack io.Writer, earlier *Reader) (index [][]storedPage, err error) {
	type worker struct {
		codec pagecodec.Codec
		raw   []byte
	}
	team := make([]worker, max(workers, 1))
	layers, sums := w.layers()
	var slots [][]byte
	var offset int64
	for k, l := range layers {
		data := w.bytesOf(k)
		entries := make([]storedPage, 0, l.pages())
		batch := max(batchBytes/l.page(0).shape.Bytes(), len(team))
		for first := 0; first < l.pages(); first += batch {
			n := min(batch, l.pages()-first)
			slots = slices.Grow(slots[:0], n)[:n]
			err := stage.Parallel(ctx, len(team), n, func(t, i int) error {
				if kept := earlier.samePage(l, first+i, sums[k][first+i]); kept != nil {
					slots[i] = kept
					return nil
				}
				me := &team[t]
				me.raw = l.cut(me.raw, data, first+i)
				slots[i] = me.codec.Encode(slots[i][:0], me.raw, l.page(first+i).shape)
				return nil
			})
			if err != nil {
				return nil, err
			}
			for i, stored := range slots {
				if _, err := pack.Write(stored); err != nil {
					return nil, err
				}
				entries = append(entries, storedPage{sums[k][first+i], offset, len(stored), crc32.Checksum(stored, castagnoli)})
				offset += int64(len(stored))
			}
		}
		index = append(index, entries)
	}
	return index, nil
}

// samePage returns page i of a layer as it is stored here, or nil if it is not. r may be nil.
func (r *Reader) samePage(l layer, i int, sum digest.Digest) []byte {
	if r == nil {
		return nil
	}
	id := PageID{l.name, l.coord(i).X, l.coord(i).Z}
	if p, err := r.Page(id); err != nil || p.Digest != sum || p.layer.page(p.i).shape != l.page(i).shape {
		return nil
	}
	stored, _ := r.Compressed(id)
	return stored
}
