// Bench measures pcgd against its speed targets, and beside its peers. Run it from the
// repository's root on an idle machine: go run ./internal/bench
//
// Times are in Y, the seconds that the yardstick program prints, measured in the same run.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pcgd/pcgd/internal/simd"
)

// bench is what every measurement needs.
type bench struct {
	y         float64 // 0 without a yardstick
	yardstick string
	dir       string
	binary    string
	whitebox  string
	martini   string
	vtk       string
}

var measurements = []struct {
	name string
	run  func(*bench)
}{
	{"alpine", (*bench).alpine}, {"noise", (*bench).noise}, {"noise3d", (*bench).noise3D}, {"warp", (*bench).warp}, {"erosion", (*bench).erosion},
	{"hydrology", (*bench).hydrology}, {"tiles", (*bench).tiles}, {"queries", (*bench).queries}, {"meshes", (*bench).meshes},
	{"plugins", (*bench).plugins}, {"cache", (*bench).cache}, {"sizes", (*bench).sizes}, {"stages", (*bench).stages}, {"interrupt", (*bench).interrupt},
	{"crater", (*bench).crater}, {"dig", (*bench).dig}, {"cube", (*bench).cube}, {"remesh", (*bench).remesh},
	{"cave-queries", (*bench).caveQueries}, {"joins", (*bench).joins}, {"studio", (*bench).studio}, {"streaming", (*bench).streaming},
}

func main() {
	log.SetFlags(0)
	b := &bench{}
	yardstick := flag.String("yardstick", "../shared/tools/yardstick.go", "the program that prints Y; without it, times are in seconds")
	only := flag.String("only", "", "a regular expression for the measurements to make")
	flag.StringVar(&b.whitebox, "whitebox", "whitebox_tools", "WhiteboxTools' program")
	flag.StringVar(&b.martini, "martini", "", "a folder in which npm has installed @mapbox/martini")
	flag.StringVar(&b.vtk, "vtk", "", "a Python program that has VTK and NumPy")
	flag.Parse()

	b.dir = must(os.MkdirTemp("", "pcgd-bench-"))
	defer func() { _ = os.RemoveAll(b.dir) }()
	b.binary = filepath.Join(b.dir, "pcgd.exe")
	run("go", "build", "-o", b.binary, "./cmd/pcgd")
	if _, err := os.Stat(*yardstick); err == nil {
		b.yardstick = filepath.Join(b.dir, "yardstick.exe")
		run("go", "build", "-o", b.yardstick, *yardstick)
		b.measureY()
	}
	fmt.Printf("Y = %.2f s; %d processors, %s/%s, %s, %s\n\n| Work | Measured | Target | Met | Peer |\n|---|---|---|---|---|\n",
		b.y, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, simd.Path(), runtime.Version())
	for _, m := range measurements {
		if regexp.MustCompile(*only).MatchString(m.name) {
			m.run(b)
		}
	}
}

func (b *bench) measureY() {
	if b.yardstick != "" {
		b.y = must(strconv.ParseFloat(strings.TrimSpace(run(b.yardstick)), 64))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func run(command ...string) string {
	out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		log.Panicf("%q: %v\n%s", command, err, out)
	}
	return string(out)
}

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// bestOf times work as the yardstick times itself.
func bestOf(n int, work func()) float64 {
	best := seconds(work)
	for range n - 1 {
		best = min(best, seconds(work))
	}
	return best
}

// beside measures before and after a fresh Y, and keeps the better, since a shared machine
// can halve its speed from one second to the next.
func (b *bench) beside(measure func() float64) float64 {
	before := measure()
	b.measureY()
	return min(before, measure())
}

// row prints a figure, which meets its target by being no larger.
func row(work, format string, measured, target float64, note, peer string) {
	met := "yes"
	if measured > target {
		met = "**no**"
	}
	fmt.Printf("| %s | "+format+"%s | "+strings.Replace(format, ".3f", "g", 1)+" | %s | %s |\n", work, measured, note, target, met, peer)
}

func (b *bench) inY(seconds float64) string {
	if b.y == 0 {
		return fmt.Sprintf("%.3f s", seconds)
	}
	return fmt.Sprintf("%.2f Y", seconds/b.y)
}

func (b *bench) timeRow(work string, seconds, targetY float64, peer string) {
	if b.y == 0 {
		fmt.Printf("| %s | %s | %g Y | | %s |\n", work, b.inY(seconds), targetY, peer)
		return
	}
	row(work, "%.3f Y", seconds/b.y, targetY, fmt.Sprintf(" (%.0f ms)", 1000*seconds), peer)
}
