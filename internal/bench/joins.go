package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// joins times a client of alpine from its start to its exit, beside an idle server on loopback.
func (b *bench) joins() {
	server := exec.Command(b.binary, "serve", alpine, "--seed", "1", "--json", "--no-cache", "--listen", "127.0.0.1:0", "--state", filepath.Join(b.dir, "state"))
	stdout := must(server.StdoutPipe())
	check(server.Start())
	defer func() { _ = server.Process.Signal(os.Kill); _ = server.Wait() }()
	var ready struct{ GRPC string }
	check(json.NewDecoder(stdout).Decode(&ready))
	for _, c := range []struct{ work, flag string }{{"A clean join of `alpine`", "--download=false"}, {"A join of `alpine` with `--download`", "--download"}} {
		var times []float64
		var joined struct {
			Bytes float64 `json:"bytes_received"`
		}
		for range 5 {
			times = append(times, seconds(func() {
				check(json.Unmarshal(must(exec.Command(b.binary, "join", ready.GRPC, "--json", "--no-cache", c.flag).Output()), &joined))
			}))
		}
		b.measureY()
		fmt.Printf("| %s | %s, %.1f KB received | | | |\n", c.work, b.inY(median(times)), joined.Bytes/1000)
	}
}
