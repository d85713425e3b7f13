package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// absent lists dir and its parents as far as they do not exist, innermost first, and the first that does.
func absent(dir string) (missing []string, present string) {
	for present = filepath.Clean(dir); present != filepath.Dir(present); present = filepath.Dir(present) {
		if _, err := os.Lstat(present); err == nil {
			break
		}
		missing = append(missing, present)
	}
	return missing, present
}

// cause leaves out the call and the path of an error, which may be a temporary file's.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// CheckWritable finds, before long work, that a file could not be written in dir once that is made.
// It tries, since permissions tell nothing of a read-only or a full disk.
func CheckWritable(dir string) error {
	_, present := absent(dir)
	p, err := Create(present)
	if err == nil {
		defer p.Discard()
		if _, err = p.Write([]byte{0}); err != nil {
			err = fmt.Errorf("cannot write in %s: %w", present, cause(err))
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process has just removed it
	}
	return err
}

// Made lists the files and folders that a piece of work has added, so that it can leave none if it fails.
type Made []string

// Dir makes a folder and its parents, where they are missing.
func (m *Made) Dir(dir string) error {
	if _, err := os.Readlink(filepath.Clean(dir)); err == nil {
		dir = Target(filepath.Clean(dir))
	}
	missing, _ := absent(dir)
	slices.Reverse(missing)
	*m = append(*m, missing...)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", dir, cause(err))
	}
	return nil
}

// File writes a file and makes its folder. If one is there already, the error is fs.ErrExist.
func (m *Made) File(path string, data []byte) error {
	if err := m.Dir(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		*m = append(*m, path)
		_, err = f.Write(data)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

// Remove takes them away again, except a folder that has come to hold something else.
func (m *Made) Remove() {
	for _, path := range slices.Backward(*m) {
		_ = os.Remove(path)
	}
}

// RemoveIf is Remove once there is an error, for a defer.
func (m *Made) RemoveIf(err *error) {
	if *err != nil {
		m.Remove()
	}
}
