//go:build !linux

package sysmem

func advise([]byte, bool) {}
