package main

import (
	"bytes"
	"cmp"
	"context"
	"image/jpeg"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/sweep/farm"
)

// startTemporal returns the address of a new dev server.
func startTemporal(t *testing.T) string {
	t.Helper()
	home, _ := os.UserHomeDir()
	program, err := exec.LookPath(filepath.Join(cmp.Or(os.Getenv("PCGD_TOOLS"), filepath.Join(home, ".cache/pcgd-ci")), "temporal/bin/temporal"))
	if err != nil {
		if program, err = exec.LookPath("temporal"); err != nil {
			lacks(t, "temporal program")
		}
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	_ = free.Close()
	inBackground(t, program, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", strings.TrimPrefix(address, "127.0.0.1:"), "--log-level", "error")
	awaitTrue(t, "Temporal to start", func() bool {
		return exec.Command(program, "task-queue", "describe", "--task-queue", "pcgd", "--address", address).Run() == nil
	})
	return address
}

func TestSweepOnTemporal(t *testing.T) {
	address := startTemporal(t)
	// Each part has a task queue of its own.
	on := func(t *testing.T, args ...string) []string {
		return append(slices.Clone(args), "--temporal", address, "--temporal-task-queue", t.Name())
	}
	worker := func(t *testing.T, name string, args ...string) *exec.Cmd {
		return inBackground(t, on(t, append([]string{binary, "worker", "--name", name}, args...)...)...)
	}
	plugin := newTrial(t)
	trial := []string{trialRecipe, plugin.flag(), "--seeds", "1..12", "--keep", "relief > 0"}
	_, local := sweepInto(t, t.TempDir(), trial...)
	part := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t) })
	}

	part("a killed worker's seed moves on, past one that refuses", func(t *testing.T) {
		stuck, dir := newTrial(t, "hold"), t.TempDir()
		doomed := worker(t, "doomed", stuck.flag())
		sweeping := inBackground(t, on(t, append([]string{binary, "sweep", "-o", dir}, trial...)...)...)
		stuck.awaitHolding(t)
		worker(t, "newer", newTrial(t, "newer").flag())
		worker(t, "survivor", "--in-process", plugin.flag())
		killNow(doomed)
		if err := sweeping.Wait(); err != nil {
			t.Fatal(err)
		}
		if diff := gocmp.Diff(local, sweptRows(t, dir)); diff != "" {
			t.Error(diff)
		}
		if by := sweptColumn(t, dir, "worker"); slices.ContainsFunc(by[4:], func(name string) bool { return name != "survivor" }) {
			t.Errorf("the seeds were built by %q", by)
		}
		output(t, dir, nil, binary, "verify", local[0].Kept)
	})

	for name, signal := range map[string]os.Signal{"an interrupted": os.Interrupt, "a killed": os.Kill} {
		part(name+" sweep loses no row", func(t *testing.T) {
			if runtime.GOOS == "windows" && signal == os.Interrupt {
				t.Skip("Windows cannot send an interrupt")
			}
			// Seed 5 holds up one worker, and the other finishes the rest.
			stuck, dir := newTrial(t, "hold"), t.TempDir()
			worker(t, "one", stuck.flag())
			worker(t, "other", stuck.flag())
			sweeping := inBackground(t, on(t, binary, "sweep", "-o", dir, trialRecipe, plugin.flag(), "--seeds", "1..5")...)
			stuck.awaitHolding(t)
			awaitTrue(t, "four rows", func() bool { return bytes.Count(readFile(t, filepath.Join(dir, "sweep.journal")), []byte("\n")) == 4 })
			_ = sweeping.Process.Signal(signal)
			if err := sweeping.Wait(); err == nil || signal == os.Interrupt && len(sweptRows(t, dir)) != 4 {
				t.Fatalf("it ended with %v, or without its tables", err)
			}
			_ = os.Remove(stuck.file("hold"))
			summary, rows := sweepInto(t, dir, on(t, trial...)...)
			if diff := gocmp.Diff(local, rows); diff != "" || summary.Resumed != 4 {
				t.Error(summary, diff)
			}
		})
	}

	part("a slow seed outlasts the wait", func(t *testing.T) {
		stuck := newTrial(t, "hold")
		worker(t, "only", stuck.flag())
		sweepInto(t, t.TempDir(), on(t, trialRecipe, plugin.flag(), "--seed", "1")...) // so the worker is up
		sweeping := inBackground(t, on(t, binary, "sweep", "-o", t.TempDir(), trialRecipe, plugin.flag(), "--seed", "5", "--temporal-wait", "3s")...)
		stuck.awaitHolding(t)
		time.Sleep(7 * time.Second) // and a heartbeat's timeout too
		_ = os.Remove(stuck.file("hold"))
		if err := sweeping.Wait(); err != nil {
			t.Error(err)
		}
	})

	part("it says why nothing happens", func(t *testing.T) {
		args := on(t, append([]string{"sweep", "-o", t.TempDir()}, trial...)...)
		expectFailure(t, "start one with pcgd worker", append(args, "--temporal-wait", "1s")...)
		expectFailure(t, "check the namespace", append(args, "--temporal-namespace", "absent")...)
		worker(t, "newer", newTrial(t, "newer").flag())
		expectFailure(t, `newer: stage "tried": it was planned for the outside plugin trial 1`, append(args, "--temporal-wait", "8s")...)
	})

	part("a world that differs from the worker's is not kept", func(t *testing.T) {
		worker(t, "skewed", newTrial(t, "skew").flag())
		expectFailure(t, "its field digest is not the one in its row", on(t, "sweep", trialRecipe, plugin.flag(), "--seed", "1", "--keep", "true", "-o", t.TempDir())...)
	})

	part("large assets, thumbnails and replays travel", func(t *testing.T) {
		worker(t, "only")
		// The file is larger than any one message to Temporal may be.
		dir, heights := t.TempDir(), make([]byte, 2*1201*1201)
		for i := 1; i < len(heights); i += 2 {
			heights[i] = byte(i % 2402 * (i / 2402) >> 12)
		}
		writeFile(t, filepath.Join(dir, "N44W072.hgt"), heights)
		for path, vars := range map[string]map[string]string{
			example("dem"):               {"path": filepath.Join(dir, "N44W072.hgt"), "side": "257"},
			"testdata/matrix/layout.hcl": nil,
		} {
			recipe, diags := dsl.Load(path, pcgd.Catalog(), vars)
			if recipe == nil {
				t.Fatal(diags)
			}
			var rows []measure.Row
			for _, runner := range []measure.Runner{
				measure.NewLocal(engine.Options{Plugins: pcgd.Plugins()}),
				farm.Runner{Server: farm.Server{Address: address, Namespace: "default", Queue: t.Name(), Log: zerolog.Nop()}, Wait: farm.DefaultWait},
			} {
				job := measure.Job{Recipe: recipe, Seeds: []uint64{2}, Thumbnail: measure.MaxThumbnail, Replay: true}
				if err := runner.Run(t.Context(), job, func(r measure.Row) error { rows = append(rows, r); return nil }); err != nil {
					t.Fatal(err)
				}
			}
			if diff := gocmp.Diff(rows[0].Outcome, rows[1].Outcome); diff != "" || rows[1].Failure != nil || vars == nil && !rows[1].Replay.Identical {
				t.Errorf("%s: %+v\n%s", path, rows[1].Outcome, diff)
			}
			if picture, err := jpeg.DecodeConfig(bytes.NewReader(rows[1].Thumbnail)); err != nil || picture.Height != measure.MaxThumbnail {
				t.Errorf("%s: the thumbnail is %+v: %v", path, picture, err)
			}
		}
	})
}

// The dev server has neither TLS nor keys, so this one only says what it was sent.
func TestWorkerSendsItsKeyOverTLS(t *testing.T) {
	flags, certFile, _ := writeCertificate(t, t.TempDir())
	transport, err := credentials.NewServerTLSFromFile(certFile, flags[len(flags)-1])
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(grpc.Creds(transport), grpc.UnknownServiceHandler(func(_ any, call grpc.ServerStream) error {
		return status.Errorf(codes.PermissionDenied, "got %s", metadata.ValueFromIncomingContext(call.Context(), "authorization"))
	}))
	defer server.Stop()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }()
	expectFailure(t, "got [Bearer open-sesame]", "worker", "--temporal", listener.Addr().String(), "--temporal-ca", certFile, "--temporal-api-key", "open-sesame")
}
