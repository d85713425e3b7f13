package apipin

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// tunable matches the constants whose values a release may change.
var tunable = regexp.MustCompile(`^(Max|Min|Default)[A-Z]`)

// listing has a line for each thing about a package that a caller can depend on. A compatible
// change only adds lines.
func listing(p *types.Package) []string {
	l := lister{pkg: p}
	for _, name := range p.Scope().Names() {
		o := p.Scope().Lookup(name)
		if !o.Exported() {
			continue
		}
		switch o := o.(type) {
		case *types.Const:
			if tunable.MatchString(name) {
				l.add("%s const %s", name, l.spell(o.Type()))
			} else {
				l.add("%s const %s = %s", name, l.spell(o.Type()), o.Val().ExactString())
			}
		case *types.Var:
			l.add("%s var %s", name, l.spell(o.Type()))
		case *types.Func:
			l.add("%s func%s%s", name, l.typeParams(o.Signature().TypeParams()), strings.TrimPrefix(l.spell(o.Type()), "func"))
		case *types.TypeName:
			l.named(o)
		}
	}
	slices.Sort(l.lines)
	return l.lines
}

type lister struct {
	pkg   *types.Package
	lines []string
}

func shortPath(p *types.Package) string { return strings.TrimPrefix(p.Path(), module+"/") }

func (l *lister) add(format string, args ...any) {
	prefix := shortPath(l.pkg)
	if prefix == module {
		prefix = l.pkg.Name()
	}
	l.lines = append(l.lines, prefix+"."+fmt.Sprintf(format, args...))
}

func (l *lister) named(o *types.TypeName) {
	name := o.Name()
	t, ok := o.Type().(*types.Named)
	if !ok {
		l.add("%s type = %s", name, l.spell(types.Unalias(o.Type())))
		return
	}
	head := name + " type" + l.typeParams(t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Struct:
		l.add("%s struct", head)
		if l.fields(name, u) && types.Comparable(t) && !strings.HasSuffix(name, "Options") {
			l.add("%s is comparable", name)
		}
	case *types.Interface:
		l.add("%s %s", head, l.methodNames(u))
	default:
		l.add("%s %s", head, l.spell(u))
	}
	// A method of the value is listed for the pointer too, so that only the narrowing move loses a line.
	for kind, receiver := range map[string]types.Type{"method": t, "pointer method": types.NewPointer(t)} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() {
				l.add("%s.%s %s%s", name, m.Obj().Name(), kind, strings.TrimPrefix(l.spell(m.Type()), "func"))
			}
		}
	}
}

// fields reports whether all are exported.
func (l *lister) fields(name string, s *types.Struct) (open bool) {
	open = true
	for i := range s.NumFields() {
		f, kind := s.Field(i), "field"
		if f.Embedded() {
			kind = "embedded"
		}
		if f.Exported() {
			l.add("%s", strings.TrimSpace(fmt.Sprintf("%s.%s %s %s %s", name, f.Name(), kind, l.spell(f.Type()), s.Tag(i))))
		} else {
			open = false
		}
	}
	return open
}

// methodNames puts all of an interface on one line, which a new method changes, unless no outsider can implement it.
func (l *lister) methodNames(i *types.Interface) string {
	if !i.IsMethodSet() {
		return l.spell(i)
	}
	var names []string
	for m := range i.Methods() {
		if !m.Exported() {
			return "sealed interface"
		}
		names = append(names, m.Name())
	}
	return "interface{" + strings.Join(names, ", ") + "}"
}

func (l *lister) typeParams(list *types.TypeParamList) string {
	var params []string
	for p := range list.TypeParams() {
		params = append(params, p.String()+" "+l.spell(p.Constraint()))
	}
	if params == nil {
		return ""
	}
	return "[" + strings.Join(params, ", ") + "]"
}

// spell leaves out the names of parameters, which no caller depends on.
func (l *lister) spell(t types.Type) string {
	return types.TypeString(unnamed(t), func(p *types.Package) string {
		if p == l.pkg {
			return ""
		}
		return shortPath(p)
	})
}

func unnamed(t types.Type) types.Type {
	s, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(s.Params()), strip(s.Results()), s.Variadic())
}
