// Package scaffold writes a new Go plugin. The SDK's module is not published, so a copy of it goes
// beside the plugin, and only its dependencies are downloaded.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/internal/files"
)

//go:embed template
var template embed.FS

const (
	module = "github.com/pcgd/pcgd"
	sdkDir = "pcgd-sdk"
)

// dependencies are the modules that the SDK's packages import, directly or not.
var dependencies = []string{
	"github.com/edsrzf/mmap-go", "github.com/fatih/color", "github.com/golang/protobuf", "github.com/hashicorp/go-hclog",
	"github.com/hashicorp/go-plugin", "github.com/hashicorp/yamux", "github.com/mattn/go-colorable", "github.com/mattn/go-isatty",
	"github.com/oklog/run", "golang.org/x/net", "golang.org/x/sys", "golang.org/x/text",
	"google.golang.org/genproto/googleapis/rpc", "google.golang.org/grpc", "google.golang.org/protobuf",
}

// Write makes the plugin in dir, which must be new or empty, and lists its files other than the SDK's.
// If it fails, it removes what it made.
func Write(dir, name string, sdk fs.FS) (own []string, err error) {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s exists already, and is left alone; choose another name, or another folder with -o", dir)
	}
	all, err := contents(name, sdk)
	if err != nil {
		return nil, err
	}
	var made files.Made
	defer made.RemoveIf(&err)
	for _, file := range slices.Sorted(maps.Keys(all)) {
		if err := made.File(filepath.Join(dir, filepath.FromSlash(file)), all[file]); err != nil {
			return nil, err
		}
		if path.Dir(file) == "." {
			own = append(own, file)
		}
	}
	return own, nil
}

func contents(name string, sdk fs.FS) (map[string][]byte, error) {
	all := map[string][]byte{}
	err := errors.Join(
		each(sdk, ".", func(file string, data []byte) {
			if !strings.HasSuffix(file, "_test.go") {
				all[path.Join(sdkDir, file)] = data
			}
		}),
		each(template, "template", func(file string, data []byte) {
			file = strings.Replace(strings.TrimSuffix(path.Base(file), ".txt"), "gitignore", ".gitignore", 1)
			all[file] = bytes.ReplaceAll(data, []byte("{{name}}"), []byte(name))
		}))

	// The versions are those that this program was built with.
	var goLine string
	var required []string
	for line := range strings.Lines(string(all[sdkDir+"/go.mod"])) {
		if words := strings.Fields(line); len(words) >= 2 && words[0] == "go" {
			goLine = "go " + words[1]
		} else if len(words) >= 2 && slices.Contains(dependencies, words[0]) {
			required = append(required, "\t"+words[0]+" "+words[1])
		}
	}
	slices.Sort(required)
	all[sdkDir+"/go.mod"] = fmt.Appendf(nil, "module %s\n\n%s\n\nrequire (\n%s\n)\n", module, goLine, strings.Join(required, "\n"))
	all["go.mod"] = fmt.Appendf(nil, "module example.com/%s\n\n%s\n\nrequire %s v0.0.0\n\nrequire (\n%s // indirect\n)\n\nreplace %[3]s => ./%[5]s\n",
		name, goLine, module, strings.Join(required, " // indirect\n"), sdkDir)
	all["go.sum"] = all[sdkDir+"/go.sum"]
	delete(all, sdkDir+"/go.sum")
	return all, err
}

func each(from fs.FS, root string, visit func(file string, data []byte)) error {
	return fs.WalkDir(from, root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(from, file)
		visit(file, data)
		return err
	})
}
