// Package wire is what both ends of the plugin protocol share: the handshake, and the
// conversions between package stage and protobuf. It checks nothing; the receiver does.
package wire

import (
	"context"
	"strings"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// Handshake is go-plugin's check that a program was started as a pcgd plugin.
var Handshake = plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "PCGD_PLUGIN", MagicCookieValue: "stages"}

// MaxMessageBytes bounds a message either way. gRPC's own 4 MiB would refuse a long table or many records.
const MaxMessageBytes = 2 * field.MaxRecordsBytes

// Plugins returns go-plugin's table for a server, or with nil for the host.
func Plugins(server pb.PluginServiceServer) plugin.PluginSet {
	return plugin.PluginSet{"stages": &service{server: server}}
}

type service struct {
	plugin.NetRPCUnsupportedPlugin
	server pb.PluginServiceServer
}

func (s *service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	pb.RegisterPluginServiceServer(server, s.server)
	return nil
}

func (s *service) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return pb.NewPluginServiceClient(conn), nil
}

func each[A, B any](list []A, convert func(A) B) []B {
	var out []B
	for _, item := range list {
		out = append(out, convert(item))
	}
	return out
}

// narrow keeps a number that is out of range from wrapping into a valid one.
func narrow[To ~uint8, From ~int32](n From) To {
	if n < 0 || n > 255 {
		return 255
	}
	return To(n)
}

// ToKind converts a kind.
func ToKind(k pb.Kind) field.Kind { return narrow[field.Kind](k) }

// FromGrid converts a grid.
func FromGrid(g field.Grid) *pb.Grid {
	return &pb.Grid{XMm: int64(g.X), ZMm: int64(g.Z), Cols: int32(g.Cols), Rows: int32(g.Rows), SpacingMm: int64(g.Spacing)}
}

// ToGrid converts a grid.
func ToGrid(g *pb.Grid) field.Grid {
	return field.Grid{
		X: fixed.Length(g.GetXMm()), Z: fixed.Length(g.GetZMm()),
		Cols: int(g.GetCols()), Rows: int(g.GetRows()), Spacing: fixed.Length(g.GetSpacingMm()),
	}
}

// FromRange converts a height range, which may be nil.
func FromRange(r *[2]int32) *pb.HeightRange {
	if r == nil {
		return nil
	}
	return &pb.HeightRange{MinMm: r[0], MaxMm: r[1]}
}

// ToRange converts a height range, which may be nil.
func ToRange(r *pb.HeightRange) *[2]int32 {
	if r == nil {
		return nil
	}
	return &[2]int32{r.GetMinMm(), r.GetMaxMm()}
}

// FromSketch converts a sketch.
func FromSketch(s *stage.Sketch) *pb.Sketch {
	legend := each(s.Legend, func(c stage.SketchClass) *pb.SketchClass {
		return &pb.SketchClass{Name: strings.ToValidUTF8(c.Name, "\uFFFD"), Colour: c.Colour}
	})
	return &pb.Sketch{Grid: FromGrid(s.Grid), HeightsMm: s.Heights, Classes: s.Classes, Legend: legend}
}

// ToSketch converts a sketch.
func ToSketch(s *pb.Sketch) *stage.Sketch {
	legend := each(s.GetLegend(), func(c *pb.SketchClass) stage.SketchClass {
		return stage.SketchClass{Name: c.GetName(), Colour: c.GetColour()}
	})
	return &stage.Sketch{Grid: ToGrid(s.GetGrid()), Heights: s.GetHeightsMm(), Classes: s.GetClasses(), Legend: legend}
}

// FromLink converts a link.
func FromLink(l stage.Link) *pb.Link { return &pb.Link{Stage: l.Stage, Output: l.Output} }

// ToLink converts a link.
func ToLink(l *pb.Link) stage.Link { return stage.Link{Stage: l.GetStage(), Output: l.GetOutput()} }

// ToAssetID converts a SHA-256.
func ToAssetID(sum []byte) (id stage.AssetID) {
	copy(id[:], sum)
	return id
}

// FromArgs converts parameters.
func FromArgs(args stage.Args) []*pb.Arg {
	return each(args, func(a stage.Arg) *pb.Arg { return &pb.Arg{Name: a.Name, Value: fromValue(a.Value)} })
}

// ToArgs converts parameters.
func ToArgs(args []*pb.Arg) stage.Args {
	return each(args, func(a *pb.Arg) stage.Arg { return stage.Arg{Name: a.GetName(), Value: toValue(a.GetValue())} })
}

func fromValue(value stage.Value) *pb.Value {
	switch v := value.(type) {
	case stage.Number:
		return &pb.Value{Value: &pb.Value_Number{Number: &pb.Number{Type: pb.Type(v.Type), Value: v.Int}}}
	case stage.Text:
		return &pb.Value{Value: &pb.Value_Text{Text: string(v)}}
	case stage.AssetID:
		return &pb.Value{Value: &pb.Value_Asset{Asset: v[:]}}
	case stage.Link:
		return &pb.Value{Value: &pb.Value_Link{Link: FromLink(v)}}
	case stage.Table:
		rows := each(v, func(r stage.Row) *pb.Row { return &pb.Row{Id: r.ID, Args: FromArgs(r.Args)} })
		return &pb.Value{Value: &pb.Value_Table{Table: &pb.Table{Rows: rows}}}
	case stage.List:
		return &pb.Value{Value: &pb.Value_List{List: &pb.List{Items: each(v, fromValue)}}}
	default:
		return nil
	}
}

func toValue(value *pb.Value) stage.Value {
	switch v := value.GetValue().(type) {
	case *pb.Value_Number:
		return stage.Number{Type: narrow[stage.Type](v.Number.GetType()), Int: v.Number.GetValue()}
	case *pb.Value_Text:
		return stage.Text(v.Text)
	case *pb.Value_Asset:
		return ToAssetID(v.Asset)
	case *pb.Value_Link:
		return ToLink(v.Link)
	case *pb.Value_Table:
		return stage.Table(each(v.Table.GetRows(), func(r *pb.Row) stage.Row { return stage.Row{ID: r.GetId(), Args: ToArgs(r.GetArgs())} }))
	case *pb.Value_List:
		return stage.List(each(v.List.GetItems(), toValue))
	default:
		return nil
	}
}
