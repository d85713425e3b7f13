package stage

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// Plugin is a named list of stages, and the Runner that runs them in this process.
type Plugin struct {
	Name    string
	Version string // an outside plugin's version enters the digests
	Stages  []Definition
}

// Description lists the plugin's schemas.
func (p *Plugin) Description() Description {
	d := Description{Name: p.Name, Version: p.Version}
	for _, s := range p.Stages {
		d.Schemas = append(d.Schemas, s.Schema)
	}
	return d
}

// Describe implements Runner.
func (p *Plugin) Describe(context.Context) (Description, error) {
	d := p.Description()
	return d, d.Validate()
}

// Run implements Runner. A panic in the stage is returned as an error.
func (p *Plugin) Run(ctx context.Context, req *Request) (result Result, err error) {
	i := slices.IndexFunc(p.Stages, func(d Definition) bool {
		return d.Schema.Name == req.Type && d.Schema.Version == req.Version
	})
	if i < 0 {
		return Result{}, fmt.Errorf("plugin %q has no stage type %s@%d", p.Name, req.Type, req.Version)
	}
	err = guard(func() error {
		result, err = p.Stages[i].run(ctx, req)
		return err
	})
	return result, err
}

// Check applies a Checker's rules to arguments that fit its schema, without running it.
func (p *Plugin) Check(schema *Schema, args Args) error {
	for _, d := range p.Stages {
		if d.Schema.Name != schema.Name || d.Schema.Version != schema.Version || !reflect.PointerTo(d.goType).Implements(reflect.TypeFor[Checker]()) {
			continue
		}
		return guard(func() error {
			pointer := reflect.New(d.goType)
			if err := bind(pointer.Elem(), WithDefaults(schema.Params, args), nil, false); err != nil {
				return err
			}
			checker, _ := pointer.Interface().(Checker)
			return checker.Check()
		})
	}
	return nil
}

func (d *Definition) run(ctx context.Context, req *Request) (Result, error) {
	pointer := reflect.New(d.goType)
	if err := bind(pointer.Elem(), req.Args, req, false); err != nil {
		return Result{}, err
	}
	env := &Env{
		Domain: req.Domain, HeightRange: req.HeightRange, Window: req.Window, Workers: max(req.Workers, 1),
		Random: fixed.Stream{Seed: req.Seed, Stage: req.ID},
		report: req.Progress, to: 100,
	}
	if checker, ok := pointer.Interface().(Checker); ok {
		if err := checker.Check(); err != nil {
			return Result{}, err
		}
	}
	code, _ := pointer.Interface().(Stage)
	if err := code.Run(ctx, env); err != nil {
		return Result{}, err
	}
	result := Result{Warnings: env.warnings}
	for f, v := range pointer.Elem().Fields() {
		role, name, _ := tagOf(f)
		if role != "output" {
			continue
		}
		if rasterKinds[f.Type] != 0 {
			if err := checkInPlace(v, name, req); err != nil {
				return Result{}, err
			}
			continue
		}
		table, err := field.Pack(v.Interface())
		if err != nil {
			return Result{}, err
		}
		result.Records = append(result.Records, Named{name, field.Field{Kind: field.KindRecords, Data: table.Encode()}})
	}
	return result, nil
}

// checkInPlace catches a stage that swapped an output for a raster of its own, which
// would leave the real buffer dirty.
func checkInPlace(raster reflect.Value, name string, req *Request) error {
	values := raster.FieldByName("Values")
	grid, _ := raster.FieldByName("Grid").Interface().(field.Grid)
	for _, o := range req.Outputs {
		if o.Name == name && (grid != o.Grid || values.Len() != o.Grid.Len() ||
			values.UnsafePointer() != reflect.ValueOf(o.Data).UnsafePointer()) {
			return fmt.Errorf("it replaced output %q with another raster or shape; write into the values that it is given, %v", name, o.Grid)
		}
	}
	return nil
}

// bind fills a stage's or a row's struct. Without a request, it fills only the parameters.
func bind(target reflect.Value, args Args, req *Request, isRow bool) error {
	for f, v := range target.Fields() {
		role, name, options := tagOf(f)
		var err error
		switch value := args.Get(name); {
		case req == nil && (role != "param" || f.Type == reflect.TypeFor[Asset]()):
		case role == "output":
			if own, _ := args.Get(RowName).(Text); isRow {
				name = string(own)
			}
			if i := slices.IndexFunc(req.Outputs, func(o Named) bool { return o.Name == name }); i >= 0 {
				err = bindField(v, req.Outputs[i].Field)
			} else if rasterKinds[f.Type] != 0 && !slices.Contains(options, "optional") {
				err = fmt.Errorf("the request has no buffer for it")
			}
		case role == "" || value == nil:
		case role == "input":
			native := slices.Contains(options, "native")
			i := slices.IndexFunc(req.Inputs, func(in Input) bool { return in.Link == value && in.Native == native })
			if i < 0 {
				return fmt.Errorf("the request has no field for input %q", name)
			}
			err = bindField(v, req.Inputs[i].Field)
		default:
			err = bindValue(v, value, req)
		}
		if err != nil {
			return fmt.Errorf("%s %q: %w", role, name, err)
		}
	}
	return nil
}

func bindField(target reflect.Value, f field.Field) error {
	kind := rasterKinds[target.Type()]
	if kind == 0 {
		table, err := field.ParseTable(f.Data)
		if err != nil {
			return err
		}
		return table.Unpack(target.Addr().Interface())
	}
	if f.Kind != kind || len(f.Data) != f.Grid.Len()*kind.Size() {
		return fmt.Errorf("%d bytes of %v are not a %v field of %v", len(f.Data), f.Kind, kind, f.Grid)
	}
	switch raster := target.Field(0); kind.Size() {
	case 4:
		raster.Set(reflect.ValueOf(field.View[int32](f)))
	case 2:
		raster.Set(reflect.ValueOf(field.View[uint16](f)))
	default:
		raster.Set(reflect.ValueOf(field.View[uint8](f)))
	}
	return nil
}

func bindValue(target reflect.Value, value Value, req *Request) error {
	switch v := value.(type) {
	case Number:
		if v.Type == TypeBool {
			target.SetBool(v.Int != 0)
		} else {
			target.SetInt(v.Int)
		}
	case Text:
		target.SetString(string(v))
	case AssetID:
		i := slices.IndexFunc(req.Assets, func(a AssetData) bool { return a.ID == v })
		if i < 0 {
			return fmt.Errorf("the request has no content for %v", v)
		}
		target.SetBytes(req.Assets[i].Data)
	case List:
		if target.Kind() == reflect.Slice {
			target.Set(reflect.MakeSlice(target.Type(), len(v), len(v)))
		}
		for i, item := range v {
			if err := bindValue(target.Index(i), item, req); err != nil {
				return err
			}
		}
	case Table:
		target.Set(reflect.MakeSlice(target.Type(), len(v), len(v)))
		for i, row := range v {
			target.Index(i).Field(0).SetUint(uint64(row.ID))
			if err := bind(target.Index(i), row.Args, req, true); err != nil {
				return err
			}
		}
	}
	return nil
}
