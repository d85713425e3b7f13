package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func childrenOf(pid int) (children []string) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		data, _ := os.ReadFile(list)
		children = append(children, strings.Fields(string(data))...)
	}
	return children
}

func alive(pid string) bool {
	status, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !bytes.Contains(status, []byte(") Z "))
}

// filesUnder leaves out finished cache entries, which are meant to stay.
func filesUnder(dir string) (found []string) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, _ error) error {
		if rel, _ := filepath.Rel(dir, path); rel != "." && e.Name() != "stages" && len(e.Name()) != 64 {
			found = append(found, rel)
		}
		return nil
	})
	return found
}

// The benchmark measures how soon it stops.
func TestCtrlCLeavesNoProcessOrFile(t *testing.T) {
	hills, _ := filepath.Abs("../../examples/hills.hcl")
	for _, c := range []struct{ moment, flag, await string }{
		{"as plugins start", "--no-cache", "pcgd-run-*/plugin-dir*"},
		{"while caching", "--in-process=false", "stages/.pcgd-tmp-*"},
		{"in process", "--in-process", "stages/.pcgd-tmp-*"},
		{"while saving", "--no-cache", "new/w/.pcgd-tmp-*"},
	} {
		t.Run(c.moment, func(t *testing.T) {
			dir, err := os.MkdirTemp("/tmp", "int") //nolint:usetesting // short enough to hold sockets
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = os.RemoveAll(dir) }()
			var stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), binary, "build", hills, "-o", "new/w", "--var", "side=5000", "--workers", "1", "--cache-dir", dir, c.flag)
			cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "TMPDIR="+dir), &stderr
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			eventually(t, c.await+" appears", func() bool {
				found, _ := filepath.Glob(filepath.Join(dir, c.await))
				return len(found) > 0
			})
			plugins := childrenOf(cmd.Process.Pid)
			_ = cmd.Process.Signal(syscall.SIGINT)
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailed || stderr.String() != "pcgd: interrupted\n" {
				t.Errorf("it ended with %v and said %q", cmd.ProcessState, &stderr)
			}
			for _, pid := range plugins {
				if alive(pid) {
					t.Errorf("plugin process %s is still there", pid)
				}
			}
			if left := filesUnder(dir); len(left) > 0 {
				t.Errorf("it left %q", left)
			}
		})
	}
}

func TestBuiltInStagesRunInOneOtherProcess(t *testing.T) {
	hills, _ := filepath.Abs("../../examples/hills.hcl")
	cmd := exec.CommandContext(t.Context(), binary, "build", hills, "-o", t.TempDir(), "--no-cache", "--workers", "1")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var seen []string
	eventually(t, "the plugins' process has come and gone", func() bool {
		for _, pid := range childrenOf(cmd.Process.Pid) {
			if line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); bytes.Contains(line, []byte(servePluginArg)) && !slices.Contains(seen, pid) {
				seen = append(seen, pid)
			}
		}
		return len(seen) > 0 && !slices.ContainsFunc(seen, alive)
	})
	if err := cmd.Wait(); err != nil || len(seen) != 1 {
		t.Errorf("it ended with %v, having run the processes %q", err, seen)
	}
}

func TestABuildNamesTheStageWhoseProcessWasKilled(t *testing.T) {
	hills, _ := filepath.Abs("../../examples/hills.hcl")
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, "build", hills, "-o", t.TempDir(), "--no-cache", "--workers", "1")
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a stage has its buffers", func() bool {
		for _, pid := range childrenOf(cmd.Process.Pid) {
			line, _ := os.ReadFile("/proc/" + pid + "/cmdline")
			if maps, _ := os.ReadFile("/proc/" + pid + "/maps"); bytes.Contains(line, []byte(servePluginArg)) && bytes.Contains(maps, []byte(" rw-s ")) {
				id, _ := strconv.Atoi(pid)
				return syscall.Kill(id, syscall.SIGKILL) == nil
			}
		}
		return false
	})
	want := regexp.MustCompile(`stage "\w+" .*\(\w+/\w+@1\) failed: plugin "built-in" crashed \(signal: killed\)`)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailed || !want.Match(stderr.Bytes()) {
		t.Errorf("it ended with %v and said %q", cmd.ProcessState, &stderr)
	}
}

func TestABuildUnderNohupSurvivesAHangUp(t *testing.T) {
	hills, _ := filepath.Abs("../../examples/hills.hcl")
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program(t, "nohup"), binary, "build", hills, "-o", t.TempDir(), "--no-cache", "--workers", "1")
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a plugin runs", func() bool { return len(childrenOf(cmd.Process.Pid)) > 0 })
	_ = cmd.Process.Signal(syscall.SIGHUP)
	if err := cmd.Wait(); err != nil {
		t.Errorf("it ended with %v and said %q", err, &stderr)
	}
}
