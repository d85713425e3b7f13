package main

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// maxListedOperators bounds the operators that diff names.
const maxListedOperators = 24

// operatorsIn returns none for a volume that cannot be read, whose pages still differ.
func operatorsIn(ctx context.Context, r *world.Reader) []ops.Operator {
	plan, err := edit.NewBase(&r.Manifest, r).Plan(ctx)
	if err != nil {
		return nil
	}
	return plan.Operators()
}

// diffOperators pairs two worlds' operators by their stage and id.
func diffOperators(a, b side) (found []stagegraph.Difference) {
	more := 0
	add := func(o ops.Operator, what string) {
		if len(found) == maxListedOperators {
			more++
			return
		}
		id := uint32(o.Stage)
		found = append(found, stagegraph.Difference{Layer: digest.World, What: fmt.Sprintf("operator %d (%s) of %v %s",
			o.ID, strings.TrimSpace(o.Op+" "+o.Shape), cmp.Or(b.plan.Stage(id), a.plan.Stage(id), &stagegraph.Stage{ID: id}), what)})
	}
	unpaired := map[[2]int64][]int{} // places in a
	for i, o := range a.operators {
		unpaired[[2]int64{o.Stage, o.ID}] = append(unpaired[[2]int64{o.Stage, o.ID}], i)
	}
	paired, last := make([]bool, len(a.operators)), -1
	for _, o := range b.operators {
		key := [2]int64{o.Stage, o.ID}
		if len(unpaired[key]) == 0 {
			add(o, "is added")
			continue
		}
		i := unpaired[key][0]
		if changes := changedColumns(a.operators[i], o); changes != nil {
			add(o, "changes: "+strings.Join(changes, ", "))
		} else if i < last {
			add(o, "applies later than it did")
		}
		unpaired[key], paired[i], last = unpaired[key][1:], true, i
	}
	for i, o := range a.operators {
		if !paired[i] {
			add(o, "is removed")
		}
	}
	if more > 0 {
		found = append(found, stagegraph.Difference{Layer: digest.World, What: "and " + plural.Count(more, "more operator")})
	}
	return found
}

// changedColumns gives the old and new value of each, but only the name of a list.
func changedColumns(a, b ops.Operator) (changes []string) {
	was, now := reflect.ValueOf(a), reflect.ValueOf(b)
	for i := range was.NumField() {
		p, q, name := was.Field(i), now.Field(i), was.Type().Field(i).Tag.Get("column")
		switch {
		case p.Kind() == reflect.Slice:
			if p.Len()+q.Len() > 0 && !reflect.DeepEqual(p.Interface(), q.Interface()) {
				changes = append(changes, name)
			}
		case p.Equal(q):
		case p.CanInt():
			changes = append(changes, fmt.Sprintf("%s from %d to %d", name, p.Int(), q.Int()))
		default:
			changes = append(changes, fmt.Sprintf("%s from %q to %q", name, p, q))
		}
	}
	return changes
}
