package server

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
)

const tokenPrefix = "pcgd1."

// IsPlayerToken reports whether a token has the form of one that names a player.
func IsPlayerToken(token string) bool { return strings.HasPrefix(token, tokenPrefix) }

// grant is what a player's token says.
type grant struct {
	Match      string `json:"m"`
	Generation uint64 `json:"g"`
	Player     string `json:"p"`
	Expires    int64  `json:"e"` // Unix seconds
}

// tokens mints and checks them. Its secret comes from the signing key, so no token needs storing.
type tokens struct{ secret []byte }

func newTokens(key ed25519.PrivateKey) *tokens {
	return &tokens{authenticate(key.Seed(), "pcgd player tokens")}
}

func authenticate(secret []byte, text string) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

func (t *tokens) seal(body string) string {
	return tokenPrefix + body + "." + base64.RawURLEncoding.EncodeToString(authenticate(t.secret, body))
}

func (t *tokens) mint(g grant) string {
	data, _ := json.Marshal(g) // of strings and numbers, which cannot fail
	return t.seal(base64.RawURLEncoding.EncodeToString(data))
}

func (t *tokens) read(token string) (g grant, ok bool) {
	body, _, _ := strings.Cut(strings.TrimPrefix(token, tokenPrefix), ".")
	if !hmac.Equal([]byte(t.seal(body)), []byte(token)) {
		return g, false
	}
	data, err := base64.RawURLEncoding.DecodeString(body)
	return g, err == nil && json.Unmarshal(data, &g) == nil
}
