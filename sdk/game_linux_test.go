package sdk

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pcgd/pcgd/fixed"
)

// patience only turns a hang into a failure.
const patience = 2 * time.Minute

// game is the C++ example, which waits before each change of state.
type game struct {
	*exec.Cmd
	t       *testing.T
	in      io.Writer
	out     *bufio.Scanner
	sidecar int
}

func startGame(t *testing.T, program string, s *server, flags ...string) *game {
	g := &game{t: t, Cmd: exec.CommandContext(t.Context(), program, append([]string{"--pause", s.binary, s.GRPC, "--no-cache"}, flags...)...)}
	g.Dir = t.TempDir()
	log := must(os.Create(filepath.Join(g.Dir, "log")))
	g.Env = append(os.Environ(), "PCGD_TOKEN=", "TMPDIR="+g.Dir)
	g.Stderr, g.in, g.out = log, must(g.StdinPipe()), bufio.NewScanner(must(g.StdoutPipe()))
	// In a group of their own, both can be ended if the test fails.
	g.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := g.Start(); err != nil {
		t.Fatal(err)
	}
	end := func() { _ = unix.Kill(-g.Process.Pid, unix.SIGKILL) }
	watchdog := time.AfterFunc(patience, end)
	t.Cleanup(func() {
		if watchdog.Stop(); t.Failed() {
			end()
			t.Logf("%s", must(os.ReadFile(log.Name())))
		}
		_ = log.Close()
	})
	if _, err := fmt.Sscanf(strings.Join(g.until("verified"), "\n"), "sidecar %d", &g.sidecar); err != nil {
		t.Fatal(err)
	}
	return g
}

// until returns the lines before the one at which the game next waits.
func (g *game) until(last string) (lines []string) {
	g.t.Helper()
	for g.out.Scan() {
		if g.out.Text() == last {
			return lines
		}
		lines = append(lines, g.out.Text())
	}
	g.t.Fatalf("the game ended before %q, after %q", last, lines)
	return nil
}

func (g *game) goOn(last string) []string {
	g.t.Helper()
	_, _ = io.WriteString(g.in, "\n")
	return g.until(last)
}

// awaitSidecar counts a zombie as gone, since an orphan in a container may never be reaped.
func (g *game) awaitSidecar() {
	g.t.Helper()
	for start := time.Now(); time.Since(start) < patience/2; time.Sleep(10 * time.Millisecond) {
		if stat, err := os.ReadFile("/proc/" + strconv.Itoa(g.sidecar) + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
	}
	g.t.Fatal("the sidecar outlived the game")
}

func TestTheCppGame(t *testing.T) {
	program, s := compileC(t, "game", "g++ -x c++ -std=c++11"+sanitizers, "cpp/game.cpp"), serve(t)
	expect := func(t *testing.T, player, stage string) {
		t.Helper()
		if got := s.player(t, s.Match, player); got.Stage != stage || got.Admitted != (stage == "STAGE_READY") {
			t.Fatalf("the server has %+v, want %s", got, stage)
		}
	}

	t.Run("plays on repaired ground", func(t *testing.T) {
		g := startGame(t, program, s, "--player", "walker", "--fault", "tamper=2,3")
		expect(t, "walker", "STAGE_VERIFIED")
		// There are as many pages of holes as tiles.
		if ticks := len(g.goOn("loaded")) + 1; ticks != (2*len(s.world.Tiles)+3)/4 {
			t.Errorf("%d tiles took %d ticks", len(s.world.Tiles), ticks)
		}
		expect(t, "walker", "STAGE_VERIFIED")
		g.goOn("queryable")
		expect(t, "walker", "STAGE_QUERYABLE")
		g.goOn("ready")
		expect(t, "walker", "STAGE_READY")

		// A stopped sidecar could answer no call.
		if err := unix.Kill(g.sidecar, unix.SIGSTOP); err != nil {
			t.Fatal(err)
		}
		steps := g.goOn("done")
		_ = unix.Kill(g.sidecar, unix.SIGCONT)
		want, ground, d := &vectors{}, must(s.world.Snapshot(t.Context(), nil)), s.world.Plan.Domain
		for step := range fixed.Length(121) {
			want.at(ground, d.X+fixed.Length(d.Cols-1)*d.Spacing*step/120, d.Z+fixed.Length(d.Rows-1)*d.Spacing*step/120)
		}
		if got := strings.Join(steps, "\n") + "\n"; got != want.String() || want.grounds[1] == 0 || want.grounds[2] == 0 {
			t.Errorf("the game walked\n%swant, over holes and solid ground,\n%s", got, want)
		}

		_, _ = io.WriteString(g.in, "\n")
		if err := g.Wait(); err != nil {
			t.Error(err)
		}
		g.awaitSidecar()
		expect(t, "walker", "STAGE_LEFT")
	})

	t.Run("crashes while loading", func(t *testing.T) {
		g := startGame(t, program, s, "--player", "crasher", "--download")
		_ = g.Process.Kill()
		_ = g.Wait()
		g.awaitSidecar()
		expect(t, "crasher", "STAGE_LEFT")
	})

	t.Run("is refused", func(t *testing.T) {
		t.Setenv("TMPDIR", t.TempDir())
		out, err := try(t, "", program, s.binary, s.GRPC, "--no-cache", "--match", "unknown")
		if err == nil || !strings.Contains(err.Error(), "the sidecar has exited") || strings.Contains(out, "ready") {
			t.Errorf("%s: %v", out, err)
		}
	})
}
