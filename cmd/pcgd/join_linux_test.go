package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

type joinEvent struct{ Event, Stage, Reason, Error, HTTP string }

// staying is a command that runs pcgd join --stay --json.
type staying struct {
	*exec.Cmd
	pipe  *os.File
	lines *bufio.Scanner
}

func startStaying(t *testing.T, command ...string) staying {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], slices.Concat(command[1:], []string{"--stay", "--json", "--no-cache"})...)
	// Unlike StdoutPipe's, this pipe outlives the command, as its child may.
	from, to, err := os.Pipe()
	if cmd.Stdout = to; err != nil || cmd.Start() != nil || to.Close() != nil {
		t.Fatal("cannot start pcgd", err)
	}
	t.Cleanup(func() { _, _ = cmd.Wait(), from.Close() })
	return staying{cmd, from, bufio.NewScanner(from)}
}

// until reads as far as a stage, or to the end, and returns the last event.
func (s staying) until(t *testing.T, stage string) (last joinEvent) {
	t.Helper()
	for s.lines.Scan() {
		if last = (joinEvent{}); json.Unmarshal(s.lines.Bytes(), &last) != nil || last.Event == "" {
			t.Fatalf("%q is no event", s.lines.Text())
		}
		if last.Stage == stage {
			break
		}
	}
	return last
}

func TestStayingEndsWithItsParentOrASignal(t *testing.T) {
	address := hostToJoin(t, hillsRecipe, "--var", "side=65")
	for _, outlive := range []bool{false, true} {
		s := startStaying(t, program(t, "sh"), "-c", `"$@"; exit`, "sh", binary, "join", address, "--outlive-parent="+strconv.FormatBool(outlive))
		if last := s.until(t, "ready"); last.Stage != "ready" {
			t.Fatal(last)
		}
		pid, _ := strconv.Atoi(childrenOf(s.Process.Pid)[0])
		child, _ := os.FindProcess(pid)
		t.Cleanup(func() { _ = child.Kill() })
		_, _ = s.Process.Kill(), s.Wait()
		if outlive {
			expectOutput(t, t.TempDir(), "Ready", "join", address, "--no-cache") // time for it to notice
			_ = child.Signal(syscall.SIGTERM)
		}
		if last := s.until(t, "end"); last.Event != "ended" || (last.Reason == errParentExited.Error()) == outlive {
			t.Errorf("with --outlive-parent=%v, it ends with %+v", outlive, last)
		}
	}
}

func TestStayingOutlastsTheReaderOfItsOutput(t *testing.T) {
	s := startStaying(t, binary, "join", hostToJoin(t, hillsRecipe, "--var", "side=65"), "--http", "127.0.0.1:0")
	s.until(t, "verified")         // the change of stage
	last := s.until(t, "verified") // and then the world, with its address
	_ = s.pipe.Close()
	answer, err := http.Post("http://"+last.HTTP+"/v1/session/ready", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	if _ = answer.Body.Close(); answer.StatusCode != http.StatusOK {
		t.Error(answer.Status)
	}
}

func TestAFailedJoinSaysSoOnce(t *testing.T) {
	silent, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = silent.Close() }()
	address := silent.Addr().String()
	for _, stay := range []string{"--stay=false", "--stay"} {
		var stdout bytes.Buffer
		cmd := exec.CommandContext(t.Context(), binary, "join", address, "--json", "--no-cache", "--wait", "1m", stay)
		cmd.Stdout = &stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		conn, err := silent.Accept()
		if err != nil {
			t.Fatal(err)
		}
		_, _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait(), conn.Close()
		var only joinEvent
		if err := json.Unmarshal(stdout.Bytes(), &only); err != nil || only.Error != "interrupted" || cmd.ProcessState.ExitCode() != exitFailed {
			t.Errorf("%s: %v, %v\n%s", stay, cmd.ProcessState, err, &stdout)
		}
	}
	if last := startStaying(t, binary, "join", address, "--plugin", "absent="+t.TempDir()+"/absent").until(t, "end"); last.Event != "error" {
		t.Error(last)
	}
}
