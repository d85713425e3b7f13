package stagegraph

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// ReadAsset returns the content of the file that a recipe names.
type ReadAsset func(path String) ([]byte, error)

// Compile checks a specification and rounds it into a plan. It reports every mistake
// that it can, in a stable order. The recipe is nil if any of them is an error, or if a
// parameter is Invalid.
func Compile(spec Spec, catalog Catalog, read ReadAsset) (*Recipe, Diagnostics) {
	c := &compiler{
		catalog: catalog, read: read,
		recipe:  &Recipe{Plan: &Plan{}, Assets: map[stage.AssetID][]byte{}},
		ids:     map[string]uint32{},
		places:  map[site]Pos{{}: {File: spec.File}},
		files:   map[String]stage.AssetID{},
		schemas: map[uint32]*stage.Schema{},
	}
	c.compile(spec)
	if c.diags.HasErrors() || c.incomplete {
		return nil, c.diags.Sorted()
	}
	return c.recipe, c.diags.Sorted()
}

type compiler struct {
	catalog Catalog
	read    ReadAsset
	recipe  *Recipe
	diags   Diagnostics
	ids     map[string]uint32 // by label
	labels  []string
	places  map[site]Pos
	files   map[String]stage.AssetID
	schemas map[uint32]*stage.Schema
	// brokenLink is set once a reference could not be followed.
	brokenLink bool
	// incomplete is set once a parameter is left out for an error that the caller has reported.
	incomplete bool
}

func (c *compiler) compile(spec Spec) {
	plan := c.recipe.Plan
	stages := blocksOf(spec.Blocks, "stage")
	if len(stages) > MaxStages {
		c.diags.Errorf(stages[MaxStages].Pos, "the recipe has %d stages, above the limit of %d", len(stages), MaxStages)
		return
	}
	ids := c.declare(stages)
	if b := c.single(spec, "recipe", `recipe "name" { owners = ["land"] }`); b != nil {
		c.recipeBlock(b)
	}
	if b := c.single(spec, "domain", "domain { samples = [4097, 4097] … spacing = 0.5 }"); b != nil {
		plan.Domain = domainFrom(c.convert(b, writable(domainParams), nil, scope{"domain", site{path: "domain."}}))
		c.report(plan.Domain.problems())
	}
	for i, b := range stages {
		plan.Stages = append(plan.Stages, c.stageBlock(b, ids[i]))
	}
	if b := c.single(spec, "output", "output { height = stage.NAME.height }"); b != nil {
		c.outputBlock(b)
	}

	var cycles [][]uint32
	plan.Stages, cycles = order(plan.Stages)
	index := plan.index()
	for _, cycle := range cycles {
		c.brokenLink = true
		c.reportCycle(index, cycle)
	}
	if plan.Owners != nil {
		c.report(plan.ownerProblems())
	}
	c.report(newLinker(plan, c.schemas).problems())
	c.warnOfUnused()
	if !c.diags.HasErrors() && !c.incomplete {
		c.finish()
	}
}

// finish makes the checks that need a whole, valid plan.
func (c *compiler) finish() {
	plan := c.recipe.Plan
	if _, err := plan.Bind(c.catalog); err != nil {
		p := problem{message: err.Error()}
		errors.As(err, &p)
		c.report([]problem{p})
	} else if size := len(plan.Encode()); size > MaxPlanBytes {
		c.diags.Errorf(c.places[site{}], "the plan takes %d bytes, above the limit of %d; move long lists into files", size, MaxPlanBytes)
	}
}

func blocksOf(blocks []Block, blockType string) (found []*Block) {
	for i := range blocks {
		if blocks[i].Type == blockType {
			found = append(found, &blocks[i])
		}
	}
	return found
}

// single returns the one block of a type that a recipe must have.
func (c *compiler) single(spec Spec, blockType, example string) *Block {
	found := blocksOf(spec.Blocks, blockType)
	if len(found) == 0 {
		c.diags.Errorf(Pos{File: spec.File, Line: 1, Column: 1}, "there is no %s block; add one, such as: %s", blockType, example)
		return nil
	}
	for _, b := range found[1:] {
		c.diags.Errorf(b.Pos, "a second %s block; merge it into the one at %v", blockType, found[0].Pos)
	}
	c.places[site{path: blockType}] = found[0].Pos
	return found[0]
}

func (c *compiler) report(found []problem) {
	for _, p := range found {
		block, _, _ := strings.Cut(p.path, ".")
		for _, s := range []site{p.site, {p.stage, block}, {stage: p.stage}} {
			if pos, ok := c.places[s]; ok {
				c.diags.Errorf(pos, "%s", p.message)
				break
			}
		}
	}
}

// declare returns each stage's id. One that is missing or taken is reported and replaced
// with a free one, so that the rest of the recipe can still be checked.
func (c *compiler) declare(stages []*Block) []uint32 {
	ids := make([]uint32, len(stages))
	holders := map[uint32]*Block{}
	for i, b := range stages {
		ids[i] = c.uniqueID(b, fmt.Sprintf("stage %q", b.Label), holders)
	}
	spare := uint32(math.MaxUint32)
	for i, b := range stages {
		for ; ids[i] == 0; spare-- {
			if holders[spare] == nil {
				ids[i] = spare
			}
		}
		c.places[site{stage: ids[i]}] = b.Pos
		if first, taken := c.ids[b.Label]; taken {
			c.diags.Errorf(b.Pos, "stage %q is already declared at %v; give each stage its own label", b.Label, c.places[site{stage: first}])
			continue
		}
		c.ids[b.Label] = ids[i]
		c.labels = append(c.labels, b.Label)
	}
	return ids
}

var (
	idParam         = stage.Param{Name: "id", Type: stage.TypeInteger, Required: true, Min: 1, Max: math.MaxUint32}
	usesParam       = stage.Param{Name: "uses", Type: stage.TypeText, Required: true}
	ownerParam      = stage.Param{Name: "owner", Type: stage.TypeText, Required: true}
	enabledParam    = stage.Param{Name: "enabled", Type: stage.TypeBool, Max: 1}
	resolutionParam = stage.Param{Name: "resolution", Type: stage.TypeLength, Min: 1, Max: maxSpacing * MaxStep}
)

// uniqueID returns a block's id, or 0 if it has none that no other holder has.
func (c *compiler) uniqueID(b *Block, subject string, holders map[uint32]*Block) uint32 {
	id := uint32(intOf(c.attribute(b, &idParam, scope{subject: subject})))
	if first := holders[id]; first != nil {
		c.diags.Errorf(b.attr("id").Pos, "%s has the duplicate id %d, which %s %q at %v has already; give each its own id",
			subject, id, first.Type, first.Label, first.Pos)
		return 0
	}
	if id != 0 {
		holders[id] = b
	}
	return id
}

func (c *compiler) recipeBlock(b *Block) {
	c.recipe.Name, c.recipe.Seed = b.Label, 1
	c.recipe.Plan.setSettings(c.convert(b, recipeParams, []string{"seed"}, scope{"recipe", site{path: "recipe."}}))
	if a := b.attr("owners"); a != nil {
		if list, ok := a.Value.([]any); ok && len(list) == 0 {
			c.diags.Errorf(a.Pos, "recipe: owners is empty; list the owners of the stages, from first to last")
		}
	}
	a := b.attr("seed")
	if a == nil {
		return
	}
	var text string
	switch v := a.Value.(type) {
	case Invalid:
		return
	case *big.Rat:
		text = v.RatString()
	case String:
		text = v.Text
	}
	var err error
	if c.recipe.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		c.diags.Errorf(a.Pos, "recipe: seed is %s; use a whole number from 0 to %d", Describe(a.Value), uint64(math.MaxUint64))
	}
}

func (c *compiler) stageBlock(b *Block, id uint32) Stage {
	s := Stage{ID: id, Label: b.Label, Step: 1}
	in := scope{s.String(), site{stage: id}}
	if owner := c.attribute(b, &ownerParam, in); owner != nil {
		if s.Owner = textOf(owner); s.Owner == "" {
			c.diags.Errorf(b.attr("owner").Pos, "%v has an empty owner; name one of recipe.owners", &s)
		}
	}
	s.Disabled = stage.Equal(c.attribute(b, &enabledParam, in), boolean(false))
	resolution := fixed.Length(intOf(c.attribute(b, &resolutionParam, in)))
	for spacing := c.recipe.Plan.Domain.Spacing; spacing > 0 && s.Step < MaxStep && spacing*fixed.Length(2*s.Step) <= resolution; {
		s.Step *= 2
	}
	var check func(*stage.Schema, stage.Args) error
	if uses := c.attribute(b, &usesParam, in); uses != nil {
		u, provider, schema, err := c.catalog.Find(textOf(uses))
		if err != nil {
			c.diags.Errorf(b.attr("uses").Pos, "%v: %v", &s, err)
		} else {
			s.Uses, s.Outside, s.Decides = u, provider.identity(), schema.Decides
			c.schemas[id], check = schema, provider.Check
		}
	}
	if schema := c.schemas[id]; schema != nil {
		before := len(c.diags)
		s.Args = c.convert(b, schema.Params, stage.Reserved(), in)
		var err error
		c.schemas[id], err = schema.For(s.Args)
		if err == nil && len(c.diags) == before && check != nil && checkArgs(schema.Params, s.Args, "") == nil {
			err = check(schema, s.Args)
		}
		if err != nil {
			c.diags.Errorf(b.Pos, "%v: %v", &s, err)
		}
	} else {
		s.Args = c.linksOnly(b, in)
	}
	s.After = c.after(b, in)
	s.After = s.canonicalAfter()
	return s
}

func (c *compiler) after(b *Block, in scope) (ids []uint32) {
	a := b.attr("after")
	if a == nil {
		return nil
	}
	c.places[in.at("after")] = a.Pos
	items, isList := a.Value.([]any)
	if !isList {
		items = []any{a.Value}
	}
	for _, item := range items {
		ref, isRef := item.(Reference)
		if _, invalid := item.(Invalid); invalid {
			c.brokenLink = true
			continue
		}
		if !isList || !isRef || ref.Output != "" {
			c.brokenLink = true
			c.diags.Errorf(a.Pos, "%s: after needs a list of stages, such as [stage.hills], not %s", in.subject, Describe(item))
		} else if id, err := c.stageID(ref.Stage); err != nil {
			c.diags.Errorf(a.Pos, "%s: after %v", in.subject, err)
		} else {
			ids = append(ids, id)
			continue
		}
		if len(c.diags) > MaxDiagnostics {
			break
		}
	}
	return ids
}

func (c *compiler) outputBlock(b *Block) {
	params := []stage.Param{{Name: HeightOutput, Type: stage.TypeInput, Required: true}}
	for _, a := range b.Attrs {
		if len(params) == MaxOutputs && a.Name != HeightOutput {
			c.diags.Errorf(a.Pos, "output: there are more than %d outputs, which is the limit", MaxOutputs)
			return
		}
		if a.Name != HeightOutput {
			params = append(params, stage.Param{Name: a.Name, Type: stage.TypeInput})
		}
	}
	for _, a := range c.convert(b, params, nil, scope{"output", site{path: "output."}}) {
		link, _ := a.Value.(stage.Link)
		c.recipe.Plan.Outputs = append(c.recipe.Plan.Outputs, Binding{a.Name, link})
	}
}

func (c *compiler) reportCycle(stages map[uint32]*Stage, cycle []uint32) {
	first, second := stages[cycle[0]], cycle[1%len(cycle)]
	var names []string
	for _, id := range append(cycle, cycle[0]) {
		names = append(names, stages[id].Name())
	}
	at, edges := site{first.ID, "after"}, first.Edges()
	if i := slices.IndexFunc(edges, func(e Edge) bool { return e.Link.Stage == second }); i >= 0 {
		at.path = edges[i].Param
	}
	c.report([]problem{{at, fmt.Sprintf("the stages form a cycle, in which each needs the next: %s; remove one of these references", strings.Join(names, " -> "))}})
}

// warnOfUnused counts the inputs of a switched-off stage as used, since switching is
// meant to be quick to undo. It keeps quiet after a broken reference, which may be the cause.
func (c *compiler) warnOfUnused() {
	plan := c.recipe.Plan
	if c.brokenLink || len(plan.Outputs) == 0 {
		return
	}
	stages, needed := plan.index(), map[uint32]bool{}
	var need func(id uint32)
	need = func(id uint32) {
		if !needed[id] {
			needed[id] = true
			for _, earlier := range stages[id].predecessors() {
				need(earlier)
			}
		}
	}
	for _, b := range plan.Outputs {
		need(b.Link.Stage)
	}
	for _, s := range plan.Stages {
		if s.Decides {
			need(s.ID)
		}
	}
	for i := range plan.Stages {
		if s := &plan.Stages[i]; !needed[s.ID] {
			c.diags = append(c.diags, Diagnostic{Pos: c.places[site{stage: s.ID}], Severity: Warning,
				Message: fmt.Sprintf("no output needs %v, so it will not run; read from it, or remove it", s)})
		}
	}
	c.warnOfLostVolumes(needed)
}
