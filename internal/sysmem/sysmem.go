// Package sysmem says how much memory this process can count on, and asks for huge pages.
package sysmem

import "strconv"

// addressSpace32 is what large buffers can get of a 32-bit process's addresses.
const addressSpace32 = 1536 << 20

// Available returns a number of bytes, or 0 if the system does not say.
func Available() int64 {
	if strconv.IntSize == 32 {
		return least(available(), addressSpace32)
	}
	return available()
}

// least treats 0 as unknown.
func least(a, b int64) int64 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}
