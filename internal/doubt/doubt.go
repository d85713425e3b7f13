// Package doubt lets a client put a volume right on a machine that has been found to drift.
// Package volume imports it and sets its hooks, and so exports nothing for this.
package doubt

import "github.com/pcgd/pcgd/digest"

// The hooks. A plan is a *volume.Plan, a field a *volume.Field, and a region a volume.Coord.
var (
	// DropBricks makes every field of a plan forget what it has kept.
	DropBricks func(plan any)
	// UseReference makes every field of a plan certify nothing from now on, and evaluate as Reference does.
	// On a sound machine that changes only their speed.
	UseReference func(plan any)
	// ReferenceDigest is a field's Digest, from Reference.
	ReferenceDigest func(field, region any) digest.Digest
)
