package field_test

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

func ExampleView() {
	grid := field.Grid{X: 100 * fixed.Metre, Cols: 3, Rows: 2, Spacing: fixed.Metre / 2}
	f := field.Field{Kind: field.KindHeight, Grid: grid, Data: field.Bytes([]int32{0, 10, 20, 5, 15, 25})}
	heights := field.View[int32](f)
	x, z := heights.Position(field.Sample{Col: 2, Row: 1})
	fmt.Println(heights.Row(1)[2], "mm at", x, z)
	// Output: 25 mm at 101 m 0.5 m
}

type camp struct {
	Name string       `column:"name"`
	X    fixed.Length `column:"x_mm"`
}

func (camp) RecordType() string { return "camps@1" }

// Records travel as a table, which can be read without their Go type.
func ExamplePack() {
	packed, err := field.Pack([]camp{{Name: "north", X: 5 * fixed.Metre}})
	if err != nil {
		log.Fatal(err)
	}
	table, err := field.ParseTable(packed.Encode())
	if err != nil {
		log.Fatal(err)
	}
	var camps []camp
	err = table.Unpack(&camps)
	fmt.Println(table.Type, table.Columns[1].Name, camps, err)
	// Output: camps@1 x_mm [{north 5 m}] <nil>
}
