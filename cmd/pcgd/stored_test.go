package main

import (
	"bytes"
	"compress/gzip"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// What testdata/stored-1 holds. Users keep such files for good, so neither they nor these ever change.
const (
	storedWorld   = "864e188cbf58036519539597fa46e3fcad31058273c8b456f684fdf71dbda19f"
	storedRegions = "019597727102147ff2b7453c74438131006e056559f85c403815a52ad685b016"
	storedEdits   = "6f1e6e9187e1078cbb381e52172aabf30c0fbf55c9d458af3a22590aad8b5e72"
	storedEndless = "e64c2503fc705931a7996dbe5d5dc7f26e2696fe7e0223340cc2ba574fe3c306"
	storedHidden  = "4557fbaea11ebbcaa9fbcb2dd267270a54c07661d5abc5bf2ae8a1cc17829bd5"
	storedAdmin   = "an-admin-token-for-tests"
)

// storedCopy is a copy of testdata/stored-1, in which commands run.
type storedCopy struct {
	*testing.T
	dir string
}

func copyStored(t *testing.T) storedCopy {
	t.Parallel()
	s := storedCopy{t, t.TempDir()}
	s.check(os.CopyFS(s.dir, os.DirFS("testdata/stored-1")))
	packed, err := gzip.NewReader(bytes.NewReader(readFile(t, s.path("state/state.db.gz"))))
	s.check(err)
	database, err := io.ReadAll(packed)
	s.check(err)
	writeFile(t, s.path("state/state.db"), database)
	key, err := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	s.check(err)
	s.check(os.WriteFile(s.path("state/key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	writeFile(t, s.path("admin"), []byte(storedAdmin))
	return s
}

func (s storedCopy) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s storedCopy) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// prints runs a command that must succeed, and print each of some texts.
func (s storedCopy) prints(line string, texts ...string) string {
	s.Helper()
	out := string(output(s.T, s.dir, nil, append([]string{binary}, strings.Fields(line)...)...))
	for _, text := range texts {
		if !strings.Contains(out, text) {
			s.Errorf("%s does not print %q:\n%s", line, text, out)
		}
	}
	return out
}

func (s storedCopy) serve(flags ...string) string {
	s.Helper()
	return startDaemon(s.T, append(flags, "--in-process", "--no-cache", "--state", s.path("state"), "--admin-token-file", s.path("admin"))...).GRPC
}

// contents returns every file, by its path.
func (s storedCopy) contents() map[string]string {
	all := map[string]string{}
	s.check(filepath.WalkDir(s.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path] = string(readFile(s.T, path))
		}
		return err
	}))
	return all
}

func TestStoredWorldsOpenWhole(t *testing.T) {
	s := copyStored(t)
	s.prints("verify world --json", `"ok": true`, `"pages": 24`, storedWorld, storedEdits, `"features": 2`, `"digs": 2`)
	s.prints("inspect world", "1 spawn, 1 extraction, 1 POI", "primary 311 m", storedRegions, "water: height")
	s.prints("inspect world --records scatter", "oak")
	s.prints("inspect world --records materials", "grass", "rock")
	s.prints("verify hidden --json", `"ok": true`, storedHidden)
	s.prints("export world --format offsets -o again.pcgoffsets", "offsets of 74 samples")
}

func TestStoredRecipesBuildTheSame(t *testing.T) {
	s := copyStored(t)
	s.prints("build recipes/whole.hcl --in-process --no-cache -o built", storedWorld)
	s.prints("diff recipes/whole.hcl world --exit-code")
	s.prints("freeze --check recipes/plain.hcl --json", `"outcome": "unchanged"`)

	// Only the baseline's plan has a parameter's old value.
	recipe := s.path("recipes/plain.hcl")
	writeFile(t, recipe, bytes.Replace(readFile(t, recipe), []byte("wavelength = 80"), []byte("wavelength = 90"), 1))
	if _, all := refusal(t, s.dir, "freeze", "--check", recipe); !strings.Contains(all, "from 80 to 90") {
		t.Errorf("the baseline was not read:\n%s", all)
	}
}

func TestAStoredSweepGoesOn(t *testing.T) {
	s := copyStored(t)
	before := readFile(t, s.path("sweep/sweep.csv"))
	s.prints("sweep recipes/plain.hcl --in-process --seeds 1..3 -o sweep", "1 measured now, 2 earlier")
	if after := readFile(t, s.path("sweep/sweep.csv")); !bytes.HasPrefix(after, before) {
		t.Errorf("the table was\n%s\nand is\n%s", before, after)
	}
}

func TestAStoredPluginManifestNamesItsProgram(t *testing.T) {
	s := copyStored(t)
	program := installUnruly(t, s.path("plugin/unruly"+filepath.Ext(binary)), "mine 1")
	noiseRecipe(t, s.path("mine.hcl"), "mine", "")
	s.prints("validate mine.hcl --plugin mine=plugin", "is valid")
	if !wasStarted(program) {
		t.Error("another program was started")
	}
}

func TestAStoredStateIsServedAndItsEditsUndone(t *testing.T) {
	s := copyStored(t)
	at := s.serve(s.path("recipes/whole.hcl"), "--seed", "2")
	s.prints("join "+at+" --token-file token --no-cache --download -o joined", "as player ana", storedWorld, "revision 9, state "+storedEdits)

	edit := "edit " + at + " --token-file token "
	s.prints(edit+"raise --at 100,100 --radius 30 --amount 3 --id hill --json", `"repeated": true`, `"revision": 1,`)
	// The crater comes back, and then it, the fill, the dig, the corridor, the plate, the stamp and the paint go.
	s.prints(edit+"redo", "91997b54e0e642f2")
	for _, state := range []string{storedEdits, "2825082ec2059f47", "a930a6319e70db0c", "ddf3158f50d12394", "c3a8d4237d81cd24", "301be3571a09e8ef", "329b797139eeb50a"} {
		s.prints(edit+"undo", state)
	}

	const admin = " --token-file admin "
	s.prints("edit "+at+admin+"load world/edits.pcgedits", storedEdits)
	s.prints("edit "+at+admin+"status --match endless", storedEndless, "5eb31eeddf9d5949")
	s.prints("stream "+at+admin+"--match endless --tile -3,4 --json", `"same": true`)
	s.prints("join "+at+admin+"--match hidden --no-cache", storedHidden, "hidden by the server")
	s.prints("match create "+at+admin+"plain@3 --seed 7", storedEndless)
}

func TestAStoredStateRebuildsItsWorldsFromItsPlans(t *testing.T) {
	s := copyStored(t)
	s.check(os.RemoveAll(s.path("state/worlds")))
	at := s.serve("--no-match") + " --token-file admin"
	for deadline := time.Now().Add(time.Minute); strings.Count(s.prints("match list "+at), "ready") < 3 && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	s.prints("match list "+at+" --json", storedWorld, storedEndless, storedHidden)
	s.prints("edit "+at+" status --match endless", "5eb31eeddf9d5949")
}

func TestALaterVersionIsRefusedAndLeftAlone(t *testing.T) {
	text := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	}
	afterMagic := func(data []byte) []byte { data[8] = 2; return data }
	// The version is under a checksum in these two, which a later release would write correctly.
	log := func(data []byte) []byte {
		sum := crc32.Checksum(afterMagic(data)[:28], crc32.MakeTable(crc32.Castagnoli))
		return slices.Concat(data[:28], []byte{byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)}, data[32:])
	}
	journal := func(data []byte) []byte {
		header, rows, _ := bytes.Cut(text(`"version":1`, `"version":2`)(data[9:]), []byte("\n"))
		return fmt.Appendf(nil, "%08x %s\n%s", crc32.ChecksumIEEE(header), header, rows)
	}
	manifest, lock := text(`"version": 1`, `"version": 2`), text("format  = 1", "format  = 2")
	for _, c := range []struct {
		files   string
		advance func([]byte) []byte
		command string
		says    string
	}{
		{"world/manifest.json", manifest, "verify world", "version 2"},
		{"world/manifest.json", manifest, "build recipes/plain.hcl -o world", "version 2"},
		{"world/edits.pcgedits", afterMagic, "export world --format npy --surface modified -o out.npy", "version 2"},
		{"world/edits.pcgedits", afterMagic, "join -o world", "version 2"},
		{"recipes/hand.pcgoffsets", afterMagic, "build recipes/plain.hcl", "version 2"},
		{"recipes/plain.lock.hcl", lock, "freeze recipes/plain.hcl", "format 2"},
		{"recipes/plain.baseline.json", text(`"format": 1`, `"format": 2`), "freeze recipes/plain.hcl --no-report", "format 2"},
		{"sweep/sweep.journal", journal, "sweep recipes/plain.hcl --seeds 1..3 -o sweep", "other measures or formats"},
		{"state/edits/*/log-*", log, "serve recipes/whole.hcl --seed 2 --state state --listen 127.0.0.1:0", "version 2"},
	} {
		t.Run(filepath.Base(c.files)+" "+strings.Fields(c.command)[0], func(t *testing.T) {
			s := copyStored(t)
			paths, _ := filepath.Glob(s.path(c.files))
			for _, path := range paths {
				writeFile(t, path, c.advance(readFile(t, path)))
			}
			if strings.HasPrefix(c.command, "join") {
				c.command += " " + startDaemon(t, s.path("recipes/whole.hcl"), "--seed", "1").GRPC
			}
			before := s.contents()
			if _, all := refusal(t, s.dir, strings.Fields(c.command)...); !strings.Contains(all, c.says) {
				t.Errorf("it does not say %q:\n%s", c.says, all)
			}
			after := s.contents()
			// A server notes its start before it reads any edits.
			after[s.path("state/state.db")] = before[s.path("state/state.db")]
			if !maps.Equal(before, after) {
				t.Error("files were changed")
			}
		})
	}
}
