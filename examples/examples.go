// Package examples holds the recipes that pcgd init writes.
package examples

import "embed"

// Files holds each example as NAME.hcl. Its first line is a comment that says what it makes.
// The files in shared/ are for examples to include.
//
//go:embed *.hcl shared/*.hcl
var Files embed.FS
