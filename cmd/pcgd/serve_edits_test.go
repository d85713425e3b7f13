package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

var serverKills = flag.Int("kills", 6, "how many times TestKillsLoseNoAcknowledgedEdit kills the server")

// editableWorld returns the arguments that serve a small world, and that world.
func editableWorld(t *testing.T) (args []string, base *edit.Base) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "world")
	args = []string{hillsRecipe, "--var", "side=257", "--seed", "3", "--no-cache", "--in-process"}
	output(t, ".", nil, append([]string{binary, "build", "-o", dir}, args...)...)
	reader, err := world.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = reader.Close() })
	return args, edit.NewBase(&reader.Manifest, reader)
}

type acknowledged struct {
	author  string
	request *matchv1.Request
	state   string
}

// killedAuthor sends edits until a call fails, and starts the next life with that call.
type killedAuthor struct {
	random     *rand.Rand
	name       string
	sent       int
	unanswered []*matchv1.Request
	answers    map[uint64]acknowledged
}

func (a *killedAuthor) call(t *testing.T, edits matchv1.EditServiceClient) bool {
	t.Helper()
	for n := 1 + a.random.IntN(48); len(a.unanswered) < n; {
		a.sent++
		at := &matchv1.Position{XMm: a.random.Int64N(60_000), YMm: a.random.Int64N(9000), ZMm: a.random.Int64N(60_000)}
		r, ball := &matchv1.Request{Id: fmt.Sprint(a.sent)}, &matchv1.Dig{At: at, RadiusMm: 250 + a.random.Int64N(4000)}
		switch a.random.IntN(6) {
		case 0:
			r.Op = &matchv1.Request_Dig{Dig: ball}
		case 1:
			r.Op, r.Continues = &matchv1.Request_Fill{Fill: ball}, true
		default:
			r.Op = &matchv1.Request_Raise{Raise: &matchv1.Brush{XMm: at.GetXMm(), ZMm: at.GetZMm(), RadiusMm: 2000, AmountMm: 1 + a.random.Int64N(50)}}
		}
		a.unanswered = append(a.unanswered, r)
	}
	answer, err := edits.Edit(t.Context(), &matchv1.EditRequest{Author: a.name, Requests: a.unanswered})
	if err != nil {
		return false
	}
	for i, r := range answer.GetResults() {
		if _, twice := a.answers[r.GetRevision()]; twice || r.GetRefusal() != nil {
			t.Errorf("%s was answered %v", a.name, r)
		}
		a.answers[r.GetRevision()] = acknowledged{a.name, a.unanswered[i], r.GetState()}
	}
	a.unanswered = nil
	return true
}

// Kills are aimed in turn at the start of a compaction, its end, and any time.
// In the end each request has one revision, no revision is
// left over, and a serial replay passes through every state that was acknowledged.
func TestKillsLoseNoAcknowledgedEdit(t *testing.T) {
	t.Parallel()
	args, base := editableWorld(t)
	state, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var authors []*killedAuthor
	for i := range uint64(4) {
		authors = append(authors, &killedAuthor{random: rand.New(rand.NewPCG(i, 3)), name: fmt.Sprint("author ", i), answers: map[uint64]acknowledged{}})
	}
	// A compaction starts a log, and ends with the image of that number.
	latest := func(kind string) (number string) {
		if names, _ := filepath.Glob(filepath.Join(state, "edits", "*", kind+"*")); len(names) > 0 {
			return strings.TrimPrefix(filepath.Base(names[len(names)-1]), kind)
		}
		return "0000000000000001"
	}
	var head *matchv1.GetEditsResponse
	midCompaction, compacted := 0, 0
	for life := 0; life <= *serverKills && !t.Failed(); life++ {
		d := startDaemon(t, append(args, "--state", state)...)
		conn, err := new(dialFlags).dial(d.GRPC)
		if err != nil {
			t.Fatal(err)
		}
		edits, final := matchv1.NewEditServiceClient(conn), life == *serverKills
		log, image := latest("log-"), latest("image-")
		began, ended := func() bool { return latest("log-") != log }, func() bool { return latest("image-") != image }
		var group sync.WaitGroup
		for _, a := range authors {
			group.Go(func() {
				for more := true; more; {
					more = a.call(t, edits) && !final
				}
			})
		}
		if !final {
			aim, patience := []func() bool{began, ended, func() bool { return false }}[life%3], time.Second
			if life%3 == 2 {
				patience = time.Duration(random.IntN(100)) * time.Millisecond
			}
			for end := time.Now().Add(patience); !aim() && time.Now().Before(end); {
				time.Sleep(200 * time.Microsecond)
			}
			if d.kill(); ended() {
				compacted++
			} else if began() {
				midCompaction++
			}
		}
		if group.Wait(); final {
			if head, err = edits.GetEdits(t.Context(), &matchv1.GetEditsRequest{}); err != nil {
				t.Fatal(err)
			}
		}
		_ = conn.Close()
	}
	all, sent := map[uint64]acknowledged{}, 0
	for _, a := range authors {
		for revision, answer := range a.answers {
			all[revision] = answer
		}
		sent += a.sent
	}
	if len(all) != sent || head.GetRevision() != uint64(sent) || all[uint64(sent)].state != head.GetState() {
		t.Fatalf("%d edits were sent and %d revisions acknowledged, and the match is at %v", sent, len(all), head)
	}
	serial, err := edit.NewAuthority(t.Context(), edit.Unedited(base), edit.Options{})
	for revision := uint64(1); err == nil && revision <= uint64(sent); revision++ {
		want := all[revision]
		r, _ := editwire.FromRequest(want.author, want.request)
		var got edit.Result
		if got, err = serial.Submit(t.Context(), r); got.State.String() != want.state {
			t.Fatalf("revision %d was acknowledged as %s, but a replay gives %v: %v", revision, want.state, got.State, err)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d kills, %d of them in a compaction and %d after one, and %d edits", *serverKills, midCompaction, compacted, sent)
}

// meteredConn counts the bytes that go either way.
type meteredConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c meteredConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

func (c meteredConn) Write(p []byte) (int, error) {
	c.bytes.Add(int64(len(p)))
	return c.Conn.Write(p)
}

// The cost is counted by the step, so a slow machine cannot pass by sending fewer.
func TestOneSculptorCostsAFollowerLittle(t *testing.T) {
	t.Parallel()
	const rate, seconds = 15, 4
	args, base := editableWorld(t)
	secure, ca, _ := writeCertificate(t, t.TempDir())
	d := startDaemon(t, append(args, secure...)...)
	var socket atomic.Int64
	watching, err := (&dialFlags{ca: ca, wrap: func(c net.Conn) net.Conn { return meteredConn{c, &socket} }}).dial(d.GRPC)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = watching.Close() }()
	sculpting, err := (&dialFlags{ca: ca}).dial(d.GRPC)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = sculpting.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	replica := client.Follow(ctx, watching, base, client.FollowOptions{})
	defer replica.Close()
	for replica.Counters().Checkpoints == 0 && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	before, ticker := socket.Load(), time.NewTicker(time.Second/rate)
	defer ticker.Stop()
	for step := range rate * seconds {
		<-ticker.C
		sin, cos := math.Sincos(float64(step) / 20)
		brush := &matchv1.Brush{XMm: 64_000 + int64(30_000*cos), ZMm: 64_000 + int64(30_000*sin), RadiusMm: 6000, AmountMm: 40}
		request := &matchv1.Request{Id: fmt.Sprint(step), Continues: step%20 > 0, Op: &matchv1.Request_Raise{Raise: brush}}
		if _, err := matchv1.NewEditServiceClient(sculpting).Edit(ctx, &matchv1.EditRequest{Author: "a sculptor", Requests: []*matchv1.Request{request}}); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := replica.Wait(ctx, rate*seconds); err != nil {
		t.Fatal(err)
	}
	counted := replica.Counters()
	records, bytes := counted.RecordBytes/seconds, (socket.Load()-before)/seconds
	if t.Logf("%d bytes a second of records, and %d on the socket", records, bytes); records >= 160 || bytes >= 1500 || counted.Records != rate*seconds {
		t.Errorf("that is too much, or not all came as records: %+v", counted)
	}
}

func TestServeTakesEditRules(t *testing.T) {
	t.Parallel()
	args := []string{hillsRecipe, "--var", "side=257", "--no-cache", "--in-process"}
	d := startDaemon(t, append(args, "--protect", "base=10,10,5", "--edit-reach", "60", "--max-edit-size", "20", "--max-edit-height", "2.5", "--max-authors", "1")...)
	conn, err := new(dialFlags).dial(d.GRPC)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	for _, c := range []struct {
		author string
		brush  *matchv1.Brush
		want   matchv1.Reason
	}{
		{"ann", &matchv1.Brush{}, matchv1.Reason_REASON_UNSPECIFIED},
		{"ann", &matchv1.Brush{XMm: 10_000, ZMm: 10_000}, matchv1.Reason_REASON_PROTECTED},
		{"ann", &matchv1.Brush{XMm: 100_000}, matchv1.Reason_REASON_REACH},
		{"ann", &matchv1.Brush{RadiusMm: 11_000}, matchv1.Reason_REASON_SIZE},
		{"ann", &matchv1.Brush{AmountMm: 2600}, matchv1.Reason_REASON_SIZE},
		{"bob", &matchv1.Brush{}, matchv1.Reason_REASON_PLAYERS},
	} {
		brush := &matchv1.Brush{XMm: 30_000, ZMm: 30_000, RadiusMm: 3000, AmountMm: 1000}
		proto.Merge(brush, c.brush)
		got, err := matchv1.NewEditServiceClient(conn).Edit(t.Context(), &matchv1.EditRequest{
			Author: c.author, Position: &matchv1.Position{}, Requests: []*matchv1.Request{{Op: &matchv1.Request_Raise{Raise: brush}}},
		})
		if err != nil || got.GetResults()[0].GetRefusal().GetReason() != c.want {
			t.Errorf("%v: got %v and %v", c, got, err)
		}
	}
	for wrong, want := range map[string]string{
		"--edit-policy=": "http or https", "--edit-policy=judge": "http or https", "--protect=1,2": "a centre and a radius", "--protect=1,2,0": "radius above 0",
		"--edit-reach=-1": "write metres", "--edit-rate=-1": "negative", "--backlog=0": "above zero", "--max-mask-bytes=1MiB": "--max-masks",
		"--edits=missing.pcgedits": "no file",
	} {
		cmd := serveCommand(&console{})
		cmd.SilenceErrors, cmd.SilenceUsage = true, true
		cmd.SetArgs([]string{"no-such-recipe.hcl", wrong})
		if err := cmd.Execute(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", wrong, err, want)
		}
	}
}
