package sysmem

import (
	"strconv"
	"testing"
	"testing/fstest"
)

func TestFromFiles(t *testing.T) {
	const free, groups, v2, v1 = 8_000_000 << 10, "proc/self/cgroup", "sys/fs/cgroup/", "sys/fs/cgroup/memory/"
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no groups":       {nil, free},
		"nothing known":   {map[string]string{"proc/meminfo": "MemTotal: 5 kB\n"}, 0},
		"v2 unlimited":    {map[string]string{groups: "0::/a\n", v2 + "a/memory.max": "max\n"}, free},
		"v2 above free":   {map[string]string{groups: "0::/a\n", v2 + "a/memory.max": "99000000000\n"}, free},
		"v2 own":          {map[string]string{groups: "0::/a/b:c\n", v2 + "a/b:c/memory.max": "500\n", v2 + "a/memory.max": "900\n"}, 500},
		"v2 parent":       {map[string]string{groups: "0::/a/b\n", v2 + "a/b/memory.max": "max\n", v2 + "a/memory.max": "900\n"}, 900},
		"v2 container":    {map[string]string{groups: "0::/../outside\n", v2 + "memory.max": "700\n", "proc/meminfo": ""}, 700},
		"v1 own":          {map[string]string{groups: "5:cpu:/b\n4:memory:/a\n", v1 + "a/memory.limit_in_bytes": "600\n", v1 + "b/memory.limit_in_bytes": "1\n"}, 600},
		"v1 container":    {map[string]string{groups: "4:memory:/docker/id\n", v1 + "memory.limit_in_bytes": "600\n"}, 600},
		"v1 shared mount": {map[string]string{groups: "4:cpu,memory:/a\n", v1 + "a/memory.limit_in_bytes": "600\n"}, 600},
		"v1 unlimited":    {map[string]string{groups: "4:memory:/\n", v1 + "memory.limit_in_bytes": "9223372036854771712\n"}, free},
		"rubbish":         {map[string]string{groups: "what\n0::\n", v2 + "memory.max": "\n"}, free},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 9000000 kB\nMemFree: 1 kB\nMemAvailable:   8000000 kB\n")}}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := fromFiles(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestAvailableFitsTheAddressSpace(t *testing.T) {
	if got := Available(); got <= 0 || strconv.IntSize == 32 && got > addressSpace32 {
		t.Errorf("got %d", got)
	}
}

func TestAnAddressLimitLeavesRoomForTheRuntime(t *testing.T) {
	for left, want := range map[int64]int64{-5: 1, 0: 1, 400 << 20: 200 << 20, 4096 << 20: 3712 << 20} {
		if got := usable(left); got != want {
			t.Errorf("of %d bytes, got %d, want %d", left, got, want)
		}
	}
}
