package main

import (
	"encoding/json"
	"fmt"
)

// streaming walks 20 km through endless, with a kilometre around the walker loaded.
func (b *bench) streaming() {
	for _, way := range []struct{ name, flag string }{{"plugins in processes", "--in-process=false"}, {"in process", "--in-process"}} {
		var walk struct {
			Rate float64 `json:"tiles_per_second"`
			Legs []struct{ Bytes int64 }
		}
		best := 0.0
		for range 3 {
			check(json.Unmarshal([]byte(run(b.binary, "stream", "examples/endless.hcl", "--walk", "0,0,20000,0", "--json", way.flag)), &walk))
			best = max(best, walk.Rate)
		}
		fmt.Printf("| Stream `endless` along 20 km, %s | %.0f tiles a second, within %d MiB | | | |\n", way.name, best, walk.Legs[len(walk.Legs)-1].Bytes>>20)
	}
}
