package sdk

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/world"
)

func compileCSharp(t *testing.T, main string) string {
	need(t, "mcs", "mono")
	sources := strings.Join(must(filepath.Glob("csharp/*.cs")), " ")
	return compile(t, main+".exe", "mcs -warn:4 -warnaserror -r:System.Numerics -main:"+main+" -out:OUT "+sources)
}

func TestTheCSharpCodeAgreesWithTheVectors(t *testing.T) {
	check, v, r := compileCSharp(t, "Check"), &vectors{}, rand.NewChaCha8([32]byte{})
	v.WriteString(committedVectors())
	order, _ := new(big.Int).SetString("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", 16)
	for i := range 10 {
		public, private, _ := ed25519.GenerateKey(r)
		message := bytes.Repeat([]byte{byte(i)}, 30*i)
		signature := ed25519.Sign(private, message)
		add := func(key, signature []byte) {
			v.line("ed25519", key, message, signature, map[bool]string{true: "ok", false: "bad"}[ed25519.Verify(key, message, signature)])
		}
		add(public, signature)
		add(flipped(public, 3*i), signature)
		add(public, flipped(signature, 7*i))
		// The same scalar, plus the group's order.
		s := signature[32:]
		slices.Reverse(s)
		new(big.Int).Add(new(big.Int).SetBytes(s), order).FillBytes(s)
		slices.Reverse(s)
		add(public, signature)
	}
	if got := run(t, v.String(), "mono", check); got != "2 42" {
		t.Errorf("checked %s worlds and signatures", got)
	}
}

// Each descriptor here is signed, so only working out its digests can show that it is wrong.
func TestTheCSharpCodeTrustsNoSignedDigest(t *testing.T) {
	check := compileCSharp(t, "Check")
	for i, layer := range []string{"source", "recipe", "layout", "field", "world"} {
		m, v := exampleWorld(t).Manifest, &vectors{}
		[]*digest.Digest{&m.Digests.Source, &m.Digests.Recipe, &m.Digests.Layout, &m.Digests.Field, &m.Digests.World}[i][0] ^= 1
		v.WriteString(committedVectors())
		v.descriptor(t, &m, false)
		if _, err := try(t, v.String(), "mono", check); err == nil || !strings.Contains(err.Error(), "match the "+layer+" digest") {
			t.Errorf("a false %s digest: %v", layer, err)
		}
	}
}

func flipped(data []byte, i int) []byte {
	data = slices.Clone(data)
	data[i] ^= 1
	return data
}

// proxy relays to the server, and lets edit change each answer.
func (s *server) proxy(t *testing.T, edit func(r *http.Response, body []byte) []byte) string {
	relay := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.HTTP})
	relay.ModifyResponse = func(r *http.Response) error {
		body, err := io.ReadAll(r.Body)
		_ = r.Body.Close()
		body = edit(r, body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		r.Header.Set("Content-Length", strconv.Itoa(len(body)))
		return err
	}
	p := httptest.NewServer(relay)
	t.Cleanup(p.Close)
	return p.URL
}

// middle flips a bit in the middle of a body.
func middle(body []byte) []byte { return flipped(body, len(body)/2) }

// digitAfter changes the digit that follows some text, so that the JSON stays sound.
func digitAfter(text string) func([]byte) []byte {
	return func(body []byte) []byte {
		i := bytes.Index(body, []byte(text)) + len(text)
		body[i] = map[bool]byte{true: '2', false: '1'}[body[i] == '1']
		return body
	}
}

func TestTheCSharpClient(t *testing.T) {
	client, s := compileCSharp(t, "Client"), serve(t)
	t.Setenv("PCGD_TOKEN", "")
	s.call(t, "POST", "/v1/matches", `{"match": "secret", "hidden": true, "seed": "3"}`)
	s.call(t, "GET", "/v1/matches/secret/watch", "")
	var players atomic.Int32

	admitted := func(t *testing.T, match, url string, flags ...string) {
		t.Helper()
		var got struct {
			Hidden        bool
			Pages, Tables int
			Digests       digest.Set
		}
		var want struct{ Match struct{ Digests digest.Set } }
		player, pages := fmt.Sprint("p", players.Add(1)), len(s.world.Tiles)
		for _, o := range s.world.Outputs {
			pages += len(o.Pages)
		}
		_ = json.Unmarshal(s.call(t, "GET", "/v1/matches/"+match, ""), &want)
		out := run(t, "", append([]string{"mono", client, url, "--player", player}, flags...)...)
		if err := json.Unmarshal([]byte(out), &got); err != nil || got.Digests != want.Match.Digests || got.Hidden != (match == "secret") || got.Pages != pages || got.Tables != len(s.world.Layout) {
			t.Errorf("%v: %s", err, out)
		}
		if seen := s.player(t, match, player); seen.Stage != "STAGE_READY" || !seen.Admitted {
			t.Errorf("the server has %+v", seen)
		}
	}
	refused := func(t *testing.T, match, url, why string, flags ...string) {
		t.Helper()
		player := fmt.Sprint("p", players.Add(1))
		_, err := try(t, "", append([]string{"mono", client, url, "--player", player, "--match", match}, flags...)...)
		if err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
		if seen := s.player(t, match, player); seen.Stage != "STAGE_REFUSED" || seen.Admitted || !strings.Contains(seen.Reason, why) {
			t.Errorf("the server has %+v", seen)
		}
	}

	t.Run("open", func(t *testing.T) { admitted(t, s.Match, "http://"+s.HTTP) })
	t.Run("hidden", func(t *testing.T) { admitted(t, "secret", "http://"+s.HTTP, "--match", "secret") })
	t.Run("token and key", func(t *testing.T) {
		var minted struct{ Token, Key string }
		_ = json.Unmarshal(s.call(t, "POST", "/v1/matches/secret/tokens", fmt.Sprintf(`{"player": "p%d"}`, players.Load()+1)), &minted)
		t.Setenv("PCGD_TOKEN", minted.Token)
		admitted(t, "secret", "http://"+s.HTTP, "--key", minted.Key, "--player", "ignored")
	})
	t.Run("another key", func(t *testing.T) {
		refused(t, s.Match, "http://"+s.HTTP, "not the pinned one", "--key", strings.Repeat("0", 64))
	})
	t.Run("retries", func(t *testing.T) {
		var calls, acknowledgements atomic.Int32
		admitted(t, s.Match, s.proxy(t, func(r *http.Response, body []byte) []byte {
			if strings.HasSuffix(r.Request.URL.Path, "/acknowledge") && acknowledgements.Add(1) == 1 {
				r.StatusCode = http.StatusConflict
			} else if n := calls.Add(1); n == 2 || n == 30 {
				r.StatusCode = map[int32]int{2: http.StatusServiceUnavailable, 30: http.StatusTooManyRequests}[n]
			}
			return body
		}))
	})

	decision := fmt.Sprintf("decisions/%d/%s", s.world.Layout[0].Link.Stage, s.world.Layout[0].Link.Output)
	for _, c := range []struct {
		match, path string
		spoil       func([]byte) []byte
		why         string
	}{
		{s.Match, "sessions", digitAfter(`"signature":"`), "signature is not valid"},
		{s.Match, "sessions", digitAfter(`"key":"`), "signature is not valid"},
		{s.Match, "sessions", digitAfter(`"z_max_mm":`), "signature is not valid"},
		{s.Match, "sessions", digitAfter(`"resolved_seed":"`), "signature is not valid"},
		{s.Match, "sessions", digitAfter(`"numerics":`), "versions"},
		{s.Match, "plan", middle, "source digest"},
		{s.Match, decision, middle, decision + " does not match"},
		{s.Match, "height/digests", digitAfter(`["`), "tiles/0/0 does not match"},
		{s.Match, "tiles/5/6", middle, "tiles/5/6 does not match"},
		{s.Match, "tiles/1/0", func(b []byte) []byte { return append(b, 0) }, "is longer than"},
		{s.Match, "water/digests", digitAfter(`["`), "water/pages/0/0 does not match"},
		{s.Match, "water/pages/2/3", middle, "water/pages/2/3 does not match"},
		{s.Match, "rivers/pages/0/0", middle, "rivers/pages/0/0 does not match"},
		{"secret", "sessions", digitAfter(`"layout":"`), "signature is not valid"},
		{"secret", decision, middle, decision + " does not match"},
		{"secret", "tiles/0/1", middle, "tiles/0/1 does not match"},
	} {
		t.Run("changed "+c.path, func(t *testing.T) {
			refused(t, c.match, s.proxy(t, func(r *http.Response, body []byte) []byte {
				if strings.HasSuffix(r.Request.URL.Path, "/"+c.path) {
					return c.spoil(body)
				}
				return body
			}), c.why)
		})
	}

	// A page and its entry in the list change together, which only the layer above can show.
	for output, why := range map[string]string{"height": "field digest", "rivers": "does not match its root"} {
		t.Run("forged "+output, func(t *testing.T) {
			page := must(s.world.Raw(world.PageID{Output: output}))
			refused(t, s.Match, s.proxy(t, func(_ *http.Response, body []byte) []byte {
				if bytes.Equal(body, page) {
					return middle(page)
				}
				return bytes.ReplaceAll(body, []byte(digest.Of(page).String()), []byte(digest.Of(middle(page)).String()))
			}), why)
		})
	}
}
