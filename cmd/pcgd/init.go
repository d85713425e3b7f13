package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/examples"
	"github.com/pcgd/pcgd/internal/files"
)

const defaultExample = "hills"

func initCommand(c *console) *cobra.Command {
	var example choice
	long := "Write a recipe to start from. NAME is its file or folder; if it is an example's name, that example is written. " +
		"The files that it includes are written beside it. An existing file is never replaced.\n\nExamples:"
	names, _ := fs.Glob(examples.Files, "*.hcl") // embedded, so it cannot fail
	for _, name := range slices.DeleteFunc(names, isLock) {
		source, _ := examples.Files.ReadFile(name)
		about, _, _ := strings.Cut(string(source), "\n")
		example.choices = append(example.choices, strings.TrimSuffix(name, ".hcl"))
		long += fmt.Sprintf("\n  %-10s%s", example.choices[len(example.choices)-1], strings.TrimPrefix(about, "# "))
	}
	cmd := &cobra.Command{Use: "init [NAME]", Short: "Write a recipe to start from", Long: long, Args: cobra.MaximumNArgs(1)}
	cmd.Flags().Var(&example, "example", "the example to write (default "+defaultExample+")")
	from := survey{format: choice{choices: []string{"hgt", "asc", "png", "r16", "r32", "geotiff", "exr", "npy", "terrain_rgb", "terrarium"}}}
	cmd.Flags().StringVar(&from.path, "from", "", "write a recipe for this elevation `FILE`, in place of an example")
	cmd.Flags().IntSliceVar(&from.crop, "crop", nil, "with --from, the part to keep, as `COLUMN,ROW,COLUMNS,ROWS` of its samples")
	cmd.Flags().IntSliceVar(&from.size, "size", nil, "with --from, the `COLUMNS,ROWS` of a file with no header")
	cmd.Flags().StringVar(&from.spacing, "spacing", "", "with --from, the `METRES` between the world's samples")
	cmd.Flags().Var(&from.format, "format", "with --from, the file's format, where its content and name do not tell")
	cmd.Flags().StringVar(&from.channel, "channel", "", "with --from, the `NAME` of the channel or band that holds the heights")
	cmd.Flags().StringVar(&from.noData, "nodata", "", "with --from, the `VALUE` that marks a void")
	cmd.Args = cobra.MatchAll(cmd.Args, func(*cobra.Command, []string) error {
		switch {
		case from.path == "" && slices.ContainsFunc([]string{"from", "crop", "size", "spacing", "format", "channel", "nodata"}, cmd.Flags().Changed):
			return errors.New("name the elevation file, as in --from N44W072.hgt")
		case from.path != "" && example.value != "":
			return errors.New("give --from or --example, not both")
		case from.crop != nil && len(from.crop) != 4 || from.size != nil && len(from.size) != 2:
			return errors.New("--crop takes column,row,columns,rows, and --size takes columns,rows")
		}
		return nil
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := cmp.Or(strings.Join(args, ""), ".")
		if name := strings.TrimSuffix(filepath.Base(path), ".hcl"); slices.Contains(example.choices, name) {
			example.value = cmp.Or(example.value, name)
		}
		file := cmp.Or(example.value, defaultExample) + ".hcl"
		if from.path != "" {
			file = from.stem() + ".hcl"
		}
		if isFolder(path) || os.IsPathSeparator(path[len(path)-1]) {
			path = filepath.Join(path, file)
		} else if filepath.Ext(path) == "" {
			path += ".hcl"
		}
		var included []includedFile
		var err error
		if from.path == "" {
			included, err = writeExample(examples.Files, file, path)
		} else {
			included, err = writeSurvey(cmd.Context(), from, path)
		}
		if err != nil {
			return err
		}
		c.result(map[string]any{"recipe": path, "included": included}, func(w io.Writer) {
			for _, f := range included {
				if from.path == "" {
					fmt.Fprintf(w, includeMessages[f.State], f.Path)
				} else if f.State == "written" {
					fmt.Fprintf(w, "Wrote %s, for the recipe to include if it needs a layout.\n", f.Path)
				}
			}
			fmt.Fprintf(w, "Wrote %s. Next: pcgd build %[1]s\n", path)
		})
		return nil
	}
	return cmd
}

// includedFile is what became of a file that an example includes.
type includedFile struct {
	Path  string `json:"path"`
	State string `json:"state"`
}

var includeMessages = map[string]string{
	"written":   "Wrote %s, which the recipe includes.\n",
	"identical": "The recipe includes %s, which is there already.\n",
	"different": "The recipe includes %s, which is there already and differs from the example's. It is left alone.\n",
}

// includeLine suffices for the examples, which are in the standard layout.
var includeLine = regexp.MustCompile(`(?m)^include "([^"]+)"`)

// includesOf lists the files that an example includes, directly or not.
func includesOf(from fs.FS, example string) []string {
	names := []string{example}
	for i := 0; i < len(names); i++ {
		source, _ := fs.ReadFile(from, names[i])
		for _, match := range includeLine.FindAllSubmatch(source, -1) {
			name := filepath.ToSlash(filepath.Join(filepath.Dir(names[i]), string(match[1])))
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names[1:]
}

// writeExample writes an example to path, and what it includes beside it. If it fails, it removes what it made.
func writeExample(from fs.FS, example, path string) (_ []includedFile, err error) {
	var made files.Made
	defer made.RemoveIf(&err)
	source, _ := fs.ReadFile(from, example)
	return writeRecipe(&made, path, source, from, includesOf(from, example))
}

// writeSurvey writes a recipe for an elevation file, and beside it the layout that it may come to include.
func writeSurvey(ctx context.Context, from survey, path string) (_ []includedFile, err error) {
	var made files.Made
	defer made.RemoveIf(&err)
	if err := made.Dir(filepath.Dir(path)); err != nil { // so that links on the way to it can be followed
		return nil, err
	}
	source, err := from.recipe(ctx, path)
	if err != nil {
		return nil, err
	}
	return writeRecipe(&made, path, source, examples.Files, []string{"shared/layout.hcl"})
}

func writeRecipe(made *files.Made, path string, source []byte, from fs.FS, includes []string) ([]includedFile, error) {
	if err := made.File(path, source); errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists already, and is left alone; give another name, as in: pcgd init NAME", path)
	} else if err != nil {
		return nil, err
	}
	included := []includedFile{}
	for _, name := range includes {
		to := filepath.Join(filepath.Dir(path), filepath.FromSlash(name))
		state, err := writeIncluded(made, from, name, to)
		if err != nil {
			return nil, fmt.Errorf("the recipe must include %s: %w; move what is in the way, or choose another folder", to, err)
		}
		included = append(included, includedFile{to, state})
	}
	return included, nil
}

func writeIncluded(made *files.Made, from fs.FS, name, to string) (state string, err error) {
	source, err := fs.ReadFile(from, name)
	if err == nil {
		err = made.File(to, source)
	}
	if !errors.Is(err, fs.ErrExist) {
		return "written", err
	}
	found, err := files.Read(to, dsl.MaxFileBytes)
	if !bytes.Equal(found, source) {
		return "different", err
	}
	return "identical", err
}
