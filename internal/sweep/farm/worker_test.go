package farm

import (
	"errors"
	"strings"
	"testing"
)

// The tests of cmd/pcgd run the rest on a real server, where both ends are of one release.
func TestOtherVersionsAreRefused(t *testing.T) {
	protocol, generation, measures := ownVersions, ownVersions, ownVersions
	protocol.Protocol++
	generation.Generation++
	measures.Measures++
	for _, other := range []versions{protocol, generation, measures} {
		_, err := new(shift).measure(t.Context(), task{Versions: other})
		if !errors.As(err, &refusal{}) || !strings.Contains(err.Error(), other.String()) {
			t.Errorf("%v: got %v", other, err)
		}
	}
}
