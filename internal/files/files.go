// Package files reads users' files within bounds, and replaces files atomically on every platform.
package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Read returns the content of a regular file of at most limit bytes. A pipe or a
// device is refused, since reading one may never end.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &notFound{path}
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a pipe or a device; name a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s has %d bytes, above the limit of %d", path, info.Size(), limit)
	}
	return os.ReadFile(path)
}

type notFound struct{ path string }

func (e *notFound) Error() string { return fmt.Sprintf("there is no file %s; check the path", e.path) }
func (e *notFound) Unwrap() error { return fs.ErrNotExist }

const tempPrefix = ".pcgd-tmp-"

// IsTemp reports whether a file name is one that Create gives.
func IsTemp(name string) bool { return strings.HasPrefix(name, tempPrefix) }

// Pending is a file that nobody sees until it is committed.
type Pending struct{ *os.File }

// Create starts a file in dir. The caller defers Discard.
func Create(dir string) (*Pending, error) {
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	name := filepath.Join(dir, fmt.Sprintf("%s%016x", tempPrefix, rand.Uint64()))
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, pathErr.Err)
	}
	return &Pending{f}, err
}

// Commit closes the file and moves it to path, replacing what is there.
func (p *Pending) Commit(path string) error {
	if err := p.Close(); err != nil {
		return err
	}
	// On Windows a reader or a virus scanner blocks a rename for as long as it has the file open.
	const windowsTries = 20
	for try := 1; ; try++ {
		err := os.Rename(p.Name(), path)
		if err == nil {
			return nil
		} else if runtime.GOOS != "windows" || try == windowsTries {
			return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// Discard removes the file, unless it has been committed.
func (p *Pending) Discard() {
	_ = p.Close()
	_ = os.Remove(p.Name())
}

// Replace writes a file whole or not at all, keeping the permissions of the one that
// it replaces. Writing fails once ctx is cancelled.
func Replace(ctx context.Context, path string, write func(io.Writer) error) error {
	return ReplaceAll(ctx, File{path, write})
}

// File is a path, and what writes its content.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// ReplaceAll is Replace for files that belong together. It writes them all before it
// replaces any, so that a full disk leaves the earlier set as it was.
func ReplaceAll(ctx context.Context, all ...File) error {
	pending, targets := make([]*Pending, len(all)), make([]string, len(all))
	for i, f := range all {
		targets[i] = Target(f.Path)
		old, statErr := os.Stat(targets[i])
		if statErr == nil && !old.Mode().IsRegular() {
			return fmt.Errorf("%s is a folder, a pipe or a device; name a file", targets[i])
		}
		p, err := Create(filepath.Dir(targets[i]))
		if err != nil {
			return err
		}
		defer p.Discard()
		if pending[i] = p; statErr == nil {
			_ = p.Chmod(old.Mode().Perm())
		}
		if err := p.Fill(ctx, f); err != nil {
			return err
		}
	}
	for i, p := range pending {
		if err := p.Commit(targets[i]); err != nil {
			return err
		}
	}
	return nil
}

// Fill writes a file's content through to the disk. An error names that file, not the pending one.
func (p *Pending) Fill(ctx context.Context, f File) error {
	buffered := bufio.NewWriterSize(Interruptible(ctx, p), 1<<16)
	err := f.Write(buffered)
	if err == nil {
		err = errors.Join(buffered.Flush(), p.Sync())
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) && pathErr.Path == p.Name() {
		return fmt.Errorf("cannot write %s: %w", f.Path, pathErr.Err)
	}
	return err
}

// Target follows any symbolic links, as Replace does, even to a file that is not there yet.
func Target(path string) string {
	const maxLinks = 40 // as Linux allows; this ends a ring of them
	for range maxLinks {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = filepath.Join(Target(dir), next)
		}
		path = next
	}
	return path
}

// Bytes returns a function for Replace that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Chunk is how many bytes are read or written between two looks at a context.
const Chunk = 4 << 20

// Interruptible returns a writer that fails soon after ctx is cancelled.
func Interruptible(ctx context.Context, w io.Writer) io.Writer { return interruptible{ctx, w} }

type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		if err = i.ctx.Err(); err == nil {
			var n int
			n, err = i.w.Write(data[written:min(written+Chunk, len(data))])
			written += n
		}
	}
	return written, err
}

// SyncDir makes the renames in dir survive a loss of power, where the system allows.
func SyncDir(dir string) {
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
}
