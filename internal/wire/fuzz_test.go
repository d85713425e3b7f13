package wire

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

func FuzzDescription(f *testing.F) {
	for _, provider := range pcgd.Catalog() {
		d := provider.Description
		for _, schema := range d.Schemas {
			schema.Doc, schema.Params = "d", withShortDocs(schema.Params)
			data, _ := proto.Marshal(FromDescription(stage.Description{Name: d.Name, Version: d.Version, Schemas: []stage.Schema{schema}}))
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		message := &pb.DescribeResponse{}
		if proto.Unmarshal(data, message) != nil {
			return
		}
		d := ToDescription(message)
		if d.Validate() != nil {
			return
		}
		want := FromDescription(d)
		if again := ToDescription(send(t, want)); again.Validate() != nil || !proto.Equal(FromDescription(again), want) {
			t.Errorf("a valid description does not survive being sent again: %v", again.Validate())
		}
		for _, schema := range d.Schemas {
			for _, p := range schema.Params {
				if p.Default != nil && p.Check(p.Default) != nil {
					t.Errorf("a default is accepted that a recipe could not give: %v", p.Check(p.Default))
				}
			}
		}
	})
}

// withShortDocs keeps most mutations from falling on prose.
func withShortDocs(params []stage.Param) []stage.Param {
	return each(params, func(p stage.Param) stage.Param {
		p.Doc, p.Fields = "d", withShortDocs(p.Fields)
		return p
	})
}
