package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/examples"
)

const defaultExample = "hills"

func initCommand(c *console) *cobra.Command {
	var example choice
	long := "Write a recipe to start from. NAME is its file or folder; if it is an example's name, that example is written. " +
		"An existing file is never replaced.\n\nExamples:"
	entries, _ := examples.Files.ReadDir(".") // embedded, so it cannot fail
	for _, e := range entries {
		source, _ := examples.Files.ReadFile(e.Name())
		about, _, _ := strings.Cut(string(source), "\n")
		example.choices = append(example.choices, strings.TrimSuffix(e.Name(), ".hcl"))
		long += fmt.Sprintf("\n  %-10s%s", example.choices[len(example.choices)-1], strings.TrimPrefix(about, "# "))
	}
	cmd := &cobra.Command{Use: "init [NAME]", Short: "Write a recipe to start from", Long: long, Args: cobra.MaximumNArgs(1)}
	cmd.Flags().Var(&example, "example", "the example to write (default "+defaultExample+")")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := cmp.Or(strings.Join(args, ""), ".")
		if name := strings.TrimSuffix(filepath.Base(path), ".hcl"); slices.Contains(example.choices, name) {
			example.value = cmp.Or(example.value, name)
		}
		file := cmp.Or(example.value, defaultExample) + ".hcl"
		if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
			path = filepath.Join(path, file)
		} else if filepath.Ext(path) == "" {
			path += ".hcl"
		}
		source, _ := examples.Files.ReadFile(file)
		if err := writeNew(path, source); err != nil {
			return err
		}
		c.result(map[string]string{"recipe": path}, func(w io.Writer) { fmt.Fprintf(w, "Wrote %s. Next: pcgd build %[1]s\n", path) })
		return nil
	}
	return cmd
}

func writeNew(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left alone; give another name, as in: pcgd init NAME", path)
	} else if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
