// Notices prints the licences and notices of all that a program holds and others wrote: each
// module linked on any of the given platforms, Go itself, and the studio's bundle.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	noticeName  = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)([-_][a-z0-9]+)?(\.md|\.txt)?$`)
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)[^/]*$`)
	majorSuffix = regexp.MustCompile(`/v\d+$`)
)

// elsewhere names, by package, the notices that are in no folder above it.
var elsewhere = map[string]string{
	"golang.org/x/image/font/gofont/gomedium": "../ttfs/README",
}

// A part is a work that the program holds some of.
type part struct {
	name, dir string
	files     map[string]bool // its notices
}

func main() {
	log.SetFlags(0)
	dir := flag.String("C", ".", "the program's folder")
	web := flag.String("web", "", "the folder with the package-lock.json and dist/app.js of a bundle that it embeds")
	flag.Parse()
	if flag.NArg() == 0 || *web == "" {
		log.Fatal("usage: notices -C FOLDER -web FOLDER OS/ARCH...")
	}
	modules, err := moduleNotices(*dir, flag.Args())
	bundle, bundleErr := bundleNotices(*web)
	if err := errors.Join(err, bundleErr); err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Print("pcgd holds the following works of others, each under its own terms.\n", modules, bundle); err != nil {
		log.Fatal(err)
	}
}

func heading(name string) string {
	rule := strings.Repeat("=", 80)
	return fmt.Sprintf("\n%s\n%s\n%s\n", rule, name, rule)
}

func moduleNotices(dir string, platforms []string) (string, error) {
	parts := map[string]*part{}
	for _, platform := range platforms {
		if err := addLinked(parts, dir, platform); err != nil {
			return "", fmt.Errorf("%s: %w", platform, err)
		}
	}
	var all strings.Builder
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		text, err := parts[name].notices()
		all.WriteString(text)
		problems = append(problems, err)
	}
	return all.String(), errors.Join(problems...)
}

func goCommand(dir, platform string, args ...string) ([]byte, error) {
	system, arch, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, os.Stderr, append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
	return cmd.Output()
}

// addLinked adds the modules of the packages that the program in dir links on a platform.
func addLinked(parts map[string]*part, dir, platform string) error {
	env, err := goCommand(dir, platform, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return err
	}
	goVersion, goRoot, _ := strings.Cut(strings.TrimSpace(string(env)), "\n")
	list, err := goCommand(dir, platform, "list", "-deps", "-json=ImportPath,Dir,Module", ".")
	if err != nil {
		return err
	}
	for packages := json.NewDecoder(bytes.NewReader(list)); ; {
		var p struct {
			ImportPath, Dir string
			Module          *struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		if err := packages.Decode(&p); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name, root := "Go "+strings.TrimPrefix(goVersion, "go"), goRoot
		if p.Module != nil {
			if p.Module.Main {
				continue
			}
			name, root = p.Module.Path+" "+p.Module.Version, p.Module.Dir
		}
		if parts[name] == nil {
			parts[name] = &part{name, filepath.Clean(root), map[string]bool{}}
		}
		if file := elsewhere[p.ImportPath]; file != "" {
			parts[name].files[filepath.Join(p.Dir, file)] = true
		}
		if err := parts[name].addFolders(p.Dir); err != nil {
			return err
		}
	}
}

// addFolders adds the notices from a package's folder up to the part's own, since a package
// that was copied into a module keeps its licence beside it.
func (p *part) addFolders(dir string) error {
	for ; strings.HasPrefix(dir, p.dir); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if !e.IsDir() && noticeName.MatchString(e.Name()) {
				p.files[filepath.Join(dir, e.Name())] = true
			}
		}
	}
	return nil
}

func (p *part) notices() (string, error) {
	var texts strings.Builder
	licensed := false
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		name := filepath.ToSlash(file[len(p.dir)+1:])
		fmt.Fprintf(&texts, "\n--- %s\n\n%s\n", name, bytes.TrimRight(text, "\r\n"))
		licensed = licensed || licenceName.MatchString(name)
	}
	note := ""
	switch {
	case !licensed:
		return "", fmt.Errorf("%s has no licence file in %s; use a version that has one, or do without it", p.name, p.dir)
	case strings.Contains(texts.String(), "Mozilla Public License"):
		path, version, _ := strings.Cut(p.name, " ")
		note = fmt.Sprintf("\nIt is used unchanged. Its source code is at https://%s, as %s,\nand this fetches it: go mod download %s@%s\n",
			majorSuffix.ReplaceAllString(path, ""), version, path, version)
	}
	return heading(p.name) + note + texts.String(), nil
}
