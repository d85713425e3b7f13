package httpapi

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	"github.com/pcgd/pcgd/plugins/meshing"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// matches lets a test say what a stream sends, and shows what a call was given.
type matches struct {
	matchv1.UnimplementedMatchServiceServer
	attend func(grpc.ServerStreamingServer[matchv1.AttendResponse]) error
}

func (m *matches) Join(ctx context.Context, r *matchv1.JoinRequest) (*matchv1.JoinResponse, error) {
	md, _ := metadata.FromIncomingContext(ctx)
	return &matchv1.JoinResponse{Session: &matchv1.Session{Match: r.GetMatch(), Player: r.GetPlayer(), Reason: fmt.Sprint(map[string][]string(md))}}, nil
}

func (m *matches) Attend(_ *matchv1.AttendRequest, stream grpc.ServerStreamingServer[matchv1.AttendResponse]) error {
	return m.attend(stream)
}

type fixture struct {
	*testing.T
	*httptest.Server
	matches
	served *publish.World
	world  *world.World
	root   string
}

func start(t *testing.T, o Options, adjust ...func(*httptest.Server)) *fixture {
	f := &fixture{T: t}
	f.served, f.world = worldtest.World(t, false)
	f.root = "/v1/worlds/" + f.world.Digests.World.String()
	services := grpc.NewServer()
	matchv1.RegisterMatchServiceServer(services, &f.matches)
	matchv1.RegisterWorldServiceServer(services, worldapi.New(func(ctx context.Context, sum digest.Digest) (*publish.World, func(), error) {
		switch token := metadata.ValueFromIncomingContext(ctx, "authorization"); {
		case slices.Contains(token, "Bearer wrong"):
			return nil, nil, status.Error(codes.Unauthenticated, "wrong token")
		case slices.Contains(token, "Bearer greedy"):
			return nil, nil, status.Error(codes.ResourceExhausted, "slow down")
		case sum != f.world.Digests.World:
			return nil, nil, status.Error(codes.NotFound, "no such world")
		}
		return f.served, func() {}, nil
	}))
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go services.Serve(l) //nolint:errcheck // it ends with the test
	conn, err := grpc.NewClient(l.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	f.Server = httptest.NewUnstartedServer(nil)
	f.Config = NewServer(New(conn, o))
	for _, a := range adjust {
		a(f.Server)
	}
	if f.EnableHTTP2 {
		f.StartTLS()
	} else {
		f.Start()
	}
	t.Cleanup(func() { services.Stop(); f.Close(); _ = conn.Close() })
	return f
}

type answer struct {
	status int
	http.Header
	body []byte
}

// call takes headers as "Name: value".
func (f *fixture) call(method, path, body string, headers ...string) answer {
	f.Helper()
	r, err := http.NewRequestWithContext(f.Context(), method, f.URL+path, strings.NewReader(body))
	if err != nil {
		f.Fatal(err)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		} else if name == "Transfer-Encoding" {
			r.ContentLength = -1
		}
	}
	response, err := f.Client().Do(r)
	if err != nil {
		f.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // it is only read
	data, err := io.ReadAll(response.Body)
	if err != nil {
		f.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, data}
}

func (f *fixture) get(path string) []byte {
	f.Helper()
	a := f.call("GET", f.root+path, "")
	if a.status != http.StatusOK {
		f.Fatalf("%s: %d %s", path, a.status, a.body)
	}
	return a.body
}

func (f *fixture) refused(a answer, httpStatus int, code, words string) {
	f.Helper()
	var body struct {
		Error struct{ Code, Message string }
	}
	err := json.Unmarshal(a.body, &body)
	if err != nil || a.status != httpStatus || body.Error.Code != code || !strings.Contains(body.Error.Message, words) ||
		a.Get("Cache-Control") != "no-store" || a.Get("ETag") != "" || a.Get("Content-Type") != jsonType {
		f.Errorf("got %d %v %.300s, want %d %s with %q", a.status, a.Header, a.body, httpStatus, code, words)
	}
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func TestEveryByteHasTheDigestThatWasPublished(t *testing.T) {
	f := start(t, Options{})
	d := f.served.Descriptor
	if sum(f.get("/plan")) != d.GetDigests().GetSource() {
		t.Error("the plan is not the source digest's")
	}
	for _, decision := range d.GetDecisions() {
		if sum(f.get(fmt.Sprintf("/decisions/%d/%s", decision.GetStage(), decision.GetOutput()))) != decision.GetDigest() {
			t.Errorf("%v has other bytes", decision)
		}
	}
	if asset := d.GetRecipe().GetAssets()[0].GetDigest(); sum(f.get("/assets/"+asset)) != asset {
		t.Error("the asset has other bytes")
	}
	if described, err := publish.Read(d); err != nil || len(described.Decisions) == 0 || described.SetLayout(f.get("/layout/packed")) != nil {
		t.Error("the packed layout is not the one described", err)
	}
	for _, output := range f.world.Plan.Outputs {
		var list struct{ Digests []string }
		if err := json.Unmarshal(f.get("/outputs/"+output.Name+"/digests"), &list); err != nil {
			t.Fatal(err)
		}
		for i, id := range f.world.Pages(output.Name) {
			path := fmt.Sprintf("/outputs/%s/pages/%d/%d", id.Output, id.X, id.Z)
			if id.Output == "height" && i%2 == 0 {
				path = fmt.Sprintf("/tiles/%d/%d", id.X, id.Z)
			}
			page, _ := f.world.Page(id)
			raw, err := page.Decompress(f.get(path + "/compressed"))
			if err != nil || sum(raw) != list.Digests[i] || !bytes.Equal(raw, f.get(path)) {
				t.Errorf("%s has other bytes: %v", path, err)
			}
		}
	}
}

type onePage []byte

func (p onePage) Raw(world.PageID) ([]byte, error)        { return p, nil }
func (p onePage) Compressed(world.PageID) ([]byte, error) { return p, nil }

func TestTheLargestTileIsLargerThanAMessage(t *testing.T) {
	f := start(t, Options{})
	tile := bytes.Repeat(worldtest.Asset(), 17)[:4097*4097*2]
	if f.served.Pages = onePage(tile); !bytes.Equal(f.get("/tiles/0/0"), tile) {
		t.Error("it has other bytes")
	}
}

func TestUnreadAnswersAreBounded(t *testing.T) {
	f := start(t, Options{})
	room := f.Config.Handler.(*handler).room
	tile := bytes.Repeat(worldtest.Asset(), 7) // more than a socket holds
	f.served.Pages = onePage(tile)
	others := MaxHeldBytes - int64(len(tile))
	room.TryAcquire(others)
	unread, err := f.Client().Get(f.URL + f.root + "/tiles/0/0")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/tiles/0/0", "/tiles/0/0/compressed", "/assets/" + sum(worldtest.Asset())} {
		f.refused(f.call("GET", f.root+path, ""), 429, "RESOURCE_EXHAUSTED", "large answers")
	}
	f.get("/layout/packed")
	_ = unread.Body.Close()
	if err := room.Acquire(t.Context(), MaxHeldBytes-others); err != nil {
		t.Error("the room was not given back:", err)
	}
}

func TestAMeshTakesItsNeighboursDetails(t *testing.T) {
	f := start(t, Options{})
	snapshot, err := f.world.Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	type details = map[world.TileCoord]meshing.Detail
	seen := map[string]bool{}
	for query, c := range map[string]struct {
		own    meshing.Detail
		beside details
	}{
		"":                                      {meshing.Detail{Step: 1}, nil},
		"step=4":                                {meshing.Detail{Step: 4}, nil},
		"error_mm=300":                          {meshing.Detail{Within: 300}, nil},
		"step=4&skirt_mm=2000":                  {meshing.Detail{Step: 4}, nil},
		"north.step=8&east.step=2":              {meshing.Detail{Step: 1}, details{{X: 1, Z: 1}: {Step: 8}, {X: 2, Z: 2}: {Step: 2}}},
		"step=2&south.step=16&west.error_mm=90": {meshing.Detail{Step: 2}, details{{X: 1, Z: 3}: {Step: 16}, {X: 0, Z: 2}: {Within: 90}}},
	} {
		options := meshing.Options{Detail: func(at world.TileCoord) meshing.Detail {
			if d, ok := c.beside[at]; ok {
				return d
			}
			return c.own
		}}
		if strings.Contains(query, "skirt") {
			options.Skirt = 2000
		}
		var want bytes.Buffer
		file, err := export.TileGLB(t.Context(), snapshot, world.TileCoord{X: 1, Z: 2}, options, nil)
		if err != nil || file.Write(&want) != nil {
			t.Fatal(err)
		}
		got := f.get("/meshes/1/2?" + query)
		if !bytes.Equal(got, want.Bytes()) || seen[sum(got)] {
			t.Errorf("%q gives the wrong mesh", query)
		}
		seen[sum(got)] = true
	}
}

func TestAWorldIsCachedForGood(t *testing.T) {
	f := start(t, Options{})
	tags := map[string]bool{}
	for path, exact := range map[string]bool{
		"/plan": true, "/tiles/1/2": true, "/outputs/water/pages/0/0": true, "/assets/" + sum(worldtest.Asset()): true,
		"/layout": false, "/layout/packed": false, "/tiles/1/2/compressed": false, "/stages": false, "/outputs/height/digests": false,
		"/meshes/0/0": false, "/meshes/0/0?step=2": false,
	} {
		path = f.root + path
		a := f.call("GET", path, "")
		tag := a.Get("ETag")
		if a.status != 200 || a.Get("Cache-Control") != "public, max-age=31536000, immutable" || tags[tag] ||
			exact && tag != `"`+sum(a.body)+`"` || !exact && !strings.HasPrefix(tag, `W/"`) {
			t.Errorf("%s: %d %v", path, a.status, a.Header)
		}
		tags[tag] = true
		if head := f.call("HEAD", path, ""); head.status != 200 || head.Get("ETag") != tag || head.Get("Content-Length") != a.Get("Content-Length") {
			t.Errorf("HEAD %s: %d %v", path, head.status, head.Header)
		}
		again := f.call("GET", path, "", `If-None-Match: "other", `+tag, "Authorization: Bearer right")
		if again.status != 304 || len(again.body) > 0 || again.Get("ETag") != tag || again.Get("Cache-Control") != "private, max-age=31536000, immutable" {
			t.Errorf("%s again: %d %v", path, again.status, again.Header)
		}
		if other := f.call("GET", path, "", `If-None-Match: "other"`); !bytes.Equal(other.body, a.body) {
			t.Errorf("%s with another tag: %d", path, other.status)
		}
		f.refused(f.call("GET", path, "", "If-None-Match: "+tag, "Authorization: Bearer wrong"), 401, "UNAUTHENTICATED", "wrong token")
	}
	for _, a := range []answer{f.call("POST", f.root+"/query", `{"queries":[{"at_mm":[0,0]}]}`), f.call("GET", "/openapi.json", ""), f.call("POST", "/v1/matches/m/sessions", "")} {
		if a.status != 200 || a.Get("Cache-Control") != "no-store" || a.Get("ETag") != "" {
			t.Errorf("%d %v %.200s", a.status, a.Header, a.body)
		}
	}
}

func TestAnAssetCanBeResumed(t *testing.T) {
	f := start(t, Options{})
	path := f.root + "/assets/" + sum(worldtest.Asset())
	if a := f.call("GET", path, "", "Range: bytes=1048570-"); a.status != 206 || !bytes.Equal(a.body, worldtest.Asset()[1048570:]) {
		t.Errorf("%d, with %d bytes", a.status, len(a.body))
	}
	f.refused(f.call("GET", path, "", "Range: bytes=9999999-"), 416, "OUT_OF_RANGE", "Range")
	f.refused(f.call("GET", path, "", `If-Match: "other"`), 412, "FAILED_PRECONDITION", "If-Match")
}

func TestMistakesAreExplained(t *testing.T) {
	f := start(t, Options{})
	for path, words := range map[string]string{
		"/tiles/-1/0": `x is "-1"`, "/tiles/0/4294967296": "z is", "/decisions/hills/x": "stage is", "/assets/dem.tif": "names no asset",
		"/meshes/0/0?lod=2": `no parameter "lod"`, "/meshes/0/0?up.step=2": "no parameter", "/meshes/0/0?step=0": "step must be 1 to",
		"/meshes/0/0?step=1&step=2": "step is", "/meshes/0/0?error_mm=0.5": "whole number", "/meshes/0/0?step=%zz": "query string",
		"/meshes/0/0?west.step=2&west.error_mm=5": "west.step and west.error_mm both", "/meshes/0/0?skirt_mm=4294967295": "skirt_mm must be",
	} {
		f.refused(f.call("GET", f.root+path, ""), 400, "INVALID_ARGUMENT", words)
	}
	for path, words := range map[string]string{
		"/tiles/4/0": "(0, 0) to (3, 4)", "/meshes/4294967295/0": "no page (4294967295, 0)", "/outputs/lava/digests": "it has height, cleared",
		"/outputs/lava/pages/0/0": `no output "lava"`, "/decisions/1/x": "decides no", "/assets/" + sum(nil): "reads no asset", "/tiles": "/openapi.json",
	} {
		f.refused(f.call("GET", f.root+path, ""), 404, "NOT_FOUND", words)
	}
	const join = "/v1/matches/m/sessions"
	for body, words := range map[string]string{
		`{"player":`: "at byte 10", `{} {}`: "after top-level value", "player=ann": "not JSON", `{"playr":"a"}`: "playr", `{"player":7}`: "player", "\"\xff\"": "UTF-8",
		strings.Repeat("[", 100_000): "not JSON",
	} {
		f.refused(f.call("POST", join, body), 400, "INVALID_ARGUMENT", words)
	}
	f.refused(f.call("GET", "/v1/worlds/alpine/plan", ""), 400, "INVALID_ARGUMENT", "names no world")
	f.refused(f.call("GET", "/v1/worlds/%ff/plan", ""), 400, "INVALID_ARGUMENT", "UTF-8")
	f.refused(f.call("GET", "/v1/worlds/"+sum(nil)+"/stages", ""), 404, "NOT_FOUND", "no such world")
	f.refused(f.call("DELETE", "/v1/matches/", ""), 404, "NOT_FOUND", "no route")
	f.refused(f.call("POST", "/v1/matches//sessions", ""), 404, "NOT_FOUND", "no route")
	f.refused(f.call("GET", "/v1/session", ""), 404, "NOT_FOUND", "sidecar")
	f.refused(f.call("GET", "/metrics", ""), 404, "NOT_FOUND", "no metrics")
	f.refused(f.call("POST", f.root+"/query", `{"queries":[{"at_mm":[0,0]},{"kind":"smell"}]}`), 400, "INVALID_ARGUMENT", "smell")
	f.refused(f.call("POST", join, "{}", "Content-Encoding: gzip"), 415, "INVALID_ARGUMENT", "uncompressed")
	f.refused(f.call("POST", join, "{}", "Authorization: Bearer é"), 401, "UNAUTHENTICATED", "ASCII")
	for _, header := range []string{"Accept: */*", "Transfer-Encoding: chunked"} {
		f.refused(f.call("POST", join, "{}"+strings.Repeat(" ", MaxBodyBytes-1), header), 413, "INVALID_ARGUMENT", "split")
	}
	a := f.call("DELETE", f.root+"/plan", "")
	if f.refused(a, 405, "INVALID_ARGUMENT", "not DELETE"); a.Get("Allow") != "GET, HEAD" {
		t.Error(a.Header)
	}
	a = f.call("GET", f.root+"/plan", "", "Authorization: Bearer greedy")
	if f.refused(a, 429, "RESOURCE_EXHAUSTED", "slow down"); a.Get("Retry-After") != "1" {
		t.Error(a.Header)
	}
}

func TestOnlyTheTokenBecomesMetadata(t *testing.T) {
	f := start(t, Options{})
	const match = "a/b:c %25"
	a := f.call("POST", "/v1/matches/"+url.PathEscape(match)+"/sessions", "\ufeff"+`{"match":"other","player":"ann"}`,
		"Authorization: Bearer right", "Grpc-Metadata-Authorization: Bearer forged", "Grpc-Metadata-Role: forged", "X-Forwarded-For: forged", "Cookie: forged")
	var got struct {
		Session struct{ Match, Player, Reason string }
	}
	if err := json.Unmarshal(a.body, &got); err != nil || got.Session.Match != match || got.Session.Player != "ann" ||
		!strings.Contains(got.Session.Reason, "[Bearer right]") || strings.Contains(got.Session.Reason, "forged") {
		t.Errorf("%v: %s", err, a.body)
	}
	if !bytes.Contains(a.body, []byte(`"stage":"STAGE_UNSPECIFIED","admitted":false`)) || !bytes.Contains(a.body, []byte(`"pages_repaired":0`)) {
		t.Errorf("zero values are not written out: %s", a.body)
	}
}

func TestAWebPageCannotCallLoopback(t *testing.T) {
	f, open := start(t, Options{Loopback: true}), start(t, Options{})
	const form, asJSON = "Content-Type: application/x-www-form-urlencoded", "Content-Type: application/json; charset=utf-8"
	for _, c := range []struct {
		read, write int
		headers     []string
	}{
		{200, 200, []string{form}},                   // curl -d
		{200, 200, []string{"Sec-Fetch-Mode: cors"}}, // Node's fetch
		{200, 200, []string{"Host: LOCALHOST:1"}},
		{200, 200, []string{"Host: [::1]:1"}},
		{200, 200, []string{"Origin: " + f.URL, "Sec-Fetch-Site: same-origin", asJSON}},
		{200, 415, []string{"Sec-Fetch-Site: none"}},
		{200, 415, []string{"Origin: " + f.URL, "Content-Type: text/plain"}},
		{200, 415, []string{"Referer: http://page.example/", form}},
		{403, 403, []string{"Origin: http://page.example", asJSON}},
		{403, 403, []string{"Origin: http://127.0.0.1:1", asJSON}},
		{403, 403, []string{"Origin: null", asJSON}},
		{403, 403, []string{"Sec-Fetch-Site: cross-site"}},
		{403, 403, []string{"Sec-Fetch-Site: same-site"}},
		{403, 403, []string{"Host: page.example", "Origin: http://page.example", "Sec-Fetch-Site: same-origin", asJSON}},
		{403, 403, []string{"Host: 127.0.0.1.page.example"}},
		{403, 403, []string{"Host: localhost.page.example:80"}},
		{403, 403, []string{"Host: 0.0.0.0:80"}},
	} {
		read, write := f.call("GET", f.root+"/plan", "", c.headers...), f.call("POST", "/v1/matches/m/sessions", "{}", c.headers...)
		if read.status != c.read || write.status != c.write || read.Get("Access-Control-Allow-Origin") != "" || read.Get("Cross-Origin-Resource-Policy") != "same-origin" {
			t.Errorf("%q: a read gets %d and a write %d", c.headers, read.status, write.status)
		}
		if a := open.call("POST", "/v1/matches/m/sessions", "{}", c.headers...); a.status != 200 {
			t.Errorf("%q: a server with tokens answers %d", c.headers, a.status)
		}
	}
}

const attend = "/v1/matches/m/sessions/s/attend"

func shorten(t *testing.T) {
	readTimeout, writeTimeout = 200*time.Millisecond, 200*time.Millisecond
	t.Cleanup(func() { readTimeout, writeTimeout = ReadTimeout, WriteTimeout })
}

func TestAQuietStreamOutlastsEveryTimeout(t *testing.T) {
	shorten(t)
	for _, http2 := range []bool{false, true} {
		f := start(t, Options{}, func(s *httptest.Server) { s.EnableHTTP2, s.Config.ReadTimeout = http2, 2*writeTimeout })
		read := make(chan struct{})
		f.attend = func(stream grpc.ServerStreamingServer[matchv1.AttendResponse]) error {
			_ = stream.Send(&matchv1.AttendResponse{Session: &matchv1.Session{Stage: matchv1.Stage_STAGE_JOINED}})
			<-read // so the first line must come before the stream ends
			time.Sleep(3 * writeTimeout)
			_ = stream.Send(&matchv1.AttendResponse{})
			return status.Error(codes.Unavailable, "stopping")
		}
		response, err := f.Client().Get(f.URL + attend)
		if err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewReader(response.Body)
		first, _ := lines.ReadString('\n')
		close(read)
		rest, err := io.ReadAll(lines)
		_ = response.Body.Close()
		if err != nil || response.Header.Get("Content-Type") != linesType || !strings.HasPrefix(first, `{"result":{"session":{`) ||
			string(rest) != `{"result":{}}`+"\n"+`{"error":{"code":"UNAVAILABLE","message":"stopping"}}`+"\n" {
			t.Errorf("%s: %v %v\n%s%s", response.Proto, err, response.Header, first, rest)
		}
	}
}

func TestAStreamThatIsRefusedHasAStatus(t *testing.T) {
	f := start(t, Options{})
	f.attend = func(grpc.ServerStreamingServer[matchv1.AttendResponse]) error {
		return status.Error(codes.Aborted, "join again")
	}
	f.refused(f.call("GET", attend, ""), 409, "ABORTED", "join again")
	f.refused(f.call("GET", "/v1/matches/m/watch", ""), 404, "NOT_FOUND", "does not have that route")
	if a := f.call("HEAD", attend, ""); a.status != 405 || a.Get("Allow") != "GET" {
		t.Errorf("HEAD: %d %v", a.status, a.Header)
	}
}

func TestACallerThatStopsReadingIsDropped(t *testing.T) {
	shorten(t)
	f, ended := start(t, Options{}), make(chan struct{})
	f.attend = func(stream grpc.ServerStreamingServer[matchv1.AttendResponse]) (err error) {
		defer close(ended)
		for err == nil {
			err = stream.Send(&matchv1.AttendResponse{Session: &matchv1.Session{Reason: strings.Repeat("x", 1<<16)}})
		}
		return err
	}
	response, err := f.Client().Get(f.URL + attend)
	if err != nil {
		t.Fatal(err)
	}
	<-ended
	if _, err := io.Copy(io.Discard, response.Body); err == nil {
		t.Error("the stream seems to have ended well")
	}
	_ = response.Body.Close()
}

func TestABodyThatNeverComesIsRefused(t *testing.T) {
	shorten(t)
	f := start(t, Options{})
	conn, err := net.Dial("tcp", f.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close() //nolint:errcheck // the server has closed it
	fmt.Fprint(conn, "POST /v1/matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
	if got, _ := io.ReadAll(conn); !bytes.HasPrefix(got, []byte("HTTP/1.1 408")) {
		t.Errorf("%s", got)
	}
}
