package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/stagegraph"
)

// pluginDirVariable overrides the default plugin folder.
const pluginDirVariable = "PCGD_PLUGIN_DIR"

// pluginFile holds the plugin block of a plugin that is a folder.
const pluginFile = "plugin.hcl"

var pluginNamePattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)

// folder returns the plugin folder, or nothing if the user has none.
func (p *plugins) folder() string {
	standard, err := os.UserConfigDir()
	if err == nil {
		standard = filepath.Join(standard, "pcgd", "plugins")
	}
	return cmp.Or(p.dir, os.Getenv(pluginDirVariable), standard)
}

// installed returns the path of each plugin in the folder. The paths come from the folder's own
// listing, so a name from the network can select one and never form one.
func (p *plugins) installed() (map[string]string, error) {
	dir := p.folder()
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the plugin folder: %w; correct --plugin-dir or %s", err, pluginDirVariable)
	}
	suffixes := []string{".py", "", ".hcl"} // the last wins
	if runtime.GOOS == "windows" {
		suffixes = []string{".py", "", ".exe", ".hcl"}
	}
	found := map[string]string{}
	for _, suffix := range suffixes {
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), suffix); ok && pluginNamePattern.MatchString(name) {
				found[name] = filepath.Join(dir, entry.Name())
			}
		}
	}
	return found, nil
}

// find returns the program for a name: that of --plugin, or of a plugin block, or else the one in the
// folder if it is to be searched. It returns nil if there is none.
func (p *plugins) find(name string, blocks []dsl.Plugin, searchFolder bool) (*host.Program, error) {
	if path, ok := p.named[name]; ok {
		return programAt(name, path)
	}
	if i := slices.IndexFunc(blocks, func(b dsl.Plugin) bool { return b.Name == name }); i >= 0 {
		return programOf(blocks[i]), nil
	}
	if !searchFolder {
		return nil, nil
	}
	installed, err := p.installed()
	if path, ok := installed[name]; ok {
		return programAt(name, path)
	}
	return nil, err
}

func programOf(b dsl.Plugin) *host.Program {
	return &host.Program{Path: b.Path, Interpreter: b.Interpreter, Files: b.Files}
}

// programAt reads a path that is a program, a file with its plugin block, or a folder that has such a file.
func programAt(name, path string) (*host.Program, error) {
	if isFolder(path) {
		if _, err := os.Stat(filepath.Join(path, pluginFile)); err == nil {
			path = filepath.Join(path, pluginFile)
		}
	}
	if filepath.Ext(path) != ".hcl" {
		return &host.Program{Path: path}, nil
	}
	source := dsl.Read(path, nil)
	if diags := source.Diagnostics(); diags.HasErrors() {
		return nil, diags
	}
	blocks := source.Plugins()
	for _, b := range blocks {
		if b.Name == name || len(blocks) == 1 {
			return programOf(b), nil
		}
	}
	return nil, fmt.Errorf(`%s does not say which program to run; give it one block such as: plugin "%s" { path = "./program" }`, path, cmp.Or(name, "name"))
}

// searched says where a plugin was looked for, beside the recipe.
func (p *plugins) searched() string {
	if p.folder() == "" {
		return "no --plugin names it, and there is no plugin folder (--plugin-dir)"
	}
	return fmt.Sprintf("no --plugin names it, and it is not in the plugin folder %s (--plugin-dir)", p.folder())
}

// provideListed starts the plugins of --plugin, and the one in the folder that a name such as mine/terrace asks about.
func (p *plugins) provideListed(ctx context.Context, asked string) error {
	asked, _, _ = strings.Cut(asked, "/")
	for _, name := range append(slices.Sorted(maps.Keys(p.named)), asked) {
		program, err := p.find(name, nil, name != "" && !p.has(name))
		if program != nil {
			err = p.use(ctx, name, program)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// equip gives a client the outside plugins that the server's plan needs, as far as the user has them.
func (j *joiner) equip(ctx context.Context, plan *stagegraph.Plan) (engine.Options, error) {
	missing, err := j.provide(ctx, plan)
	if err != nil {
		return engine.Options{}, err
	}
	if log := j.logger(); len(missing) > 0 {
		log.Warn().Msgf("there is no plugin %q: %s", missing[0], j.searched())
	}
	return j.options()
}
