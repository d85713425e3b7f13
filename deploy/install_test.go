// Package deploy tests what a release installs, by making one from a tagged clone of the last commit.
package deploy

import (
	"bufio"
	"bytes"
	"debug/buildinfo"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

const version = "1.99.0"

func command(t *testing.T, dir string, env []string, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &bytes.Buffer{}
	return cmd
}

// run returns what a command prints. A nil env is the test's own.
func run(t *testing.T, dir string, env []string, words ...string) string {
	t.Helper()
	cmd := command(t, dir, env, words...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", words, err, out, cmd.Stderr)
	}
	return string(out)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expect(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%.500s", what, want, text)
		}
	}
}

// taggedClone commits and tags a release in a clone, and so leaves the repository as it is.
// The commit is the same each time, and has never been built untagged, which Go would remember.
func taggedClone(t *testing.T) string {
	t.Helper()
	if os.Getenv("PCGD_TEST_ALL") == "" || runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Skip("needs git, goreleaser and dpkg on linux/amd64; set PCGD_TEST_ALL, as .ci/run does")
	}
	dir, root := t.TempDir(), strings.TrimSpace(run(t, ".", nil, "git", "rev-parse", "--show-toplevel"))
	run(t, dir, nil, "git", "clone", "--depth=1", "--no-tags", "file://"+root, ".")
	env := os.Environ()
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=2026-01-01T00:00:00Z")
	}
	run(t, dir, env, "git", "commit", "--no-gpg-sign", "--allow-empty", "-m", "Release")
	run(t, dir, nil, "git", "tag", "--no-sign", "v"+version)
	return dir
}

func TestGoInstall(t *testing.T) {
	clone, home := taggedClone(t), t.TempDir()
	// The caches and the flags that key them are kept, or this would download and compile everything.
	env := []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GOPROXY=off"}
	for _, name := range []string{"GOMODCACHE", "GOCACHE", "GOFLAGS", "CGO_ENABLED"} {
		env = append(env, name+"="+strings.TrimSpace(run(t, ".", nil, "go", "env", name)))
	}
	run(t, clone, env, "go", "telemetry", "off") // or a child of go may still be writing when the home is removed
	run(t, clone, env, "go", "install", "./cmd/pcgd")
	firstUse(t, filepath.Join(home, "go/bin/pcgd"))
}

func release(t *testing.T) (dist string) {
	t.Helper()
	clone := taggedClone(t)
	run(t, clone, append(os.Environ(), "PCGD_LINUX_AMD64_ONLY=1"), "goreleaser", "release", "--skip=publish")
	return filepath.Join(clone, "deploy/dist")
}

func TestRelease(t *testing.T) {
	const archive, deb = "pcgd_" + version + "_linux_amd64", "pcgd_" + version + "_amd64.deb"
	dist, dir := release(t), t.TempDir()
	expect(t, "the checksums", run(t, dist, nil, "sha256sum", "--check", "SHA256SUMS"), archive+".tar.gz: OK", deb+": OK")
	run(t, dist, nil, "tar", "-xf", archive+".tar.gz", "-C", dir)
	unpacked := filepath.Join(dir, archive)
	program, notices := filepath.Join(unpacked, "pcgd"), read(t, unpacked, "THIRD-PARTY-NOTICES.txt")

	t.Run("archive", func(t *testing.T) {
		expect(t, "its listing", run(t, dist, nil, "tar", "-tf", archive+".tar.gz"),
			archive+"/LICENSE\n", archive+"/README.md\n", archive+"/docs/installing.md\n", archive+"/completions/_pcgd\n")
		firstUse(t, program)
	})

	t.Run("notices", func(t *testing.T) {
		linked, err := buildinfo.ReadFile(program)
		if err != nil || len(linked.Deps) == 0 {
			t.Fatal(linked, err)
		}
		for _, module := range linked.Deps {
			expect(t, "the file", notices, "\n"+module.Path+" "+module.Version+"\n")
		}
		expect(t, "the file", notices, "\nGo 1.", "three.js authors", "Bigelow & Holmes", "go mod download github.com/hashicorp/hcl/v2@",
			"\ngithub.com/inconshreveable/mousetrap ") // linked on Windows only
		expect(t, "the program's settings", linked.String(), "CGO_ENABLED=0", "-trimpath=true")
	})

	t.Run("deb", func(t *testing.T) {
		root := t.TempDir()
		run(t, dist, nil, "dpkg-deb", "--raw-extract", deb, root)
		expect(t, "control", read(t, root, "DEBIAN/control"), "Package: pcgd\n", "Version: "+version+"\n", "Architecture: amd64\n")
		if read(t, root, "usr/bin/pcgd") != read(t, program) {
			t.Error("its program is not the archive's")
		}
		for path, want := range map[string]string{
			"usr/lib/systemd/system/pcgd.service":           "ExecStart=/usr/bin/pcgd serve",
			"usr/share/bash-completion/completions/pcgd":    "bash completion",
			"usr/share/zsh/vendor-completions/_pcgd":        "#compdef pcgd",
			"usr/share/fish/vendor_completions.d/pcgd.fish": "complete -c pcgd",
			"usr/share/doc/pcgd/copyright":                  read(t, unpacked, "LICENSE") + "\n" + notices,
			"usr/share/doc/pcgd/docs/deploying.md":          "# Deploying",
		} {
			expect(t, path, read(t, root, path), want)
		}
		for line := range strings.Lines(run(t, dist, nil, "dpkg-deb", "--contents", deb)) {
			entry, mode := strings.Fields(line), "-rw-r--r--"
			if path := entry[5]; strings.HasSuffix(path, "/") || path == "./usr/bin/pcgd" {
				mode = line[:1] + "rwxr-xr-x"
			}
			if entry[0] != mode || entry[1] != "root/root" || !strings.HasPrefix(entry[5], "./usr/") {
				t.Errorf("it holds %s", line)
			}
		}
		if script := read(t, root, "DEBIAN/postinst"); strings.Count(script, "systemctl") != strings.Count(script, "systemctl daemon-reload") {
			t.Errorf("installing does more than reload the units:\n%s", script)
		}
	})

	t.Run("reproducible", func(t *testing.T) {
		if first, second := read(t, dist, "SHA256SUMS"), read(t, release(t), "SHA256SUMS"); first != second {
			t.Errorf("one clone gives\n%sand another\n%s", first, second)
		}
	})
}

// firstUse is a new user's: an empty folder, an empty home, and no other program to be found.
func firstUse(t *testing.T, pcgd string) {
	dir, env := t.TempDir(), []string{"HOME=" + t.TempDir()}
	expect(t, "the version", run(t, dir, env, pcgd, "version"), "pcgd v"+version+" (")
	run(t, dir, env, pcgd, "init", "mine")
	run(t, dir, env, pcgd, "build", "mine.hcl")
	expect(t, "the preview", read(t, dir, "mine.world/preview.png"), "PNG")

	server := start(t, dir, env, pcgd, "serve", "mine.hcl", "--json", "--listen", "127.0.0.1:0")
	var joined report
	said := run(t, dir, []string{"HOME=" + t.TempDir()}, pcgd, "join", server.GRPC, "--json", "-o", "joined.world")
	if err := json.Unmarshal([]byte(said), &joined); err != nil || joined.Digests.World == "" || joined.Digests != server.Digests {
		t.Errorf("the server has %v, and the client says %s", server.Digests, said)
	}
	run(t, dir, env, pcgd, "verify", "joined.world")

	studio := start(t, dir, env, pcgd, "studio", "mine.hcl", "--json", "--http", "127.0.0.1:0")
	await(t, "http://"+studio.HTTP+"/", "app.js")
	await(t, "http://"+studio.HTTP+"/app.js", "three.js")
	await(t, "http://"+studio.HTTP+"/api/events", `"digests"`)
}

type report struct {
	GRPC, HTTP string
	Digests    struct{ World string }
}

// start runs a server until the test ends, and returns its first line.
func start(t *testing.T, dir string, env []string, words ...string) (ready report) {
	t.Helper()
	cmd := command(t, dir, env, words...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start pcgd", err)
	}
	t.Cleanup(func() {
		if _ = cmd.Wait(); !cmd.ProcessState.Success() {
			t.Errorf("%q: %v\n%s", words, cmd.ProcessState, cmd.Stderr)
		}
	})
	if err := json.NewDecoder(stdout).Decode(&ready); err != nil || ready.GRPC+ready.HTTP == "" {
		t.Fatalf("%q gave no address: %v", words, err)
	}
	return ready
}

// await reads an answer, which may be a stream, until it holds some text.
func await(t *testing.T, url, want string) {
	t.Helper()
	answer, err := (&http.Client{Timeout: 3 * time.Minute}).Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = answer.Body.Close() }()
	for lines := bufio.NewReader(answer.Body); ; {
		if line, err := lines.ReadString('\n'); strings.Contains(line, want) {
			return
		} else if err != nil {
			t.Fatalf("%s never gave %s: %v", url, want, err)
		}
	}
}
