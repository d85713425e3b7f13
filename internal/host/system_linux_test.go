package host

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// awaitDeath accepts a zombie: an orphan is reaped by another process, or never.
func awaitDeath(t *testing.T, list []int) {
	t.Helper()
	if len(list) == 0 {
		t.Fatal("no such process was started")
	}
	for _, pid := range list {
		eventually(t, fmt.Sprint("process ", pid, " dies"), func() bool {
			stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

// launch runs the test program again, and returns once it has printed a line.
func launch(t *testing.T, cmd *exec.Cmd) string {
	out := must(cmd.StdoutPipe())
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(line)
}

func TestKilledHostLeavesNothing(t *testing.T) {
	t.Parallel()
	live := newRig(t, "sdk", Options{FileBuffers: true})
	live.works()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "fault"), []byte("child"), 0o600))
	doomed := exec.Command(must(os.Executable()), "as", "host", dir)
	folder := launch(t, doomed)

	must(New(Options{})).Close()
	if files := must(filepath.Glob(filepath.Join(folder, "buffer-*"))); len(files) == 0 {
		t.Fatal("a live host's folder was swept")
	}
	// Neither the plugin nor its child watches standard input.
	check(t, doomed.Process.Kill())
	_ = doomed.Wait()
	awaitDeath(t, pids(dir, "plugin"))
	awaitDeath(t, pids(dir, "child"))

	must(New(Options{})).Close()
	// Another host that is starting may be the one to sweep it.
	eventually(t, "the folder is swept", func() bool {
		_, err := os.Stat(folder)
		return errors.Is(err, fs.ErrNotExist)
	})
	live.host.Stop()
	live.works()
}

func TestLifelineAloneEndsAPlugin(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(must(os.Executable()), "as", "sdk", t.TempDir())
	h := must(New(Options{}))
	defer h.Close()
	cmd.Env = []string{"PCGD_PLUGIN=stages", "PLUGIN_UNIX_SOCKET_DIR=" + h.dir.Path, "GORACE=atexit_sleep_ms=0"}
	lifeline := must(cmd.StdinPipe())
	if line := launch(t, cmd); !strings.HasPrefix(line, "1|1|unix|") {
		t.Fatalf("the handshake is %q", line)
	}
	check(t, lifeline.Close())
	awaitDeath(t, []int{cmd.Process.Pid})
}

func TestChildrenAreKilled(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.setFault("child and exit")
	r.blamed(r.runSmall(t.Context()), "crashed (exit status 3)", lastWords)
	awaitDeath(t, pids(r.dir, "child"))
	r.setFault("child")
	check(t, r.runSmall(t.Context()))
	r.host.Stop()
	awaitDeath(t, pids(r.dir, "child"))
}

func TestStandardInputAndTerminalAreNotShared(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.works()
	own, its := must(os.Readlink("/proc/self/fd/0")), must(os.Readlink(fmt.Sprintf("/proc/%d/fd/0", r.pid())))
	if own == its || !strings.HasPrefix(its, "pipe:") {
		t.Errorf("its standard input is %s, and the host's %s", its, own)
	}
	if group := must(syscall.Getpgid(r.pid())); group != r.pid() {
		t.Errorf("it is in process group %d", group)
	}
}

// sharedMappings lists the address and the file of each, without its protection.
func sharedMappings(pid int) (list []string) {
	for line := range strings.Lines(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))))) {
		if words := strings.Fields(line); strings.HasSuffix(words[1], "s") {
			list = append(list, words[0]+" "+strings.Join(words[4:], " "))
		}
	}
	return list
}

func TestBuffersAreMappedOnce(t *testing.T) {
	t.Parallel()
	for outside, buffers := range map[bool]int{false: 2, true: 3} {
		r := newRig(t, "sdk", Options{})
		r.Outside = outside
		for range buffers {
			r.works() // they take turns at being lent
		}
		first := sharedMappings(r.pid())
		for range 10 {
			r.works()
		}
		if last := sharedMappings(r.pid()); len(first) != buffers || !slices.Equal(first, last) {
			t.Errorf("want the same %d mappings, got\n%q, then\n%q", buffers, first, last)
		}
	}
}

func TestLargeFieldsAvoidDevShm(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.Outside = false
	must(r.run(t.Context(), r.request(4097, 4097)))
	mappings := sharedMappings(r.pid())
	if len(mappings) != 2 || slices.ContainsFunc(mappings, func(m string) bool { return !strings.Contains(m, "memfd:pcgd") }) {
		t.Errorf("want two anonymous files, got %q", mappings)
	}
}

func TestCloseFreesDescriptors(t *testing.T) {
	count := func() int { return len(must(os.ReadDir("/proc/self/fd"))) }
	life := func(t *testing.T) {
		r := newRig(t, "sdk", Options{})
		r.setFault("exit")
		r.blamed(r.runSmall(t.Context()), "crashed")
		r.works()
	}
	t.Run("first", life) // the runtime opens some for good
	before := count()
	t.Run("second", life)
	eventually(t, "they are closed", func() bool { return count() <= before })
}
