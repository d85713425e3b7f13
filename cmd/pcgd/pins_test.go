package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A pin is a line "SUBJECT = VALUE". Once written, it must hold for good.
type pin struct{ key, value string }

func (p pin) String() string { return p.key + " = " + p.value }

// keptBy reports whether a value is the pinned one, or accepts all that the pinned one did.
func (p pin) keptBy(value string) bool {
	var low, high, nowLow, nowHigh int64
	_, _ = fmt.Sscanf(value, "from %d to %d", &nowLow, &nowHigh)
	if _, err := fmt.Sscanf(p.value, "from %d to %d", &low, &high); err == nil {
		return strings.HasPrefix(value, "from ") && nowLow <= low && nowHigh >= high
	}
	if strings.HasPrefix(p.value, "one of ") {
		now := strings.Fields(value)
		return value == "any text" || !slices.ContainsFunc(strings.Fields(p.value), func(word string) bool { return !slices.Contains(now, word) })
	}
	return value == p.value
}

// comparePins lists the pins that no longer hold, in the order of now, and what has no pin yet.
func comparePins(pins, now []pin) (broken []string, unpinned []pin) {
	byKey := map[string][]pin{}
	for _, p := range pins {
		byKey[p.key] = append(byKey[p.key], p)
	}
	for _, n := range now {
		if i := slices.IndexFunc(byKey[n.key], func(p pin) bool { return !p.keptBy(n.value) }); i >= 0 {
			broken = append(broken, fmt.Sprintf("%s is %s, but was released as %s", n.key, n.value, byKey[n.key][i].value))
		} else if !slices.Contains(byKey[n.key], n) {
			unpinned = append(unpinned, n)
		}
		delete(byKey, n.key)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		broken = append(broken, key+" has vanished")
	}
	return broken, unpinned
}

// holdToPins fails unless every pin of a file holds and everything has one. -update only appends.
func holdToPins(t *testing.T, path string, now []pin, remedy string) {
	t.Helper()
	file := readFile(t, path)
	var pins []pin
	for line := range strings.Lines(string(file)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " = ")
		pins = append(pins, pin{key, value})
	}
	broken, unpinned := comparePins(pins, now)
	if len(broken) > 0 {
		t.Fatalf("%s\n%s", strings.Join(broken, "\n"), remedy)
	}
	for _, p := range unpinned {
		if file = fmt.Appendln(file, p); !*update {
			t.Errorf("%s has no pin in %s; -update adds it", p.key, path)
		}
	}
	if *update {
		writeFile(t, path, file)
	}
}
