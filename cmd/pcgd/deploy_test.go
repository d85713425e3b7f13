package main

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// Each file's commands run as they are written, but with their files in one folder and their ports on loopback.
func TestTheDeployedCommandsRun(t *testing.T) {
	dir := t.TempDir()
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "tls.key"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	writeFile(t, filepath.Join(dir, "tls.crt"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	writeFile(t, filepath.Join(dir, "admin.token"), []byte(strings.Repeat("k", 64)+"\n"))
	writeFile(t, filepath.Join(dir, "recipe.hcl"), readFile(t, "testdata/matrix/noise.hcl"))

	commands := map[string][][]string{}
	unit := strings.ReplaceAll(string(readFile(t, "../../deploy/pcgd.service")), "\\\n", "")
	commands["systemd"] = [][]string{strings.Fields(regexp.MustCompile(`ExecStart=\S+ (.*)`).FindStringSubmatch(unit)[1])}
	for _, list := range regexp.MustCompile(`CMD (\[[^\]]*\])`).FindAllStringSubmatch(string(readFile(t, "../../deploy/Dockerfile")), -1) {
		var words []string
		if err := json.Unmarshal([]byte(strings.ReplaceAll(list[1], "\\\n", "")), &words); err != nil {
			t.Fatal(err)
		}
		commands["docker"] = append([][]string{words}, commands["docker"]...) // the health check comes first
	}
	var manifest any
	if err := yaml.Unmarshal(readFile(t, "../../deploy/agones.yaml"), &manifest); err != nil {
		t.Fatal(err)
	}
	container := dig(manifest, "spec", "template", "spec", "containers", 1)
	for _, list := range []any{dig(container, "args"), dig(container, "livenessProbe", "exec", "command"), dig(container, "readinessProbe", "exec", "command")} {
		commands["agones"] = append(commands["agones"], strings.Fields(strings.Trim(fmt.Sprint(list), "[]")))
	}

	for name, list := range commands {
		t.Run(name, func(t *testing.T) {
			serve := list[0]
			for i, word := range serve {
				switch {
				case strings.Contains(word, ":"):
					serve[i] = "127.0.0.1:0"
				case strings.HasPrefix(word, "/var/"):
					serve[i] = filepath.Join(t.TempDir(), "pcgd")
				case strings.Contains(word, "/"):
					serve[i] = filepath.Join(dir, filepath.Base(word))
				}
			}
			ready := background(t, "grpc", serve...)
			ports := strings.NewReplacer("127.0.0.1:7420", ready["grpc"].(string), "127.0.0.1:7421", ready["http"].(string))
			for _, probe := range append(list[1:], []string{"pcgd", "health", "https://127.0.0.1:7421"}, []string{"pcgd", "health", "127.0.0.1:7420"}) {
				last := len(probe) - 1
				if address := ports.Replace(probe[last]); address != probe[last] {
					probe[0], probe[last] = binary, address
				} else {
					t.Fatalf("%q is not about this server", probe)
				}
				if last == 2 {
					if exec.Command(binary, append(probe[1:], "--tls")...).Run() == nil {
						t.Errorf("%q trusts an unknown certificate", probe)
					}
					probe = append(probe, "--ca", "tls.crt")
				}
				output(t, dir, nil, probe...)
			}
		})
	}
}

func TestSystemdAcceptsTheUnit(t *testing.T) {
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		lacks(t, "systemd-analyze")
	}
	unit := filepath.Join(t.TempDir(), "pcgd.service")
	writeFile(t, unit, []byte(strings.ReplaceAll(string(readFile(t, "../../deploy/pcgd.service")), "/usr/local/bin/pcgd", binary)))
	_ = os.Chmod(unit, 0o644) // or it warns
	// It only warns about a misspelt setting.
	if out, err := exec.Command("systemd-analyze", "verify", unit).CombinedOutput(); err != nil || strings.Contains(string(out), "pcgd.service") {
		t.Errorf("%v\n%s", err, out)
	}
}
