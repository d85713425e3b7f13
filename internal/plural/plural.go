// Package plural words a number of things.
package plural

import "fmt"

// Count gives "1 tile" or "2 tiles", for a noun whose plural adds an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
