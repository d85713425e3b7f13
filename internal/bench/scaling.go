package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// cost is a build's median time and its peak memory.
type cost struct{ seconds, mebibytes float64 }

func (b *bench) cost(recipe string, flags ...string) cost {
	flags = append(flags, "--no-cache")
	memory := peakMemory(b.command(recipe, flags...))
	return cost{median([]float64{b.build(recipe, flags...), b.build(recipe, flags...), b.build(recipe, flags...)}), memory}
}

func (b *bench) growth(work string, small, large cost, target float64) {
	row(work+", time", "%.3f ×", large.seconds/small.seconds, target, b.against(large.seconds, small.seconds), "")
	if small.mebibytes > 0 {
		row(work+", memory", "%.3f ×", large.mebibytes/small.mebibytes, target, fmt.Sprintf(" (%.0f MiB against %.0f)", large.mebibytes, small.mebibytes), "")
	}
}

// sizes builds at four sides. hills covers more land as it grows, and alpine the same land more finely.
func (b *bench) sizes() {
	for _, c := range []struct{ name, recipe string }{{"hills", hills}, {"alpine", alpine}} {
		var costs []cost
		for _, side := range []int{2049, 4097, 8193, 16385} {
			costs = append(costs, b.cost(c.recipe, "--var", "side="+strconv.Itoa(side)))
		}
		b.growth("`"+c.name+"` at 8193² against 2049²", costs[0], costs[2], 18)
		b.growth("`"+c.name+"` at 16385² against 4097²", costs[1], costs[3], 18)
	}
}

// stages builds 20 and 200 stages at 4097², in pairs: one makes noise, and the next adds it to the ground.
func (b *bench) stages() {
	chain := func(stages int) cost {
		source := "recipe \"chain\" {\nversion = 1\nowners = [\"all\"]\n}\ndomain {\nsamples = [4097, 4097]\nspacing = 0.5\n}\n"
		for id := 1; id <= stages; id++ {
			uses, rest := "noise", "amplitude = 5\nwavelength = 500\noctaves = 8"
			if id%2 == 0 {
				uses, rest = "combine", fmt.Sprintf("height = stage.s%d.height\nother = stage.s%d.height", max(id-2, 1), id-1)
			}
			source += fmt.Sprintf("stage \"s%d\" {\nuses = \"macro/%s@1\"\nid = %[1]d\nowner = \"all\"\n%[3]s\n}\n", id, uses, rest)
		}
		path := filepath.Join(b.dir, "chain.hcl")
		check(os.WriteFile(path, fmt.Appendf(nil, "%soutput {\nheight = stage.s%d.height\n}\n", source, stages), 0o666))
		return b.cost(path)
	}
	b.growth("200 stages against 20", chain(20), chain(200), 10)
}
