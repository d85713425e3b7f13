package main

import (
	"bytes"
	bin "encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
)

const pinnedDigests = "testdata/matrix.txt"

// matrix returns a folder with the small recipes that every way of building must agree on.
func matrix(t *testing.T) (dir string, recipes []string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/matrix")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		recipes = append(recipes, e.Name())
	}
	height := func(col, row int) int { return (col*col*7+row*131+col*row*3)%2000 + 50*(col/9) }
	var hgt, r16 []byte
	for i := range 97 * 97 {
		hgt = bin.BigEndian.AppendUint16(hgt, uint16(height(i%97, i/97)))
	}
	copy(hgt[600:], "\x80\x00\x80\x00") // two voids
	asc := []byte("ncols 41\nnrows 41\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -3.4028235e+38\n-3.40282346e38")
	grey := image.NewGray16(image.Rect(0, 0, 41, 41))
	for i := range 41 * 41 {
		h := height(i%41, i/41)
		if r16 = bin.LittleEndian.AppendUint16(r16, uint16(29*h)); i > 0 {
			asc = fmt.Appendf(asc, " %d.%04d", h-900, h*37%10000)
		}
		grey.SetGray16(i%41, i/41, color.Gray16{Y: uint16(17 * h)})
	}
	var picture bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&picture, grey); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"ground.hgt": hgt, "ground.asc": asc, "ground.r16": r16, "ground.png": picture.Bytes()} {
		writeFile(t, filepath.Join(dir, name), data)
	}
	for _, name := range []string{"ground.tif", "ground.exr"} { // written by GDAL and OpenEXR
		writeFile(t, filepath.Join(dir, name), readFile(t, filepath.Join("testdata", name)))
	}
	writeFile(t, filepath.Join(dir, "hand.pcgoffsets"), readFile(t, "../../internal/offsets/testdata/v1.pcgoffsets"))
	return dir, recipes
}

// digestsBy builds each recipe with a command, and lists the worlds' digests.
func digestsBy(t *testing.T, dir string, recipes, env, program []string, flags ...string) (list []byte) {
	t.Helper()
	for _, recipe := range recipes {
		result := build(t, dir, env, slices.Concat(program, []string{"build", recipe, "-o", "out"}, flags)...)
		list = fmt.Appendln(list, recipe, result.Digests.World)
	}
	return list
}

func TestEveryStageIsInTheMatrix(t *testing.T) {
	dir, recipes := matrix(t)
	var all []byte
	for _, recipe := range recipes {
		all = append(all, readFile(t, filepath.Join(dir, recipe))...)
	}
	for _, uses := range pcgd.Catalog().Uses() {
		if !bytes.Contains(all, fmt.Appendf(nil, "%q", uses)) {
			t.Errorf("no recipe in testdata/matrix uses %v", uses)
		}
	}
}

func TestEveryWayOfBuildingAgrees(t *testing.T) {
	dir, recipes := matrix(t)
	want := pinned(t, pinnedDigests, digestsBy(t, dir, recipes, nil, []string{binary}, "--no-cache"))
	for _, workers := range []string{"1", "2", "7"} {
		for _, inProcess := range []string{"--in-process=false", "--in-process"} {
			for _, simd := range []string{"PCGD_SIMD=on", "PCGD_SIMD=off"} {
				if got := digestsBy(t, dir, recipes, []string{simd}, []string{binary}, "--no-cache", inProcess, "--workers", workers); string(got) != want {
					t.Errorf("%s workers, %s, %s:\n%swant\n%s", workers, inProcess, simd, got, want)
				}
			}
		}
	}
	if got := build(t, dir, []string{"PCGD_SIMD=off"}, binary, "version").SIMD; got != "scalar" {
		t.Errorf("PCGD_SIMD=off selects %q", got)
	}
}

func TestColdAndCachedAgreeWithSeedsMixedInOneCache(t *testing.T) {
	dir, recipes := matrix(t)
	for _, recipe := range recipes {
		env := []string{cacheVariable + "=" + t.TempDir()} // its own, since one recipe may include another
		command := func(seed string, more ...string) []string {
			return append([]string{binary, "build", recipe, "-o", "out", "--seed", seed}, more...)
		}
		for i, seed := range []string{"1", "4294967297", "1", "2", "4294967297"} {
			got, want := build(t, dir, env, command(seed, "--in-process="+fmt.Sprint(i == 4))...), build(t, dir, env, command(seed, "--no-cache")...)
			if got.Digests != want.Digests {
				t.Errorf("%s with seed %s differs when cached", recipe, seed)
			}
			for _, s := range got.Stages {
				if seen := i == 2 || i == 4; s.Cached != seen {
					t.Errorf("%s, build %d: stage %s has cached = %v", recipe, i, s.Name, s.Cached)
				}
			}
		}
	}
}

func crossCompile(t *testing.T, goos, goarch string, args ...string) string {
	t.Helper()
	if os.Getenv("PCGD_TEST_ALL") == "" || runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Skip("compiles for another platform and runs it on linux/amd64; set PCGD_TEST_ALL, as .ci/run does")
	}
	path := filepath.Join(t.TempDir(), "program.exe")
	output(t, ".", []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0", "GOGC=400"}, append([]string{"go", "build", "-o", path}, args...)...)
	return path
}

func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		lacks(t, name)
	}
	return path
}

func TestOtherProcessorsAgree(t *testing.T) {
	for _, target := range []struct{ goos, goarch, runner string }{{"linux", "386", ""}, {"linux", "arm64", "qemu-aarch64"}, {"js", "wasm", "node"}} {
		t.Run(target.goarch, func(t *testing.T) {
			command := []string{crossCompile(t, target.goos, target.goarch, "../../internal/probe")}
			if target.goos == "js" {
				root := strings.TrimSpace(string(output(t, ".", nil, "go", "env", "GOROOT")))
				command = slices.Insert(command, 0, filepath.Join(root, "lib/wasm/wasm_exec_node.js"))
			}
			if target.runner != "" {
				// An empty environment, since wasm has room for only a few kilobytes of it.
				command = slices.Insert(command, 0, "env", "-i", program(t, target.runner))
			}
			dir, recipes := matrix(t)
			if got, want := output(t, dir, nil, append(command, recipes...)...), readFile(t, pinnedDigests); !bytes.Equal(got, want) {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			// A world's digest covers a volume's operators, but not what they evaluate to.
			args := slices.DeleteFunc(recipes, func(r string) bool { return !bytes.Contains(readFile(t, filepath.Join(dir, r)), []byte(`"volume/`)) })
			args = slices.Insert(args, 0, "-regions")
			here := crossCompile(t, runtime.GOOS, runtime.GOARCH, "../../internal/probe")
			if got, want := output(t, dir, nil, append(command, args...)...), output(t, dir, nil, append([]string{here}, args...)...); len(want) == 0 || !bytes.Equal(got, want) {
				t.Errorf("the regions' roots are\n%swant\n%s", got, want)
			}
		})
	}
}

// It needs a WINEPREFIX that Go programs can start in, which .ci/setup makes.
func TestWindowsAgrees(t *testing.T) {
	exe := crossCompile(t, "windows", "amd64", ".")
	wine := []string{program(t, "wine"), exe}
	dir, recipes := matrix(t)
	env, want := []string{"WINEDEBUG=-all"}, readFile(t, pinnedDigests)
	for _, flags := range [][]string{{"--cache-dir", "cache"}, {"--cache-dir", "cache"}, {"--no-cache", "--in-process", "--workers", "7"}} {
		if got := digestsBy(t, dir, recipes, env, wine, flags...); !bytes.Equal(got, want) {
			t.Errorf("%q gives\n%swant\n%s", flags, got, want)
		}
	}
	output(t, dir, nil, binary, "verify", "out")
	output(t, dir, env, append(wine, "verify", "out")...)
	if left, _ := filepath.Glob(filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/users/*/Temp/pcgd-run-*")); len(left) > 0 {
		t.Errorf("it left %q", left)
	}
}

func TestMacOSBuilds(t *testing.T) {
	const machO64 = "\xcf\xfa\xed\xfe"
	// It is never run, and optimising would be two fifths of the compiler's work.
	if exe := readFile(t, crossCompile(t, "darwin", "arm64", "-gcflags=all=-N -l -dwarf=false", ".")); !bytes.HasPrefix(exe, []byte(machO64)) {
		t.Error("the program is not a Mach-O file")
	}
}
