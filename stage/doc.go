// Package stage is the plugin SDK. A stage is a struct whose tagged fields are its
// parameters, inputs and outputs, and whose Run method is a pure function of them:
//
//	type raise struct {
//		Ground field.Height `input:"height,main" doc:"The ground to raise"`
//		Amount fixed.Length `param:"amount" default:"1" min:"0" max:"100" doc:"How far"`
//		Raised field.Height `output:"height" doc:"The raised ground"`
//	}
//
// Define turns the struct into a Schema, from which come the checks on recipes, the
// canonical encoding and the reference page. A Plugin lists its stages, and runs them
// directly or, through package serve, in a process of its own. Package stagetest
// checks the rules below.
//
// # Tags
//
//	param:"name"     an int, fixed.Length, fixed.Ratio, fixed.Angle, bool or string, or
//	                 arrays and slices of one of them; an Asset (add ",optional" to let
//	                 a recipe omit it); or a slice of structs, which a recipe writes as
//	                 nested blocks and whose first field is ID uint32
//	input:"name"     a raster from package field, or a slice of field.Record. Add ",main"
//	                 for the one that a switched-off stage passes through, ",optional",
//	                 or ",native" to get it at its own resolution rather than the window's
//	output:"name"    the same types. With ",optional" a raster is empty when nothing reads it.
//	                 In a row, it is one raster for each row, named by the row's "name"
//	default:"1.5"    as a recipe would write it; a parameter without one is required
//	min:"0" max:"9"  bounds on every number in the parameter; 32 bits if left out
//	choices:"a b"    the allowed values of a string
//	infer:"path \\.r16$=r16"  see Inference
//	doc:"..."        one or two sentences for the reference
//
// A number x beside an optional mask input x_mask may be written x = 5 * stage.m.mask, or
// x = stage.m.mask to scale the default. The stage multiplies the two.
//
// A stage whose parameters must agree with each other can be a Checker.
//
// # Rules
//
// Inputs and assets are read-only. Outputs arrive dirty and must be written whole. The
// result may depend on nothing but the struct, the window, the domain and Env.Random:
// not on floats, the clock, map order or the number of workers.
package stage
