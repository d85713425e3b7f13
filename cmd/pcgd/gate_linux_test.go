package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestCtrlCStopsTheGateAndItsBuilds(t *testing.T) {
	dir, err := os.MkdirTemp("/tmp", "int") //nolint:usetesting // short enough to hold sockets
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	cmd := exec.CommandContext(t.Context(), binary, "gate", example("alpine"))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+dir)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a build has plugins", func() bool {
		found, _ := filepath.Glob(filepath.Join(dir, "pcgd-run-*/plugin-dir*"))
		return len(found) > 0
	})
	builds := childrenOf(cmd.Process.Pid)
	_ = cmd.Process.Signal(os.Interrupt)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailed || len(builds) == 0 || alive(builds[0]) {
		t.Errorf("it ended with %v; its builds were %q", cmd.ProcessState, builds)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
