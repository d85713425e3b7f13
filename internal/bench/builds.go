package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/pcgd/pcgd/internal/sysmem"
)

// These run the real program on all processors, from its start to its exit.

const (
	hills  = "examples/hills.hcl"
	alpine = "examples/alpine.hcl"
)

// pairs is enough for a median to hold still when one build in three is slowed by a third.
const pairs = 15

func (b *bench) command(recipe string, flags ...string) *exec.Cmd {
	cmd := exec.Command(b.binary, append([]string{"build", recipe, "-o", filepath.Join(b.dir, "world"), "--cache-dir", filepath.Join(b.dir, "cache")}, flags...)...)
	cmd.Stderr = os.Stderr
	return cmd
}

func (b *bench) build(recipe string, flags ...string) float64 {
	return seconds(func() { check(b.command(recipe, flags...).Run()) })
}

// emptyCache also removes the last world, whose pages a build with the cache would keep.
func (b *bench) emptyCache() {
	check(os.RemoveAll(filepath.Join(b.dir, "cache")))
	check(os.RemoveAll(filepath.Join(b.dir, "world")))
}

// paired returns the medians of two measurements and of their ratio. They take turns to go
// first, so that the machine's drift falls on both.
func paired(n int, first, second func(i int) float64) (a, b, ratio float64) {
	var as, bs, ratios []float64
	for i := range n {
		if i%2 == 0 {
			a, b = first(i), second(i)
		} else {
			b, a = second(i), first(i)
		}
		as, bs, ratios = append(as, a), append(bs, b), append(ratios, a/b)
	}
	return median(as), median(bs), median(ratios)
}

func (b *bench) against(a, other float64) string {
	return fmt.Sprintf(" (%s against %s)", b.inY(a), b.inY(other))
}

func (b *bench) alpine() {
	var times []float64
	var memory float64
	for seed := range 5 {
		flags := []string{"--no-cache", "--seed", strconv.Itoa(seed + 1)}
		times, memory = append(times, b.build(alpine, flags...)), max(memory, peakMemory(b.command(alpine, flags...)))
	}
	b.measureY()
	b.timeRow("`alpine`, the median of seeds 1 to 5", median(times), 2, "")
	row("`alpine`, peak memory over all processes", "%.0f MiB", memory, 1024, "", "")
}

func (b *bench) plugins() {
	for _, c := range []struct {
		recipe string
		pairs  int
	}{{alpine, pairs}, {hills, 21}} {
		out, in, ratio := paired(c.pairs,
			func(int) float64 { return b.build(c.recipe, "--no-cache") },
			func(int) float64 { return b.build(c.recipe, "--no-cache", "--in-process") })
		name := strings.TrimSuffix(filepath.Base(c.recipe), ".hcl")
		row("`"+name+"` through plugins, against `--in-process`", "%.3f ×", ratio, 1.1, b.against(out, in), "")
	}
}

// cache changes alpine's last natural stage by giving it another id, which is a change of meaning whatever its type.
func (b *bench) cache() {
	cold := func(int) float64 { return b.build(alpine, "--no-cache") }
	first, without, ratio := paired(pairs, func(int) float64 { b.emptyCache(); return b.build(alpine) }, cold)
	row("`alpine`, first build with the cache, against none", "%.3f ×", ratio, 1.15, b.against(first, without), "")

	check(os.CopyFS(filepath.Join(b.dir, "examples"), os.DirFS("examples"))) // for what it includes
	source, changed := string(must(os.ReadFile(alpine))), filepath.Join(b.dir, "examples", "changed.hcl")
	last := strings.Index(source, "\nstage \"moisture\"")
	id := regexp.MustCompile(`id += `).FindStringIndex(source[last:])[1] + last
	warm, without, ratio := paired(pairs, func(i int) float64 {
		check(os.WriteFile(changed, []byte(source[:id]+strconv.Itoa(i+1)+source[id:]), 0o666))
		return b.build(changed)
	}, cold)
	row("`alpine`, rebuild after a change to its last natural stage, against cold", "%.3f ×", ratio, 0.333, b.against(warm, without), "")
}

// peakMemory runs a command, and returns the peak of the summed PSS of it and its children
// in MiB. It is 0 where there is no /proc.
func peakMemory(cmd *exec.Cmd) (peak float64) {
	check(cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		peak = max(peak, float64(sysmem.Family(cmd.Process.Pid))/(1<<20))
		select {
		case err := <-done:
			check(err)
			return peak
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// interrupt stops builds at moments spread over their length, and reports the slowest.
func (b *bench) interrupt() {
	const moments = 10
	slowest := 0.0
	for _, mode := range []string{"--in-process=false", "--in-process"} {
		b.emptyCache()
		whole := b.build(hills, mode)
		for i := range moments {
			b.emptyCache()
			cmd := b.command(hills, mode)
			cmd.Stderr = nil
			check(cmd.Start())
			time.Sleep(time.Duration(whole * (float64(i) + 0.5) / moments * float64(time.Second)))
			slowest = max(slowest, seconds(func() { _ = cmd.Process.Signal(os.Interrupt); _ = cmd.Wait() }))
		}
	}
	row("Ctrl-C during `hills`, the slowest of 20", "%.0f ms", 1000*slowest, 200, "", "")
}
