package dsl

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/stagegraph"
)

// show spells a value without the evaluator's help.
func show(value any) string {
	var parts []string
	switch v := value.(type) {
	case *big.Rat:
		return v.RatString()
	case stagegraph.String:
		return "'" + v.Text + "'"
	case []any:
		for _, item := range v {
			parts = append(parts, show(item))
		}
	case object:
		for _, key := range v.keys() {
			parts = append(parts, key+":"+show(v[key]))
		}
	default:
		return fmt.Sprint(v)
	}
	return "[" + strings.Join(parts, " ") + "]"
}

func evaluate(source string) (any, stagegraph.Diagnostics) {
	e := newEvaluator(&loader{sources: map[string][]byte{}})
	v := e.parseOverride("test", []byte(source))
	return v, e.diags
}

func TestExpressions(t *testing.T) {
	cases := [][2]string{
		{"[1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 7 / 2, - -2]", "[7 9 4 7/2 2]"},
		{"[0.1 + 0.2, 1e3, 1E-3, 18446744073709551615, 1e30 + 1]", "[3/10 1000 1/1000 18446744073709551615 1000000000000000000000000000001]"},
		{"[7 % 3, -7 % 3, 7 % -3, 5.5 % 2]", "[1 -1 1 3/2]"},
		{"[1 < 2, 2 < 2, 2 <= 2, 3 <= 2, 3 > 2, 2 > 2, 2 >= 2, 1 >= 2]", "[true false true false true false true false]"},
		{`[0.1 + 0.2 == 0.3, 1 == "1", [1, "a"] == [1.0, "a"], {a = 1} != {a = 2}, null == null, true == [1]]`, "[true false true true true false]"},
		{"[!true, true && false, true && true, false || true, false || false]", "[false false true true false]"},
		{"[false && 1 / 0 > 0, true || 1 / 0 > 0, true ? 1 : 1 / 0, false ? 1 : 2]", "[false true 1 2]"},
		{"[abs(-2.5), abs(2), abs(0)]", "[5/2 2 0]"},
		{"[ceil(1.1), ceil(-1.9), ceil(2), floor(1.9), floor(-1.1), floor(-2)]", "[2 -1 2 1 -2 -2]"},
		{"[round(0.5), round(-0.5), round(2.5), round(1.49), round(-1.49)]", "[1 -1 3 1 -1]"},
		{"[min(3, 1, 2), max(3, 1, 2), max([4, 9]...), min(5, [6]...)]", "[1 3 9 5]"},
		{"[clamp(5, 0, 1), clamp(-5, 0, 1), clamp(0.5, 0, 1)]", "[1 0 1/2]"},
		{"[range(3), range(1, 3), range(0, 1, 0.4), range(3, 0, -2), range(0), range(3, 0)]", "[[0 1 2] [1 2] [0 2/5 4/5] [3 1] [] []]"},
		{"[length([]), length([1, [2, 3]]), length({a = 1}), concat([1], [], [2, [3]])]", "[0 2 1 [1 2 [3]]]"},
		{`[[4, 5][1], [4, 5][ /* why */ 1], [4, 5].0, [4, 5][2 - 1], {a = 6}.a, {"b c" = 7}["b c"]]`, "[5 5 4 5 6 7]"},
		{`[lookup({a = 1}, "a", 2), lookup({a = 1}, "b", 2), lookup({a = null}, "a", 2), lookup({}, "a", null), lookup({1 = [3]}, 1, 0)]`, "[1 2 <nil> <nil> [3]]"},
		{"[for i, x in [5, 6, 7] : i * x if x != 6]", "[0 14]"},
		{"[for x in [1, 2] : [[for x in [x * 10] : x], [for y in [3] : x + y], x]]", "[[[10] [4] 1] [[20] [5] 2]]"},
		{`[[for k, v in {b = 1, a = 2} : k], {for x in [1, 2] : "k${x}" => x}]`, "[['a' 'b'] [k1:1 k2:2]]"},
		{`["a${1 / 8}${true}", "${2}", "%{for x in [1, 2]}${x},%{endfor}", "%{if false}a%{else}b%{endif}", "$${x}", ""]`, "['a0.125true' 2 '1,2,' 'b' '${x}' '']"},
	}
	var all string
	for _, c := range cases {
		all += c[0]
		if v, diags := evaluate(c[0]); diags != nil || show(v) != c[1] {
			t.Errorf("%s = %s, want %s\n%v", c[0], show(v), c[1], diags)
		}
	}
	for name := range functions {
		if !strings.Contains(all, name+"(") {
			t.Errorf("%s has no case", name)
		}
	}
}
