package stagegraph

import (
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/stage"
)

// Fill checks and rounds a block that is no part of a plan, and sets the tagged struct that target
// points to. The block is written like a stage, but its nested blocks need no id: they keep the order
// of the file, and a label stands for the row's first parameter if that is a required text.
func Fill(block Block, target any, read ReadAsset) Diagnostics {
	settings := stage.SettingsOf(target)
	var assets []stage.AssetData
	c := &compiler{
		recipe: &Recipe{Assets: map[stage.AssetID][]byte{}}, read: read,
		places: map[site]Pos{}, files: map[String]stage.AssetID{},
	}
	block = numberRows(block, settings.Params)
	args := c.convert(&block, settings.Params, nil, scope{subject: block.Type})
	if c.diags.HasErrors() || c.incomplete {
		return c.diags.Sorted()
	}
	var gather func(args stage.Args)
	gather = func(args stage.Args) {
		for _, a := range args {
			switch v := a.Value.(type) {
			case stage.AssetID:
				assets = append(assets, stage.AssetData{ID: v, Data: c.recipe.Assets[v]})
			case stage.Table:
				for _, row := range v {
					gather(row.Args)
				}
			}
		}
	}
	gather(args)
	if err := settings.Fill(args, assets); err != nil {
		c.diags.Errorf(block.Pos, "%s: %v", block.Type, err)
	}
	return c.diags.Sorted()
}

func numberRows(b Block, params []stage.Param) Block {
	b.Blocks = slices.Clone(b.Blocks)
	for i, row := range b.Blocks {
		p := stage.FindParam(params, row.Type)
		if p == nil || len(p.Fields) == 0 {
			continue
		}
		row.Attrs = slices.Clip(row.Attrs)
		if row.attr("id") == nil {
			row.Attrs = append(row.Attrs, Attr{"id", row.Pos, big.NewRat(int64(i+1), 1)})
		}
		if first := p.Fields[0]; first.Type == stage.TypeText && first.Required && row.Label != "" && row.attr(first.Name) == nil {
			row.Attrs = append(row.Attrs, Attr{first.Name, row.Pos, String{Text: row.Label}})
		}
		b.Blocks[i] = numberRows(row, p.Fields)
	}
	return b
}
