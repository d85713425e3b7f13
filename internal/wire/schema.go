package wire

import (
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// FromDescription converts a description.
func FromDescription(d stage.Description) *pb.DescribeResponse {
	return &pb.DescribeResponse{Name: d.Name, Version: d.Version, Schemas: each(d.Schemas, fromSchema)}
}

// ToDescription converts a description.
func ToDescription(d *pb.DescribeResponse) stage.Description {
	return stage.Description{Name: d.GetName(), Version: d.GetVersion(), Schemas: each(d.GetSchemas(), toSchema)}
}

func fromSchema(s stage.Schema) *pb.Schema {
	return &pb.Schema{
		Name: s.Name, Version: int32(s.Version), Doc: s.Doc, Decides: s.Decides, Scratch: int32(s.Scratch),
		Extent: pb.Extent(s.Reach.Extent), ReachSamples: int32(s.Reach.Samples), ReachParam: s.Reach.Param,
		Params:  each(s.Params, fromParam),
		Outputs: each(s.Outputs, fromOutput), ReachTimes: int32(s.Reach.Times),
	}
}

func toSchema(s *pb.Schema) stage.Schema {
	return stage.Schema{
		Info: stage.Info{
			Name: s.GetName(), Version: int(s.GetVersion()), Doc: s.GetDoc(), Decides: s.GetDecides(), Scratch: int(s.GetScratch()),
			Reach: stage.Reach{Extent: narrow[stage.Extent](s.GetExtent()), Samples: int(s.GetReachSamples()), Param: s.GetReachParam(), Times: int(s.GetReachTimes())},
		},
		Params:  each(s.GetParams(), toParam),
		Outputs: each(s.GetOutputs(), toOutput),
	}
}

func fromOutput(o stage.Output) *pb.OutputSchema {
	return &pb.OutputSchema{Name: o.Name, Doc: o.Doc, Kind: pb.Kind(o.Port.Kind), RecordType: o.Port.RecordType, Optional: o.Optional}
}

func toOutput(o *pb.OutputSchema) stage.Output {
	port := stage.Port{Kind: ToKind(o.GetKind()), RecordType: o.GetRecordType()}
	return stage.Output{Name: o.GetName(), Doc: o.GetDoc(), Port: port, Optional: o.GetOptional()}
}

func fromParam(p stage.Param) *pb.Param {
	out := &pb.Param{
		Name: p.Name, Doc: p.Doc, Type: pb.Type(p.Type), Dims: each(p.Dims, func(n int) int32 { return int32(n) }),
		Required: p.Required, Default: fromValue(p.Default), Min: p.Min, Max: p.Max, Choices: p.Choices,
		Kind: pb.Kind(p.Port.Kind), RecordType: p.Port.RecordType, Main: p.Main, Native: p.Native, Fields: each(p.Fields, fromParam),
	}
	if p.RowOutput != nil {
		out.RowOutput = fromOutput(*p.RowOutput)
	}
	if p.Infer != nil {
		out.InferFrom = p.Infer.Asset
		out.InferRules = each(p.Infer.Rules, func(r stage.InferenceRule) *pb.InferenceRule {
			return &pb.InferenceRule{Pattern: r.Pattern, Value: r.Value}
		})
	}
	return out
}

func toParam(p *pb.Param) stage.Param {
	out := stage.Param{
		Name: p.GetName(), Doc: p.GetDoc(), Type: narrow[stage.Type](p.GetType()), Dims: each(p.GetDims(), func(n int32) int { return int(n) }),
		Required: p.GetRequired(), Default: toValue(p.GetDefault()), Min: p.GetMin(), Max: p.GetMax(), Choices: p.GetChoices(),
		Port: stage.Port{Kind: ToKind(p.GetKind()), RecordType: p.GetRecordType()},
		Main: p.GetMain(), Native: p.GetNative(), Fields: each(p.GetFields(), toParam),
	}
	if p.GetRowOutput() != nil {
		out.RowOutput = new(toOutput(p.GetRowOutput()))
	}
	if p.GetInferFrom() != "" {
		out.Infer = &stage.Inference{Asset: p.GetInferFrom(), Rules: each(p.GetInferRules(), func(r *pb.InferenceRule) stage.InferenceRule {
			return stage.InferenceRule{Pattern: r.GetPattern(), Value: r.GetValue()}
		})}
	}
	return out
}
