package query

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
)

var errShape = errors.New(`the request must be {"queries": [...]}, with no other member`)

// Parse reads and checks a request. It takes a query at a time, so that a mistake has a
// place, and so that the limits hold before the memory is spent.
func Parse(data []byte) (Request, error) {
	d := json.NewDecoder(bytes.NewReader(data))
	if err := expect(d, json.Delim('{'), "queries", json.Delim('[')); err != nil {
		return Request{}, err
	}
	var r Request
	for d.More() {
		if len(r.Queries) == MaxQueries {
			return Request{}, errTooMany
		}
		q, err := parseQuery(d)
		if err != nil {
			return Request{}, fmt.Errorf("query %d: %w", len(r.Queries)+1, err)
		}
		r.Queries = append(r.Queries, q)
	}
	if err := expect(d, json.Delim(']'), json.Delim('}')); err != nil {
		return Request{}, err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return Request{}, errors.New("more follows the request; put every query in one list")
	}
	return r, nil
}

func expect(d *json.Decoder, tokens ...json.Token) error {
	for _, want := range tokens {
		if got, err := d.Token(); err != nil {
			return notJSON(err)
		} else if got != want {
			return errShape
		}
	}
	return nil
}

func notJSON(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON ends early; send the whole request")
	}
	return fmt.Errorf("this is not JSON: %w", err)
}

func parseQuery(d *json.Decoder) (Query, error) {
	var text json.RawMessage
	if err := d.Decode(&text); err != nil {
		return Query{}, notJSON(err)
	}
	if len(text) > MaxQueryBytes {
		return Query{}, ErrTooLong
	}
	var members struct {
		Kind   string        `json:"kind"`
		At     []millimetres `json:"at_mm"`
		From   []millimetres `json:"from_mm"`
		To     []millimetres `json:"to_mm"`
		Radius *millimetres  `json:"radius_mm"`
		Height *millimetres  `json:"height_mm"`
		Axis   []millimetres `json:"axis_mm"`

		Surface  string `json:"surface"`
		Accuracy string `json:"accuracy"`
	}
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&members); err != nil {
		const example = `write a query as {"kind": "height", "at_mm": [120000, -35500]}`
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Query{}, fmt.Errorf("%s cannot be a JSON %s; %s", cmp.Or(wrong.Field, "it"), wrong.Value, example)
		}
		if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			return Query{}, fmt.Errorf("there is no member %.40s; use kind, at_mm, from_mm, to_mm, radius_mm, height_mm, axis_mm, surface or accuracy", name)
		}
		return Query{}, err
	}
	q := Query{
		Kind: members.Kind, At: lengths(members.At), From: lengths(members.From), To: lengths(members.To),
		Radius: (*fixed.Length)(members.Radius), Height: (*fixed.Length)(members.Height), Axis: lengths(members.Axis),
		Surface: members.Surface, Accuracy: members.Accuracy,
	}
	return q, q.Check(asMember)
}

// millimetres refuses null, which is how JavaScript writes NaN and which would read as 0.
// It takes 1000.0 and 1e3, since many programs have only floats.
type millimetres fixed.Length

func (m *millimetres) UnmarshalJSON(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		f, err := strconv.ParseFloat(string(text), 64)
		if err != nil || f != math.Trunc(f) {
			return fmt.Errorf("%.40s is not a length; write whole millimetres, as a number", bytes.Join(bytes.Fields(text), nil))
		}
		const beyond = 1 << 62 // Check refuses it, and names the member
		n = int64(min(max(f, -beyond), beyond))
	}
	*m = millimetres(n)
	return nil
}

func lengths(list []millimetres) []fixed.Length {
	if list == nil {
		return nil
	}
	out := make([]fixed.Length, len(list))
	for i, m := range list {
		out[i] = fixed.Length(m)
	}
	return out
}
