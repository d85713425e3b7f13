package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pcgd/pcgd/digest"
)

var update = flag.Bool("update", false, "rewrite transcripts, pinned digests and generated docs")

// binary is the real program, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "pcgd-test-")
	if err != nil {
		panic(err)
	}
	if binary = filepath.Join(dir, "pcgd"); runtime.GOOS == "windows" {
		binary += ".exe"
	}
	status := 1
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		fmt.Printf("%v\n%s", err, out)
	} else {
		_ = os.Setenv(cacheVariable, filepath.Join(dir, "cache"))
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv(cacheVariable, filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// pcgd runs the program. After "!" it must exit with 1.
			"pcgd": func(ts *testscript.TestScript, fails bool, args []string) {
				expectStatus(ts, map[bool]int{false: 0, true: exitFailed}[fails], args)
			},
			"misuse": func(ts *testscript.TestScript, _ bool, args []string) { expectStatus(ts, exitUsage, args) },
			// spoil flips a bit in the first file of pages of a world.
			"spoil": func(ts *testscript.TestScript, _ bool, args []string) {
				packs, _ := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "pages-*.bin"))
				data := []byte(ts.ReadFile(packs[0]))
				data[20] ^= 1
				ts.Check(os.WriteFile(packs[0], data, 0o666))
			},
		},
	})
}

func expectStatus(ts *testscript.TestScript, want int, args []string) {
	got := 0
	if err := ts.Exec(binary, args...); err != nil {
		_, _ = fmt.Sscanf(err.Error(), "exit status %d", &got)
		if got == 0 {
			ts.Fatalf("%v", err)
		}
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

// lacks skips a test that needs what this machine does not have, unless everything must run.
func lacks(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("PCGD_TEST_ALL") != "" {
		t.Fatalf("PCGD_TEST_ALL is set, but there is no %s", what)
	}
	t.Skipf("needs %s", what)
}

func sharedFile(t *testing.T, name string) string {
	t.Helper()
	path, _ := filepath.Abs(filepath.Join("../../../shared", name))
	if _, err := os.Stat(path); err != nil {
		lacks(t, "../shared/"+name)
	}
	return path
}

// output runs a command in dir with more environment, and returns its standard output.
func output(t *testing.T, dir string, env []string, command ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", command, err, out, &stderr)
	}
	return out
}

type buildResult struct {
	Grid struct {
		Samples [2]int `json:"samples"`
		ZMin    int32  `json:"z_min_mm"`
		ZMax    int32  `json:"z_max_mm"`
	}
	Digests  digest.Set
	Stages   []stageTime
	SIMD     string
	Warnings []string
}

func build(t *testing.T, dir string, env []string, command ...string) (result buildResult) {
	t.Helper()
	if err := json.Unmarshal(output(t, dir, env, append(command, "--json")...), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// pinned returns a committed file, after replacing it with got under -update.
func pinned(t *testing.T, path string, got []byte) string {
	t.Helper()
	if *update {
		writeFile(t, path, got)
	}
	return string(readFile(t, path))
}
