package host

import "testing"

func TestOnlyLocalAddressesAreAccepted(t *testing.T) {
	for _, c := range []struct {
		network, address string
		ok               bool
	}{
		{"unix", "plugin.sock", true},
		{"tcp", "127.0.0.1:1234", true},
		{"tcp", "[::1]:1234", true},
		{"tcp", "192.0.2.1:1234", false},
		{"tcp", "[2001:db8::1]:1234", false},
		{"tcp", "0.0.0.0:1234", false},
		{"tcp", ":1234", false},
		{"tcp", "plugin.invalid:1234", false},
		{"tcp", "", false},
	} {
		if _, _, err := new(process).PluginToHost(c.network, c.address); (err == nil) != c.ok {
			t.Errorf("%s %q: %v", c.network, c.address, err)
		}
	}
}
