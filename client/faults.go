package client

import "github.com/pcgd/pcgd/internal/faults"

func init() {
	faults.Of = func(options any) *faults.Set {
		if o, ok := options.(*FollowOptions); ok {
			return &o.faults
		}
		return &options.(*Options).faults
	}
}
