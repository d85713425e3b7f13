package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/internal/suggest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// maxPaletteBytes is far above any palette, and spares fetching a large table of another kind.
const maxPaletteBytes = 64 << 10

// materialID finds a name in the world's palette, which also has the materials that lie only underground.
func (e *editor) materialID(ctx context.Context, name string) (int64, error) {
	if id, err := strconv.ParseInt(name, 10, 64); err == nil {
		return id, nil
	}
	described, err := matchv1.NewMatchServiceClient(e.conn).Describe(ctx, &matchv1.DescribeRequest{Match: e.options.Match})
	if err != nil {
		return 0, err
	}
	var names []string
	d := described.GetDescription()
	for _, o := range d.GetOutputs() {
		if o.GetKind() != field.KindRecords.String() || o.GetBytes() > maxPaletteBytes {
			continue
		}
		page, err := matchv1.NewWorldServiceClient(e.conn).GetPage(ctx, &matchv1.GetPageRequest{World: d.GetDigests().GetWorld(), Output: o.GetName()})
		if err != nil {
			return 0, err
		}
		var palette []records.Material
		if table, err := field.ParseTable(page.GetData()); err != nil || table.Unpack(&palette) != nil {
			continue // it holds something else
		}
		for _, m := range palette {
			if names = append(names, m.Name); m.Name == name {
				return m.ID, nil
			}
		}
	}
	if names == nil {
		return 0, fmt.Errorf("the world's recipe outputs no materials, so %.40q cannot be found; give its id", name)
	}
	return 0, fmt.Errorf("the world has no material %.40q%s", name, suggest.Remedy(name, names))
}
