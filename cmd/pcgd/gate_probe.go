package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stagegraph"
)

// The values of --probe.
const (
	probeRecord = "record"
	probeSpend  = "spend"
)

// probeGrace is how long an interrupted probe has to clean up.
const probeGrace = 3 * time.Second

// sameGate returns the command that gates this recipe with the same variables and plugins.
func (g *gater) sameGate(path string, workers int) []string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	args := []string{os.Args[0], "gate", path}
	add := func(set bool, words ...string) {
		if set {
			args = append(args, words...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.vars)) {
		add(true, "--var", name+"="+g.vars[name])
	}
	for _, plugin := range g.outside {
		add(true, "--plugin", plugin)
	}
	add(g.dir != "", "--plugin-dir", g.dir)
	add(g.timeout != host.DefaultTimeout, "--plugin-timeout", g.timeout.String())
	add(g.preview != 1, "--preview", strconv.Itoa(g.preview))
	add(workers != defaultWorkers(), "--workers", strconv.Itoa(workers))
	add(g.inProcess, "--in-process")
	add(g.maxMemory != 0, "--max-memory", strconv.FormatInt(int64(g.maxMemory), 10))
	return args
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./:+-][A-Za-z0-9_./:+=-]*$`)

// shellLine quotes words for a POSIX shell, or on Windows for PowerShell.
func shellLine(words []string) string {
	quote, line := `'\''`, ""
	if runtime.GOOS == "windows" {
		quote, line = "''", "& "
	}
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", quote) + "'"
		}
		line += word + " "
	}
	return strings.TrimSuffix(line, " ")
}

// runProbe builds in a new process, since vector code and threads are chosen as a program starts.
// That covers the core as well as the plugins, which inherit its environment.
func (g *gater) runProbe(ctx context.Context, path string, s gate.Setting) (trace gate.Trace, err error) {
	self, err := os.Executable()
	if err != nil {
		return trace, err
	}
	kind, env := probeSpend, os.Environ()
	if !s.Spend {
		vector := "on"
		if s.Scalar {
			vector = "off"
		}
		kind, env = probeRecord, append(env, simd.Variable+"="+vector, "GOMAXPROCS="+strconv.Itoa(s.Workers))
	}
	cmd := exec.CommandContext(ctx, self, append(g.sameGate(path, s.Workers)[1:],
		"--probe", kind, "--json", "--seed", strconv.FormatUint(s.Seed, 10), "--workers", strconv.Itoa(s.Workers))...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr, cmd.WaitDelay = env, &stderr, probeGrace
	cmd.Cancel = func() error {
		if cmd.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			return cmd.Process.Kill()
		}
		return nil
	}
	out, err := cmd.Output()
	if err != nil {
		return trace, fmt.Errorf("a build in a process of its own ended with %w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return trace, json.Unmarshal(out, &trace)
}

func (g *gater) answerProbe(ctx context.Context, recipe *stagegraph.Recipe) error {
	options, err := g.options()
	if err != nil {
		return err
	}
	build := gate.Record
	if g.probe == probeSpend {
		build = gate.Spend
	}
	trace, err := build(ctx, recipe, options)
	if err != nil {
		return err
	}
	return json.NewEncoder(g.stdout).Encode(trace)
}
