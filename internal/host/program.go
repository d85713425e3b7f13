package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
)

// MaxFiles bounds the further files of a program.
const MaxFiles = 10_000

// Program is an outside plugin as a user names it.
type Program struct {
	Path        string
	Interpreter []string // what runs Path, and the arguments that come before it
	Files       []string // further files, folders or patterns that are part of it
}

// Command finds a program's parts, and returns the command that starts it under a name.
func (p Program) Command(name string) (Command, error) {
	c := Command{Name: name, Path: p.Path, Interpreter: slices.Clone(p.Interpreter), Outside: true}
	// This comes first, since a Linux build may lie beside it under the bare name.
	if info, err := os.Stat(c.Path + ".exe"); runtime.GOOS == "windows" && len(c.Interpreter) == 0 && err == nil && !info.IsDir() {
		c.Path += ".exe"
	}
	info, err := statFile(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, fmt.Errorf("there is no file %s; build the plugin first, or correct the path", c.Path)
	} else if err != nil {
		return c, fmt.Errorf("%w; give the path of its program", err)
	}
	if len(c.Interpreter) == 0 && filepath.Ext(c.Path) == ".py" {
		if runtime.GOOS == "windows" {
			c.Interpreter = []string{"python"}
		} else if info.Mode()&0o111 == 0 {
			c.Interpreter = []string{"python3"}
		}
	}
	if len(c.Interpreter) > 0 {
		if c.Interpreter[0], err = exec.LookPath(c.Interpreter[0]); err != nil {
			return c, fmt.Errorf("cannot find its interpreter: %w; install it, or correct interpreter in its plugin block", err)
		}
	}
	for _, pattern := range p.Files {
		if c.Files, err = expand(c.Files, pattern); err != nil {
			return c, err
		}
	}
	slices.Sort(c.Files)
	c.Files = slices.Compact(c.Files)
	return c, nil
}

func statFile(path string) (os.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a file", path)
	}
	return info, err
}

// expand appends the files that a pattern names. Within a folder it skips hidden entries, and what Python writes as it runs.
func expand(files []string, pattern string) ([]string, error) {
	roots := []string{pattern}
	if _, err := os.Stat(pattern); err != nil {
		roots, _ = filepath.Glob(pattern)
	}
	before := len(files)
	for _, root := range roots {
		if _, err := statFile(root); err == nil {
			files = append(files, root)
			continue
		}
		// The separator follows a link to a folder.
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case len(files) > MaxFiles:
				return fs.SkipAll
			case entry.Name() == "__pycache__" || strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(root):
				if entry.IsDir() {
					return fs.SkipDir
				}
			default:
				if _, err := statFile(path); err == nil {
					files = append(files, path)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) > MaxFiles {
		return nil, fmt.Errorf("%s takes its files above the limit of %d; name only its code", pattern, MaxFiles)
	} else if len(files) == before {
		return nil, errors.New("no file matches " + pattern + "; correct files in its plugin block")
	}
	return files, nil
}

// Checksum is the SHA-256 of a program that is one file. With further files, it covers the content
// of each and its place relative to the program, and so does not change when they move together.
func (c Command) Checksum() (digest.Digest, error) {
	sum, err := HashProgram(c.Path)
	if err != nil || len(c.Files) == 0 {
		return sum, err
	}
	home, _ := filepath.Abs(filepath.Dir(c.Path))
	lines := []string{sum.String()}
	for _, file := range c.Files {
		if sum, err = HashProgram(file); err != nil {
			return sum, err
		}
		file, _ = filepath.Abs(file)
		if relative, err := filepath.Rel(home, file); err == nil {
			file = relative
		}
		lines = append(lines, fmt.Sprintf("%v %q", sum, filepath.ToSlash(file)))
	}
	slices.Sort(lines[1:])
	return digest.Of([]byte(strings.Join(lines, "\n"))), nil
}
