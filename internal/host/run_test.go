//go:build unix

package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

func marksOf(t *testing.T, result stage.Result) (marks []mark) {
	check(t, must(field.ParseTable(result.Records[0].Data)).Unpack(&marks))
	return marks
}

func TestDescribeAndRun(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"sdk", "raw"} {
		for _, files := range []bool{false, true} {
			for _, outside := range []bool{false, true} {
				r := newRig(t, mode, Options{FileBuffers: files})
				if r.Outside = outside; len(pids(r.dir, "plugin")) > 0 {
					t.Fatal("it started before it was needed")
				}
				if diff := cmp.Diff(wild().Description(), must(r.Describe(t.Context()))); diff != "" {
					t.Fatal(diff)
				}
				r.works()
				r.works()
				r.pid()
				if made := must(filepath.Glob(filepath.Join(r.host.dir.Path, "buffer-*"))); files && len(made) == 0 {
					t.Error("the buffers are not files in the host's folder")
				}
			}
		}
	}
}

// A built-in plugin is handed the original, which only the SDK's mapping protects.
func TestBuiltInCannotWriteItsInput(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.Outside = false
	r.works() // so that the input has been mapped as an output
	r.setFault("write input")
	if err := r.runSmall(t.Context()); err == nil || !strings.Contains(err.Error(), "wrote to an input") {
		t.Fatal(err)
	}
	r.works()
}

func TestRejectionWarningsAndProgress(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("reject")
	var rejection *stage.Rejection
	if err := r.runSmall(t.Context()); !errors.As(err, &rejection) || rejection.Reason != "too flat" {
		t.Fatalf("want a rejection, got %v", err)
	}
	r.setFault("warn")
	var progress []int
	req := r.request(3, 3)
	req.Progress = func(permille int) { progress = append(progress, permille) }
	warnings := must(r.run(t.Context(), req)).Warnings
	if !slices.Equal(warnings, []string{"mind the gap", "and \uFFFD this"}) || !slices.Equal(progress, []int{500}) {
		t.Errorf("warnings %q, progress %v", warnings, progress)
	}
	r.pid()
}

func TestTheRangeReachesAPluginAndItsSketchComesBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("sketch")
	var got *stage.Rejection
	for reason, heights := range map[string]*[2]int32{"<nil>": nil, "&[0 0]": {}, "&[-5 9]": {-5, 9}} {
		req := r.request(3, 2)
		req.HeightRange = heights
		want := &stage.Rejection{Reason: reason, Sketch: sketchOf(req.Domain, []int32{0, 1, 2, 3, 4, 5})}
		if _, err := r.run(t.Context(), req); !errors.As(err, &got) || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", err, want)
		}
	}
	r.setFault("bad sketch")
	if err := r.runSmall(t.Context()); !errors.As(err, &got) || got.Sketch != nil {
		t.Fatalf("want a rejection with no sketch, got %+v", err)
	}
}

func TestConcurrentRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("meet")
	var runs sync.WaitGroup
	for i := range overlap {
		runs.Go(func() {
			if _, err := r.run(t.Context(), r.request(40+i, 30)); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	r.pid()
}

func TestLargeMessages(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.start()
	var table stage.Table
	var want []mark
	for id := range uint32(25_000) {
		text := fmt.Sprintf("%0200d", id)
		table, want = append(table, stage.Row{ID: id + 1, Args: stage.Args{{Name: "text", Value: stage.Text(text)}}}), append(want, mark{text})
	}
	link, records := stage.Link{Stage: 1, Output: "marks"}, must(field.Pack(want))
	for _, file := range []string{"a file", ""} {
		result := must(r.Run(t.Context(), &stage.Request{
			Type: "echo", Version: 1,
			Args:   stage.Args{{Name: "file", Value: stage.AssetID{1}}, {Name: "marks", Value: link}, {Name: "row", Value: table}},
			Inputs: []stage.Input{{Link: link, Field: field.Field{Kind: field.KindRecords, Data: records.Encode()}}},
			Assets: []stage.AssetData{{ID: stage.AssetID{1}, Data: []byte(file)}},
		}))
		if !slices.Equal(marksOf(t, result), slices.Concat(want, want, []mark{{file}})) {
			t.Fatal("the records came back changed")
		}
	}
}

func TestOutputMustBeShared(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	req := r.request(2, 2)
	req.Outputs[0].Data = make([]byte, 16)
	if _, err := r.Run(t.Context(), req); err == nil || !strings.Contains(err.Error(), "not from the host's pool") {
		t.Fatal(err)
	}
	r.works()
}

func TestEnvironment(t *testing.T) {
	t.Setenv("PCGD_PLUGIN_COLOUR", "green")
	t.Setenv("PCGD_SIMD", "off")
	t.Setenv("PCGD_TEST_PRIVATE", "1")
	t.Setenv("home", "not HOME")
	r := newRig(t, "sdk", Options{})
	r.setFault("environment")
	got := marksOf(t, must(r.run(t.Context(), r.request(2, 2))))
	for entry, want := range map[string]bool{
		"PCGD_PLUGIN_COLOUR=green": true, "PCGD_SIMD=off": true, "PCGD_PLUGIN=stages": true, "PATH=" + os.Getenv("PATH"): true,
		"PCGD_TEST_PRIVATE=1": false, "home=not HOME": false,
	} {
		if slices.Contains(got, mark{entry}) != want {
			t.Errorf("%s: passed on is %v, want %v", entry, !want, want)
		}
	}
}

func TestLongTempDir(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 50))
	check(t, os.Mkdir(long, 0o700))
	t.Setenv("TMPDIR", long)
	newRig(t, "sdk", Options{}).works()
}
