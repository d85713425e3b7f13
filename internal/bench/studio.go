package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/pcgd/pcgd/internal/studio"
)

// studio times a save that changes the seed, so that no stage is cached, until the event of its quick preview.
func (b *bench) studio() {
	dir := filepath.Join(b.dir, "studio")
	check(os.CopyFS(dir, os.DirFS("examples")))
	recipe := filepath.Join(dir, filepath.Base(alpine))
	source := must(os.ReadFile(recipe))
	b.emptyCache()
	cmd := exec.Command(b.binary, "studio", recipe, "--json", "--http", "127.0.0.1:0", "--cache-dir", filepath.Join(b.dir, "cache"))
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	defer func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	}()
	var ready struct{ HTTP string }
	if check(json.NewDecoder(out).Decode(&ready)); ready.HTTP == "" {
		log.Panic("the studio gave no address")
	}
	answer, err := http.Get("http://" + ready.HTTP + "/api/events")
	check(err)
	defer func() { _ = answer.Body.Close() }()
	events := bufio.NewReader(answer.Body)
	until := func(met func(studio.State) bool) {
		for {
			var state studio.State
			if data, ok := bytes.CutPrefix(must(events.ReadBytes('\n')), []byte("data: ")); ok {
				if check(json.Unmarshal(data, &state)); state.Error != nil {
					log.Panic(state.Error.Message)
				} else if met(state) {
					return
				}
			}
		}
	}
	var times []float64
	for seed := uint64(2); seed <= 6; seed++ {
		until(func(s studio.State) bool { return s.Building == nil })
		changed := regexp.MustCompile(`(?m)^  seed += \d+`).ReplaceAll(source, fmt.Appendf(nil, "  seed = %d", seed))
		times = append(times, seconds(func() {
			check(os.WriteFile(recipe, changed, 0o666))
			until(func(s studio.State) bool { return s.World.Seed.Initial == seed })
		}))
	}
	until(func(s studio.State) bool { return s.Building == nil })
	b.measureY()
	b.timeRow("`alpine` in the studio, from a save to its quick preview, the median of 5", median(times), 0.3, "")
}
