package main

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/pflag"
)

// daemonProcess is a pcgd serve that has printed its ready line.
type daemonProcess struct {
	readyLine
	cmd    *exec.Cmd
	log    string       // the file
	secure *http.Client // set by a test whose server has TLS
}

const hillsRecipe = "../../examples/hills.hcl"

func startDaemon(t *testing.T, args ...string) *daemonProcess {
	t.Helper()
	d := &daemonProcess{log: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(d.log)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = log.Close() }()
	d.cmd = exec.Command(binary, append([]string{"serve", "--json", "--listen", "127.0.0.1:0"}, args...)...)
	d.cmd.Stderr = log
	out, _ := d.cmd.StdoutPipe()
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.kill)
	line, _ := bufio.NewReader(out).ReadBytes('\n')
	if err := json.Unmarshal(line, &d.readyLine); err != nil {
		t.Fatalf("%v: %s%s", err, line, readFile(t, d.log))
	}
	return d
}

func (d *daemonProcess) kill() {
	_ = d.cmd.Process.Kill()
	_ = d.cmd.Wait()
}

// metric sums the series whose lines start with a prefix.
func (d *daemonProcess) metric(t *testing.T, prefix string) (sum float64) {
	t.Helper()
	client, scheme := http.DefaultClient, "http://"
	if d.secure != nil {
		client, scheme = d.secure, "https://"
	}
	answer, err := client.Get(scheme + d.HTTP + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = answer.Body.Close() }()
	text, _ := io.ReadAll(answer.Body)
	for _, found := range regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(prefix)+`.* (\S+)$`).FindAllSubmatch(text, -1) {
		value, _ := strconv.ParseFloat(string(found[1]), 64)
		sum += value
	}
	return sum
}

func expectFailure(t *testing.T, words string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, args...)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), words) {
		t.Fatalf("%q: status %d, want %d with %q:\n%s", args, cmd.ProcessState.ExitCode(), exitFailed, words, out)
	}
}

func TestAKilledServerComesBackTheSame(t *testing.T) {
	dir := t.TempDir()
	tokenFile := filepath.Join(dir, "admin")
	writeFile(t, tokenFile, []byte("an-admin-token-for-tests\r\n"))
	args := []string{hillsRecipe, "--var", "side=1025", "--no-cache", "--state", filepath.Join(dir, "state"), "--admin-token-file", tokenFile}
	first := startDaemon(t, args...)
	d := first
	match := func(verb string, more ...string) []byte {
		return output(t, dir, nil, append([]string{binary, "match", verb, d.GRPC, "--token-file", tokenFile}, more...)...)
	}
	token := strings.TrimSpace(string(match("token", d.Match, "p1")))
	expectFailure(t, "needs a token", "match", "list", d.GRPC)
	expectFailure(t, "player's token", "match", "create", d.GRPC, "--token", token)
	expectFailure(t, "another server is using", append([]string{"serve", "--listen", d.GRPC}, args...)...)
	var created, resumed struct{ Generation, Seed, State string }
	_ = json.Unmarshal(match("create", "hills", "--id", "cut", "--no-wait", "--json"), &created)
	d.kill()

	d = startDaemon(t, args...)
	if d.Match != first.Match || d.Key != first.Key || d.Digests.GetWorld() != first.Digests.GetWorld() {
		t.Fatalf("%v became %v", first.readyLine, d.readyLine)
	}
	_ = json.Unmarshal(match("show", "cut", "--watch", "--json"), &resumed)
	if created.State = "MATCH_STATE_READY"; resumed != created || created.Seed == "" {
		t.Fatalf("%v became %v", created, resumed)
	}
	watcher := exec.CommandContext(t.Context(), binary, "match", "players", d.GRPC, d.Match, "p1", "--watch", "--token-file", tokenFile)
	var watched bytes.Buffer
	watcher.Stdout = &watched
	if err := watcher.Start(); err != nil {
		t.Fatal(err)
	}
	output(t, dir, nil, binary, "join", d.GRPC, "--token", token, "--download", "--no-cache")
	if err := watcher.Wait(); err != nil || !strings.HasSuffix(watched.String(), "ready\n") {
		t.Fatal(err, &watched)
	}
	match("end", "cut")
	if list, players := string(match("list")), string(match("players")); strings.Contains(list, "cut") || !strings.Contains(list, d.Match) || !strings.Contains(players, "p1") {
		t.Fatal(list, players)
	}
	if runtime.GOOS != "windows" {
		_ = d.cmd.Process.Signal(syscall.SIGTERM)
		if err := d.cmd.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	said := ""
	for line := range bytes.Lines(readFile(t, d.log)) {
		var entry struct{ Match, Message string }
		if err := json.Unmarshal(line, &entry); err != nil || entry.Message == "built" && entry.Match == d.Match {
			t.Fatalf("%v: %s", err, line)
		}
		said += entry.Message
	}
	if !strings.Contains(said, "started in") || !strings.Contains(said, "player ready") || !bytes.Contains(readFile(t, first.log), []byte(`"chosen_by":"server"`)) {
		t.Fatal(said)
	}
}

func TestAnIdleServerHasNoPluginProcess(t *testing.T) {
	d := startDaemon(t, hillsRecipe, "--var", "side=257", "--no-cache")
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", d.cmd.Process.Pid))
	if len(lists) == 0 {
		t.Skip("needs /proc/PID/task/TID/children")
	}
	for _, list := range lists {
		if children, _ := os.ReadFile(list); len(children) > 0 {
			t.Fatalf("its children are %s", children)
		}
	}
}

func TestAVariableGoesToTheRecipesThatDeclareIt(t *testing.T) {
	dir := t.TempDir()
	other := filepath.Join(dir, "other.hcl")
	writeFile(t, other, []byte(strings.NewReplacer(`recipe "hills"`, `recipe "other"`, "side", "edge").Replace(string(readFile(t, hillsRecipe)))))
	args := []string{hillsRecipe, other, "--var", "side=65", "--var", "edge=129", "--var", "relief=9", "--no-cache"}
	d := startDaemon(t, args...)
	var served, alone struct{ Digests struct{ Source string } }
	_ = json.Unmarshal(output(t, dir, nil, binary, "match", "create", d.GRPC, "other", "--json"), &served)
	_ = json.Unmarshal(output(t, dir, nil, binary, "digest", other, "--var", "edge=129", "--var", "relief=9", "--json"), &alone)
	if served != alone || alone.Digests.Source == "" {
		t.Fatalf("it serves %v, want %v", served, alone)
	}
	expectFailure(t, "--var sid: the recipe has no such variable", append([]string{"serve", "--listen", "127.0.0.1:0", "--var", "sid=1"}, args...)...)
}

func TestRejectedSeedsAreListed(t *testing.T) {
	recipe := filepath.Join(t.TempDir(), "steep.hcl")
	writeFile(t, recipe, bytes.Replace(readFile(t, "testdata/matrix/layout.hcl"), []byte("amplitude  = 14\n  wavelength = 260"), []byte("amplitude  = 900\n  wavelength = 20"), 1))
	expectFailure(t, `"rejected"`, "serve", recipe, "--listen", "127.0.0.1:0", "--json")
	d := startDaemon(t, recipe, "--no-match")
	expectFailure(t, "rejected seed 4:", "match", "create", d.GRPC, "--seed", "4")
	expectFailure(t, `"rejected": [`+"\n", "match", "show", d.GRPC, "--watch", "--json")
}

// writeCertificate borrows the one that net/http tests with, which is good for 127.0.0.1.
func writeCertificate(t *testing.T, dir string) (flags []string, certFile string, client *http.Client) {
	t.Helper()
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	certificate, certFile, keyFile := lender.TLS.Certificates[0], filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}))
	writeFile(t, keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	return []string{"--tls-cert", certFile, "--tls-key", keyFile}, certFile, lender.Client()
}

func TestServingWithTLSAndTokens(t *testing.T) {
	const secret = "an-admin-token-for-tests"
	t.Setenv(adminTokenVariable, secret)
	dir := t.TempDir()
	flags, ca, client := writeCertificate(t, dir)
	d := startDaemon(t, append(flags, hillsRecipe, "--var", "side=257")...)
	token := strings.TrimSpace(string(output(t, dir, nil, binary, "match", "token", d.GRPC, d.Match, "p", "--ca", ca)))
	output(t, dir, nil, binary, "join", d.GRPC, "--ca", ca, "--token", token, "--no-cache")
	expectFailure(t, "--tls", "match", "list", d.GRPC)
	for token, want := range map[string]int{secret: http.StatusOK, token: http.StatusForbidden, "wrong": http.StatusUnauthorized} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+d.HTTP+"/v1/matches", nil)
		request.Header.Set("Authorization", "Bearer "+token)
		answer, err := client.Do(request)
		if err != nil || answer.Body.Close() != nil || answer.StatusCode != want {
			t.Fatal(answer, err, want)
		}
	}
}

// No socket is opened here.
func TestServeChecksItsFlags(t *testing.T) {
	dir := t.TempDir()
	certificate, _, _ := writeCertificate(t, dir)
	good, empty := filepath.Join(dir, "good"), filepath.Join(dir, "empty")
	writeFile(t, good, []byte("an-admin-token-for-tests"))
	writeFile(t, empty, nil)
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"--listen", "[::1]:1", "--http", "localhost:0"}, "<nil>"},
		{[]string{"--listen", ":1"}, "not a loopback address"},
		{[]string{"--http", "0.0.0.0:1"}, "not a loopback address"},
		{append([]string{"--listen", ":1"}, certificate...), "not a loopback address"},
		{[]string{"--listen", ":1", "--admin-token-file", good}, "not a loopback address"},
		{append([]string{"--listen", ":1", "--admin-token-file", good}, certificate...), "<nil>"},
		{[]string{"--listen", ":1", "--insecure"}, "<nil>"},
		{[]string{"--listen", "7420"}, "HOST:PORT"},
		{[]string{"--admin-token-file", empty}, "one word"},
		{[]string{"--tls-cert", good}, "together"},
		{[]string{"--tls-cert", good, "--tls-key", good}, "not a certificate"},
		{[]string{"--above-limit", "maybe"}, "download or refuse"},
		{[]string{"--max-sessions", "0"}, "above zero"},
	} {
		var f serveFlags
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		f.registerServe(flags)
		if err := flags.Parse(c.args); err != nil {
			t.Fatal(err)
		}
		if _, _, err := f.settings(); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: %v, want %q", c.args, err, c.want)
		}
	}
}

func TestEveryFlagOfServeIsDocumented(t *testing.T) {
	manual, flags := readFile(t, "../../docs/daemon.md"), pflag.NewFlagSet("", pflag.ContinueOnError)
	new(serveFlags).registerServe(flags)
	new(serveEditFlags).register(flags)
	flags.VisitAll(func(f *pflag.Flag) {
		if !bytes.Contains(manual, []byte("`--"+f.Name)) {
			t.Errorf("docs/daemon.md lacks --%s", f.Name)
		}
	})
}
