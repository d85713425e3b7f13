package dsl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pcgd/pcgd/internal/hclhook"
	"github.com/pcgd/pcgd/internal/textfile"
	"github.com/pcgd/pcgd/stagegraph"
)

func dataToJSON(name string, raw []byte) ([]byte, error) {
	source := append(bytes.Clone(textfile.Normalize(raw)), '\n')
	if closed := bytes.LastIndex(source, []byte("*/")) + 1; len(raw) > hclhook.MaxDataBytes || bytes.Count(source[closed:], []byte("/*")) > maxOpenComments {
		return nil, fmt.Errorf("%s: it has more than %d bytes, or comments that are never closed", name, hclhook.MaxDataBytes)
	}
	tokens, _ := hclsyntax.LexConfig(source, name, hcl.InitialPos) // the parser repeats its errors
	g := guard{open: []bracket{{}}}
	for _, t := range tokens {
		if problem := g.next(t); problem != "" {
			return nil, fmt.Errorf("%v: %s", position(t.Range), problem)
		}
	}
	file, diags := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if len(diags) > 0 {
		at := stagegraph.Pos{File: name}
		if diags[0].Subject != nil {
			at = position(*diags[0].Subject)
		}
		return nil, fmt.Errorf("%v: %s", at, diags[0].Summary)
	}
	body, _ := file.Body.(*hclsyntax.Body)
	if len(body.Blocks) > 0 {
		return nil, fmt.Errorf("%v: a block has no place here", position(body.Blocks[0].TypeRange))
	}
	object := map[string]any{}
	for _, a := range attributes(body) {
		var err error
		if object[a.Name], err = plainValue(a.Expr); err != nil {
			return nil, err
		}
	}
	return json.Marshal(object)
}

func plainValue(expr hclsyntax.Expression) (any, error) {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.String {
			return e.Val.AsString(), nil
		}
		if e.Val.Type() == cty.Number {
			if n, accuracy := e.Val.AsBigFloat().Int64(); accuracy == big.Exact {
				return n, nil
			}
		}
	case *hclsyntax.TemplateExpr:
		var text []byte
		for _, part := range e.Parts {
			literal, ok := part.(*hclsyntax.LiteralValueExpr)
			if !ok || literal.Val.Type() != cty.String {
				return nil, notPlain(part)
			}
			text = append(text, literal.Val.AsString()...)
		}
		return string(text), nil
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e.Wrapped); word != "" {
			return word, nil
		}
		return plainValue(e.Wrapped)
	case *hclsyntax.TupleConsExpr:
		list := make([]any, len(e.Exprs))
		for i, item := range e.Exprs {
			var err error
			if list[i], err = plainValue(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	case *hclsyntax.ObjectConsExpr:
		return plainObject(e)
	}
	return nil, notPlain(expr)
}

func plainObject(e *hclsyntax.ObjectConsExpr) (any, error) {
	object := map[string]any{}
	for _, item := range e.Items {
		key, err := plainValue(item.KeyExpr)
		name, ok := key.(string)
		if _, twice := object[name]; err != nil || !ok || twice {
			return nil, fmt.Errorf("%v: this key is repeated, or is not a text", position(item.KeyExpr.Range()))
		}
		if object[name], err = plainValue(item.ValueExpr); err != nil {
			return nil, err
		}
	}
	return object, nil
}

func notPlain(expr hclsyntax.Expression) error {
	return fmt.Errorf("%v: this is not a plain text, whole number, list or object", position(expr.Range()))
}
