package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/printable"
)

const (
	// DefaultPolicyTimeout is how long a game has to judge an edit.
	DefaultPolicyTimeout = 2 * time.Second

	policyVersion        = 1
	maxPolicyAnswerBytes = 64 << 10
	idlePolicyConns      = 64
)

// WebPolicy asks a game about each edit, over HTTP. Anything but a clear yes is a no.
type WebPolicy struct {
	url    string
	client *http.Client
	// Log is told why the game could not be asked, at most once a second. Authors are not.
	log zerolog.Logger
}

// NewWebPolicy checks the address, and sends nothing. The caller calls Close.
func NewWebPolicy(address string, timeout time.Duration, log zerolog.Logger) (*WebPolicy, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("write an http or https address, such as http://127.0.0.1:8080/judge")
	}
	return &WebPolicy{url: address, log: log.Sample(&zerolog.BurstSampler{Burst: 1, Period: time.Second}), client: &http.Client{
		Timeout: timeout, Transport: &http.Transport{MaxIdleConnsPerHost: idlePolicyConns, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// Close closes its idle connections.
func (w *WebPolicy) Close() { w.client.CloseIdleConnections() }

type policyAnswer struct {
	Allow   *bool  `json:"allow"`
	Message string `json:"message"`
}

// Judge is an Editing's Policy.
func (w *WebPolicy) Judge(ctx context.Context, match string, p edit.Proposal) error {
	answer, err := w.ask(ctx, policyQuestion(match, p))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		w.log.Error().Str("match", match).Msgf("refusing edits, since --edit-policy gave no answer: %v", err)
		return errors.New("its policy gave no answer; try again with a new id")
	case !*answer.Allow:
		return errors.New(cmp.Or(printable.Line(answer.Message, maxReasonBytes), "it gave no reason"))
	}
	return nil
}

func policyQuestion(match string, p edit.Proposal) []byte {
	// None of these can fail: their text came in messages.
	spell := func(m proto.Message) json.RawMessage {
		text, _ := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(m)
		return text
	}
	replaced := []json.RawMessage{}
	for _, f := range p.Replaced {
		replaced = append(replaced, spell(editwire.ToFeature(f)))
	}
	question, _ := json.Marshal(map[string]any{
		"version": policyVersion, "match": match, "author": p.Author, "trusted": p.Trusted, "replaced": replaced,
		"request": spell(editwire.ToRequest(edit.Request{Op: p.Op})), "area": spell(editwire.ToArea(p.Area)),
	})
	return question
}

func (w *WebPolicy) ask(ctx context.Context, question []byte) (answer policyAnswer, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(question))
	if err != nil {
		return answer, err
	}
	request.Header.Set("Content-Type", "application/json")
	// This lets net/http ask again if the game had closed an idle connection. It is not sent.
	request.Header["Idempotency-Key"] = nil
	response, err := w.client.Do(request)
	if failure := (*url.Error)(nil); errors.As(err, &failure) {
		return answer, failure.Err // the address may hold a secret
	} else if err != nil {
		return answer, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxPolicyAnswerBytes))
	switch {
	case err != nil:
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("its status is %d rather than 200", response.StatusCode)
	case json.Unmarshal(text, &answer) != nil || answer.Allow == nil:
		err = fmt.Errorf(`it said %.80q rather than {"allow": true} or {"allow": false}`, text)
	}
	return answer, err
}
