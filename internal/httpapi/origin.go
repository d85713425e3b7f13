package httpapi

import (
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// IsLoopback reports whether a host, without a port, can only mean this machine. It looks up no name,
// since whoever owns a name decides what it resolves to.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(strings.TrimSuffix(host, "."), "localhost")
}

// CheckOrigin is the guard of Options.Loopback, for another server. It returns why a request is refused, or "".
func CheckOrigin(r *http.Request) string { return status.Convert(checkSameOrigin(r)).Message() }

// checkSameOrigin refuses whatever a page from another origin can make a browser send.
func checkSameOrigin(r *http.Request) error {
	// A page whose own name now resolves to this machine is of the same origin, as the browser sees it.
	if r.Host != "" && !IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		return status.Errorf(codes.PermissionDenied, "the Host is %.80q, but this server answers only to localhost or a loopback address", r.Host)
	}
	own := "http://" + r.Host
	if r.TLS != nil {
		own = "https://" + r.Host
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	if origin != "" && !strings.EqualFold(origin, own) || site != "" && site != "same-origin" && site != "none" {
		return status.Error(codes.PermissionDenied, "a web page from another origin may not call this server")
	}
	// An old browser posts a form with no Origin. It cannot call that JSON without asking first.
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	browser := origin != "" || site != "" || r.Header.Get("Referer") != ""
	if browser && r.Method != http.MethodGet && r.Method != http.MethodHead && kind != jsonType {
		return refuse(http.StatusUnsupportedMediaType, codes.InvalidArgument, "a write from a browser needs Content-Type: %s", jsonType)
	}
	return nil
}
