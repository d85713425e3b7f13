//go:build !linux

package world

func adviseHugePages([]byte) {}
