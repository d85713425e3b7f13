// Package sdk tests the code for other languages in the folders below, against the Go packages and
// the real command. The compilers' warnings are errors, and are the lint of that code.
package sdk

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var update = flag.Bool("update", false, "rewrite vectors.txt")

// programs is the folder for what the tests compile.
var programs string

func TestMain(m *testing.M) {
	programs = must(os.MkdirTemp("", "pcgd-sdk"))
	defer func() { _ = os.RemoveAll(programs) }()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// lacks skips a test that needs what this machine does not have, unless everything must run.
func lacks(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("PCGD_TEST_ALL") != "" {
		t.Fatalf("PCGD_TEST_ALL is set, but there is no %s", what)
	}
	t.Skipf("needs %s", what)
}

func need(t *testing.T, names ...string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix compiler")
	}
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			lacks(t, name)
		}
	}
}

// try runs a program, and returns what it printed. An error includes its standard error.
func try(t *testing.T, input string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil {
		err = errors.Join(err, errors.New(complaints.String()))
	}
	return strings.TrimSpace(string(out)), err
}

func run(t *testing.T, input string, args ...string) string {
	t.Helper()
	out, err := try(t, input, args...)
	if err != nil {
		t.Fatalf("%s: %v", args[0], err)
	}
	return out
}

// noteSources lists the repository's folders, since go test's cache cannot see what a compiler reads.
var noteSources = sync.OnceValue(func() error {
	return filepath.WalkDir("..", func(_ string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && d.Name() == ".git" {
			return filepath.SkipDir
		}
		return err
	})
})

// compile makes a program once, by a command in which OUT stands for its path.
func compile(t *testing.T, name, command string) string {
	t.Helper()
	if err := noteSources(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(programs, name)
	if _, err := os.Stat(path); err != nil {
		args := strings.Fields(command)
		for i := range args {
			args[i] = strings.Replace(args[i], "OUT", path, 1)
		}
		run(t, "", args...)
	}
	return path
}

const (
	warnings   = " -Wall -Wextra -pedantic -Wconversion -Wshadow -Werror "
	sanitizers = " -fsanitize=address,undefined -fno-sanitize-recover=all "
)

// compileC skips the test if the compiler cannot make and run even an empty program with those flags.
func compileC(t *testing.T, name, compiler, source string) string {
	t.Helper()
	args, empty := strings.Fields(compiler), filepath.Join(t.TempDir(), "empty")
	need(t, args[0])
	_, err := try(t, "#include <stdio.h>\nint main(void) { return 0; }", append(args, "-o", empty, "-")...)
	if err == nil {
		_, err = try(t, "", empty)
	}
	if err != nil {
		lacks(t, "working "+compiler)
	}
	return compile(t, name, compiler+warnings+"-o OUT "+source)
}
