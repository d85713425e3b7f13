package ops_test

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
)

func ExampleOperator_Check() {
	room := ops.Operator{
		Op: ops.Subtract, Shape: ops.Box,
		X: []fixed.Length{16 * fixed.Metre}, Y: []fixed.Length{-8 * fixed.Metre}, Z: []fixed.Length{16 * fixed.Metre},
		HalfX: 5 * fixed.Metre, HalfY: 2 * fixed.Metre, HalfZ: 5 * fixed.Metre,
	}
	fmt.Println(room.Check())
	room.Smooth = 2 * ops.MaxSmooth
	fmt.Println(room.Check())
	// Output:
	// <nil>
	// its smooth is 32 m; make it 0 m to 16 m
}
