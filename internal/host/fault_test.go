//go:build unix

package host

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

type runFault struct {
	mode, name, says string
	files            bool
}

var runFaults = []runFault{
	{mode: "sdk", name: "exit", says: "crashed (exit status 3)"},
	{mode: "sdk", name: "sigkill", says: "crashed (signal: killed)"},
	{mode: "sdk", name: "goroutine panic", says: "panic: out of cheese"},
	{mode: "sdk", name: "panic", says: "says: panic: out of cheese"},
	{mode: "sdk", name: "error", says: "says: no \uFFFD way"},
	{mode: "sdk", name: "write input", says: "wrote to an input"},
	{mode: "sdk", name: "write input", says: "wrote to an input", files: true},
	{mode: "sdk", name: "replace", says: `replaced output "height"`},
	{mode: "raw", name: "no raster", says: `wrong shape: output "height" is missing`},
	{mode: "raw", name: "no records", says: `wrong shape: output "marks" is missing`},
	{mode: "raw", name: "grid", says: "is a height field of 69 × 50"},
	{mode: "raw", name: "kind", says: "is a count field"},
	{mode: "raw", name: "values", says: "2147483647, at column 3 of row 0"},
	{mode: "raw", name: "bad records", says: `invalid output "marks"`},
	{mode: "raw", name: "other records", says: `holds "other@1" records`},
	{mode: "raw", name: "write input", says: "wrote to its input"},
	{mode: "raw", name: "no outcome", says: "without an outcome"},
	{mode: "raw", name: "truncate output", says: "changed the size", files: true},
	{mode: "raw", name: "truncate input", says: "changed the size", files: true},
	{mode: "raw", name: "truncate and exit", says: "crashed", files: true},
}

func forEachRunFault(t *testing.T, test func(*testing.T, *rig, runFault)) {
	t.Parallel()
	for _, f := range runFaults {
		t.Run(f.mode+" "+f.name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, f.mode, Options{FileBuffers: f.files})
			r.start()
			test(t, r, f)
		})
	}
}

func TestFaultInRun(t *testing.T) {
	forEachRunFault(t, func(t *testing.T, r *rig, f runFault) {
		r.setFault(f.name)
		r.blamed(r.runSmall(t.Context()), f.says, r.Path, lastWords)
		r.works()
	})
}

func TestFaultAtStart(t *testing.T) {
	t.Parallel()
	for _, f := range []runFault{
		{name: "start: exit", says: "ended before its handshake (exit status 3)"},
		{name: "start: sigkill", says: "ended before its handshake (signal: killed)"},
		{name: "start: goroutine panic", says: "panic: out of cheese"},
		{name: "start: rubbish", says: `printed "Welcome!" where its handshake belongs`},
		{name: "start: rubbish without an end", says: "must print nothing to standard output"},
		{name: "start: endless line", says: "must print nothing to standard output"},
		{name: "start: version", says: "speaks protocol 1|2, and this pcgd speaks 1|1"},
		{name: "start: netrpc", says: "unsupported plugin protocol"},
		{name: "start: certificate", says: "PLUGIN_CLIENT_CERT"},
		{name: "describe: exit", says: "crashed (exit status 3)"},
		{name: "schema", says: `invalid schema: stage type raise@1: output "height" has no valid kind`},
	} {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, "raw", Options{})
			r.setFault(f.name)
			_, err := r.Describe(t.Context())
			r.blamed(err, f.says, lastWords)
			r.works()
		})
	}
}

func TestInvalidSchemaInSDK(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("schema")
	_, err := r.Describe(t.Context())
	r.blamed(err, "did not describe its stages: stage type raise@1 is listed twice")
	r.works()
}

func TestNotAPlugin(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	good := r.Plugin
	for _, c := range []struct {
		content string
		mode    os.FileMode
		says    string
	}{
		{"#!/bin/sh\n", 0o600, "permission denied"},
		{"just text", 0o700, "could not be started"},
		{"#!/bin/sh\n", 0o700, "is it a pcgd plugin?"},
		{"#!/bin/sh\necho usage: tool FILE\n", 0o700, `printed "usage: tool FILE"`},
	} {
		r.useProgram(c.content, c.mode)
		r.blamed(r.runSmall(t.Context()), c.says)
	}
	for _, path := range []string{r.dir, filepath.Join(r.dir, "missing")} {
		_, err := r.host.Add(Command{Name: "wild", Path: path})
		r.blamed(err, path, "give the path of its program")
	}
	r.Plugin = good
	r.works()
}

func TestNeverStarts(t *testing.T) {
	t.Parallel()
	for fault, says := range map[string]string{
		"start: hang": "did not start within 2s", "start: deaf": "did not start within 2s", "describe: hang": "within 2s",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, "raw", Options{Timeout: 2 * time.Second})
			r.setFault(fault)
			_, err := r.Describe(t.Context())
			r.blamed(err, says, lastWords)
			r.host.Stop()
			r.host.Timeout = DefaultTimeout
			r.works()
		})
	}
}

// go-plugin leaks its connection to a process that ends at this point, which TestMain would notice.
func TestCloseWhileConnecting(t *testing.T) {
	t.Parallel()
	r := newRig(t, "raw", Options{})
	r.setFault("start: deaf")
	r.Prepare()
	eventually(t, "it listens", func() bool { return len(pids(r.dir, "listening")) > 0 })
	r.host.Stop()
	r.setFault("")
	for delay := range 10 {
		r.Prepare()
		time.Sleep(time.Duration(delay) * time.Millisecond)
		r.host.Stop()
	}
	r.works()
}

func TestCrashBetweenRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("talk")
	check(t, r.runSmall(t.Context()))
	check(t, syscall.Kill(r.pid(), syscall.SIGKILL))
	r.blamed(r.runSmall(t.Context()), "crashed (signal: killed)", lastWords)
	r.works()
}

func freeze(t *testing.T, pid int) {
	check(t, syscall.Kill(pid, syscall.SIGSTOP))
	var state syscall.WaitStatus
	eventually(t, "it stops", func() bool {
		got, _ := syscall.Wait4(pid, &state, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return got == pid
	})
}

func TestFrozen(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("talk")
	check(t, r.runSmall(t.Context()))
	freeze(t, r.pid())
	r.host.Timeout = time.Second
	r.blamed(r.runSmall(t.Context()), "is frozen", lastWords)
	r.host.Timeout = DefaultTimeout
	r.works()
}

func TestCloseOnFrozen(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.works()
	freeze(t, r.pid())
}

func TestHung(t *testing.T) {
	t.Parallel()
	for mode, fault := range map[string]string{"sdk": "hang", "raw": "same progress"} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, mode, Options{})
			r.start()
			r.setFault(fault)
			r.host.Timeout = 1500 * time.Millisecond
			r.blamed(r.runSmall(t.Context()), "hung", "--plugin-timeout", lastWords)
			r.host.Timeout = DefaultTimeout
			r.works()
		})
	}
}

func TestSlowIsNotHung(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.start()
	r.setFault("slow")
	r.host.Timeout = 2 * time.Second
	check(t, r.runSmall(t.Context()))
}

// cancelRun cancels a run once the plugin is in it.
func (r *rig) cancelRun(fault string) {
	r.setFault(fault)
	ctx, cancel := context.WithCancel(r.t.Context())
	defer cancel()
	ended := make(chan error, 1)
	go func() { ended <- r.runSmall(ctx) }()
	eventually(r.t, "the stage runs", func() bool { return len(pids(r.dir, "running")) > 0 })
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		r.t.Fatalf("a cancelled run returned %v", err)
	}
}

func TestIgnoredCancelKills(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"sdk", "raw"} {
		r := newRig(t, mode, Options{})
		r.cancelRun("hang")
		if err := syscall.Kill(r.pid(), 0); !errors.Is(err, syscall.ESRCH) {
			t.Fatalf("Run returned while the plugin could still write: %v", err)
		}
		r.works()
	}
}

func TestHeededCancelKeepsTheProcess(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.host.grace = patience
	r.cancelRun("wait")
	// Some of these cancellations overtake their runs.
	for delay := range 100 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(delay)*5*time.Microsecond)
		if err := r.runSmall(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		cancel()
	}
	r.works()
	r.pid()
}

func TestBystanderIsToldWhoseFaultItWas(t *testing.T) {
	t.Parallel()
	r := newRig(t, "raw", Options{})
	r.setFault("hang")
	bystander, ended := r.request(9, 9), make(chan error, 1)
	bystander.ID = 77
	go func() { _, err := r.run(t.Context(), bystander); ended <- err }()
	eventually(t, "the stage runs", func() bool { return len(pids(r.dir, "running")) > 0 })
	r.setFault("kind")
	r.blamed(r.runSmall(t.Context()), ") returned the wrong shape")
	r.blamed(<-ended, "a fault in the stage with id 2: it returned the wrong shape")
	r.works()
}

func TestLaterOutputIsLogged(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("chatter")
	check(t, r.runSmall(t.Context()))
	r.host.Stop()
	for _, message := range []string{"to standard output", `{\"@message\":1}`, " [2Jno end"} {
		if want := `{"level":"info","plugin":"wild","message":"` + message + `"}`; !strings.Contains(r.log.String(), want) {
			t.Errorf("the log lacks %s:\n%s", want, r.log.String())
		}
	}
}

func TestFloodIsBounded(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("flood")
	err := r.runSmall(t.Context())
	r.blamed(err, "crashed", "the end of the flood")
	if lines := strings.Count(err.Error(), "\n"); lines != tailLines+1 || len(err.Error()) > tailLines*maxLineBytes {
		t.Errorf("the error has %d lines and %d bytes", lines, len(err.Error()))
	}
	if log := r.log.String(); strings.Count(log, "\n") != maxLoggedLines+1 || !strings.Contains(log, "the rest are not logged") {
		t.Errorf("the log has %d lines", strings.Count(log, "\n"))
	}
	r.works()
}

func TestPluginRunByHandSaysHowToUseIt(t *testing.T) {
	t.Parallel()
	said, err := exec.CommandContext(t.Context(), must(os.Executable()), "as", "sdk", t.TempDir()).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "--plugin NAME=") {
		t.Errorf("it said %q, and ended with %v", said, err)
	}
}
