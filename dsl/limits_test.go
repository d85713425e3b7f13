package dsl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/stagegraph"
)

// numbered repeats a format, in which %[1]d counts from 0 and %[2]d from 1.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

type blowUp struct{ name, source, want string }

func blowUps() []blowUp {
	rep := strings.Repeat
	locals := func(lines string) string { return withStage("") + "locals {\n" + lines + "\n}\n" }
	expr := func(text string) string { return locals("x = " + text) }
	stages := func(n int, lines string) string {
		return numbered(n, "stage \"s%[1]d\" {\nuses = \"test/hills@1\"\nid = 1%[2]d\n"+lines+"\n}\n")
	}
	const steps, deep, tokens = "steps, which is the limit", "nest deeper than", "words and signs"
	const fraction = "123456789012345678901234567 / 987654321098765432109876541"
	long := rep("n", 110)
	return []blowUp{
		{"divide by zero", expr("1/0"), "division by zero"},
		{"remainder by zero", expr("5%0"), "division by zero"},
		{"exponent", expr("1e999999999"), "out of range"},
		{"negative exponent", expr("1e-999999999"), "out of range"},
		{"exponent in a string", expr(`"${1e100000000}"`), "out of range"},
		{"digits", expr(rep("9", 200_000)), "out of range"},
		{"brackets", expr(rep("[", 100_000) + rep("]", 100_000)), deep},
		{"a file of brackets", rep("(", MaxSourceBytes-1), deep},
		{"nots", expr(rep("!", 100_000) + "true"), deep},
		{"minuses", expr(rep("-\n", 100_000) + "1"), deep},
		{"blocks", rep("a {\n", 60_000), deep},
		{"templates", expr(rep(`"${`, 80_000)), deep},
		{"directives", expr(`"` + rep("%{if true}", 20_000) + `"`), "conditionals"},
		{"nested for", expr(rep("[for i in [0,1,2,3,4,5,6,7,8,9] : ", 9) + "i" + rep("]", 9)), steps},
		{"deep for", expr(rep("[for i in [0,1] : ", 60) + "i" + rep("]", 60)), steps},
		{"range", expr("range(1e50)"), steps},
		{"range of fractions", expr("range(0, 40000, " + fraction + ")"), steps},
		{"fractions", locals("f = " + fraction + "\nx = [for i in range(99999) : local.f % (local.f / 7)]"), steps},
		{"fractions in strings", expr(`[for i in range(99999) : "a${1.5e-58}"]`), steps},
		{"doubling lists", locals("l0 = [1]\n" + numbered(60, "l%[2]d = concat(local.l%[1]d, local.l%[1]d)\n")), steps},
		{"doubling shared lists", locals("l0 = 1\n" + numbered(60, "l%[2]d = [local.l%[1]d, local.l%[1]d]\n") + "x = local.l60 == local.l60"), steps},
		{"doubling strings", locals("l0 = \"x\"\n" + numbered(60, "l%[2]d = \"${local.l%[1]d}${local.l%[1]d}\"\n")), steps},
		{"squaring", locals("l0 = 3\n" + numbered(60, "l%[2]d = local.l%[1]d * local.l%[1]d\n")), "bits to hold exactly"},
		{"chain of locals", locals(numbered(10_000, "l%[1]d = local.l%[2]d\n")), deep},
		{"cycles of locals", locals(numbered(1500, "l%[1]d = local.l%[2]d\n") + "l1500 = [" + rep("local.l0,", 20_000) + "]"), "form a cycle"},
		{"chain of sums", expr(rep("1+", 45_000) + "1"), deep},
		{"chain of conditionals", expr(rep("true ? 1 : ", 20_000) + "1"), "conditionals"},
		{"chain of splats", expr("[1]" + rep("[*]", 30_000)), "splats"},
		{"chain of dotted splats", expr("[1]" + rep(".*", 1900)), "splat"},
		{"chain of parts", locals("a = 1/0\nx = [for i in range(99999) : [local.a" + rep(".b", 45_000) + "]]"), "division by zero"},
		{"heredoc", expr("<<E\n" + rep("a\n", 100_000) + "E"), "lines and escapes"},
		{"wide heredoc", withStage("octaves = <<-E\n" + rep(" "+rep("a", 250)+"\n", 990) + "E"), "needs <whole number>"},
		{"escapes", expr(`"` + rep("$${", 80_000) + `"`), "lines and escapes"},
		{"open comments", rep("/* ", 80_000), "never closed"},
		{"bytes", rep("#", MaxSourceBytes+1), "bytes, which is the limit"},
		{"tokens", expr("[" + rep("1,", 120_000) + "]"), tokens},
		{"bad characters", rep("@", 99_000), "Invalid character"},
		{"syntax errors", rep("a = 1\n", 24_000), "Attribute redefined"},
		{"unknown blocks", rep("stag {}\n", 24_000), "unknown block"},
		{"unknown locals", locals(numbered(1000, long+"a%[1]d = local."+long+"b%[2]d\n")), "unknown local"},
		{"unknown names", expr("[" + rep("nope,", 49_000) + "]"), "unknown name"},
		{"a mistake at every turn", expr("[for i in range(99999) : [flor(i)]]"), "unknown function"},
		{"unknown parameters", withStage(numbered(12_000, "amp%[1]d = %[2]d\n")), "unknown parameter"},
		{"unknown stages", withStage("") + stages(1999, "owner = \"land\"\nheight = stage.t%[1]d.height"), "unknown stage"},
		{"unknown stages to follow", withStage("after = [for i in range(50000) : stage.b]"), "unknown stage"},
		{"unknown owners", withStage("") + stages(1999, "owner = \"lnd\""), "not in recipe.owners"},
		{"references in an unknown type", strings.Replace(withStage(numbered(10_000, "p%[1]d = stage.a.o%[2]d\n")), "hills", "x", 1), "unknown stage type"},
		{"many cycles", withStage("") + stages(1999, "owner = \"land\"\nafter = [stage.s%[1]d]"), "form a cycle"},
		{"a long switched-off chain", withStage("height = stage.s0.height") + stages(1999, "owner = \"land\"\nenabled = false\nheight = stage.s%[2]d.height"), "unknown stage"},
		{"stages", withStage("") + stages(2000, ""), "above the limit of 2000"},
		{"outputs", strings.Replace(withStage(""), tail, "output {\n"+numbered(64, "o%[1]d_%[2]d = stage.a.steep\n")+"}\n", 1), "more than 64 outputs"},
		{"long label", head + "stage \"" + rep("a", 100_000) + "\" {\n" + rep("region {}\n", 15_000) + "uses = \"test/hills@1\"\n}\n", "longer than 128"},
		{"long name", locals(rep("a", 100_000) + " = 1"), "longer than 128"},
		{"long key", expr(`{"` + rep("a", 100_000) + `" = 1}`), "longer than 128"},
	}
}

func TestBlowUpsAreRefused(t *testing.T) {
	for _, c := range blowUps() {
		t.Run(c.name, func(t *testing.T) {
			recipe, diags := load(t, c.source)
			text := diags.Error()
			if recipe != nil || !diags.HasErrors() || !strings.Contains(text, c.want) {
				t.Errorf("want an error with %q, got:\n%.600s", c.want, text)
			}
			if len(diags) > stagegraph.MaxDiagnostics || len(text) > 1<<20 {
				t.Errorf("%d diagnostics of %d bytes are too many to read", len(diags), len(text))
			}
		})
	}
}

func TestTheLongestChainOfStagesLoads(t *testing.T) {
	const last = stagegraph.MaxStages - 2
	source := withStage("height = stage.s0.height") +
		numbered(last, "stage \"s%[1]d\" {\nuses = \"test/hills@1\"\nid = 1%[2]d\nowner = \"land\"\nheight = stage.s%[2]d.height\n}\n") +
		fmt.Sprintf("stage \"s%d\" {\nuses = \"test/hills@1\"\nid = 2\nowner = \"land\"\n}\n", last)
	if recipe, diags := load(t, source); diags != nil || len(recipe.Plan.Stages) != stagegraph.MaxStages {
		t.Fatal(diags)
	}
}

func TestIncludesAreBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range MaxFiles + 1 {
		write(t, fmt.Sprintf("%d.hcl", i), fmt.Appendf(nil, "include \"%d.hcl\" {}", i+1))
	}
	if _, diags := Load("0.hcl", catalog, nil); !strings.Contains(diags.Error(), "more than 100 files") {
		t.Error(diags)
	}
}
