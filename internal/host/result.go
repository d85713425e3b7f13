package host

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// result checks that the plugin wrote what was asked for.
func (p *Plugin) result(done *pb.Done, req *stage.Request) (stage.Result, error) {
	written := done.GetOutputs()
	for _, o := range req.Outputs {
		i := slices.IndexFunc(written, func(w *pb.Written) bool { return w.GetName() == o.Name })
		if i < 0 {
			return stage.Result{}, fmt.Errorf("returned the wrong shape: output %q is missing", o.Name)
		}
		if kind, grid := wire.ToKind(written[i].GetKind()), wire.ToGrid(written[i].GetGrid()); kind != o.Kind || grid != o.Grid {
			return stage.Result{}, fmt.Errorf("returned the wrong shape: output %q is a %v field of %v, where a %v field of %v was asked for", o.Name, kind, grid, o.Kind, o.Grid)
		}
		if p.Outside {
			if err := o.Check(); err != nil {
				return stage.Result{}, fmt.Errorf("returned an invalid output %q: %w", o.Name, err)
			}
		}
	}
	result := stage.Result{Warnings: done.GetWarnings()}
	for _, w := range written {
		if w.GetKind() == pb.Kind_KIND_RECORDS {
			result.Records = append(result.Records, stage.Named{Name: w.GetName(), Field: field.Field{Kind: field.KindRecords, Data: w.GetRecords()}})
		}
	}
	return result, p.checkRecords(result.Records, req)
}

// checkRecords holds an outside plugin to its schema. The engine does too, but cannot
// say what the plugin printed.
func (p *Plugin) checkRecords(records []stage.Named, req *stage.Request) error {
	d := p.described.Load()
	if !p.Outside || d == nil || d.Schema(req.Type, req.Version) == nil {
		return nil
	}
	for _, o := range d.Schema(req.Type, req.Version).Outputs {
		i := slices.IndexFunc(records, func(r stage.Named) bool { return r.Name == o.Name })
		if o.Port.Kind != field.KindRecords || i < 0 && o.Optional {
			continue
		} else if i < 0 {
			return fmt.Errorf("returned the wrong shape: output %q is missing", o.Name)
		}
		if table, err := field.ParseTable(records[i].Data); err != nil {
			return fmt.Errorf("returned an invalid output %q: %w", o.Name, err)
		} else if table.Type != o.Port.RecordType {
			return fmt.Errorf("returned the wrong shape: output %q holds %.80q records, where its schema declares %q", o.Name, table.Type, o.Port.RecordType)
		}
	}
	return nil
}
