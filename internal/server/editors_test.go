package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func TestTokensNameAuthorsAndOnlyTheAdminIsTrusted(t *testing.T) {
	t.Parallel()
	rules := edit.DefaultRules()
	rules.Reach = 10 * fixed.Metre
	open := editable(t, Options{Editing: Editing{Rules: &rules}})
	open.refused("admin", raise("", 1), pb.Reason_REASON_REACH)
	fails(open.try("", raise("", 1)))(t, codes.InvalidArgument, "name the author")
	fails(open.try("ann", make([]*pb.Request, maxRequests+1)...))(t, codes.InvalidArgument, "at most")
	open.refused("ann", &pb.Request{}, pb.Reason_REASON_MALFORMED)
	if added, _ := open.noise("ann"); added.GetRefusal().GetReason() != pb.Reason_REASON_UPLOADS_OFF {
		t.Fatal(added)
	}
	if odd := must(open.edits.AddMask(open.ctx, &pb.AddMaskRequest{Author: "ann", Columns: 1 << 31, Rows: 1 << 31, Values: []byte{1, 2}}))(t); odd.GetRefusal() == nil {
		t.Fatal(odd)
	}

	s := editable(t, Options{AdminToken: adminToken, Hide: true, Editing: Editing{Rules: &rules}})
	fails(s.try("ann", raise("", 1)))(t, codes.Unauthenticated, "token")
	fails(s.ground.QueryGround(s.ctx, &pb.QueryGroundRequest{}))(t, codes.Unauthenticated, "token")
	game := s.as(adminToken)
	ann := s.as(must(s.admin.CreateToken(game.ctx, &pb.CreateTokenRequest{Player: "ann"}))(t).GetToken())
	fails(ann.try("bob", raise("", 1)))(t, codes.PermissionDenied, "no other author")
	fails(ann.edits.GetEdits(ann.ctx, &pb.GetEditsRequest{Match: "other"}))(t, codes.PermissionDenied, "no other")
	here := &pb.Position{XMm: 50_000, ZMm: 50_000}
	if got := must(ann.edits.Edit(ann.ctx, &pb.EditRequest{Position: here, Requests: []*pb.Request{raise("", 1)}}))(t); got.GetResults()[0].GetRevision() != 1 {
		t.Fatal(got)
	}
	must(game.edits.Locate(game.ctx, &pb.LocateRequest{Author: "ann", Position: &pb.Position{}}))(t)
	must(ann.edits.Locate(ann.ctx, &pb.LocateRequest{Position: here}))(t)
	ann.refused("", raise("", 1), pb.Reason_REASON_REACH)
	game.edit("ann", raise("", 1))
	if past := must(ann.edits.GetHistory(ann.ctx, &pb.GetHistoryRequest{}))(t); len(past.GetEdits()) != 2 {
		t.Fatal(past)
	}
	save := ann.save()
	fails(ann.load(save))(t, codes.PermissionDenied, "admin")
	if strings.Contains(string(save), "hills") || !strings.Contains(s.scrape(), `pcgd_edits_total{result="reach"} 1`) {
		t.Fatal("the save names a hidden recipe, or the refusal was not counted")
	}
}

func TestTheLongestPlayerIDIsAnAuthor(t *testing.T) {
	t.Parallel()
	options := Options{AdminToken: adminToken, State: t.TempDir()}
	s := editable(t, options)
	token := must(s.admin.CreateToken(s.as(adminToken).ctx, &pb.CreateTokenRequest{Player: strings.Repeat("p", maxPlayerBytes)}))(t).GetToken()
	s.as(token).edit("", raise("", 1))
	records := must(s.as(token).follow(0).Recv())(t).GetRecords()
	if got := must(new(edit.Decoder).Decode(records))(t); len(got) != 1 || len(got[0].Author) != maxPlayerBytes {
		t.Fatal(got)
	}
	s.Close()
	editable(t, options).as(token).edit("", &pb.Request{Op: &pb.Request_Undo{Undo: &pb.Revert{}}})
}

func TestAMatchThatIsOnlyFollowedCostsNoFileOrGround(t *testing.T) {
	t.Parallel()
	s := editable(t, Options{Editing: Editing{ReadOnly: true}})
	s.refused("ann", raise("", 1), pb.Reason_REASON_READ_ONLY)
	fails(s.load(s.save()))(t, codes.FailedPrecondition, "--read-only")
	if news := must(s.follow(0).Recv())(t); fmt.Sprintf("%x", news.GetCheckpoint().GetState()) != s.head().GetState() {
		t.Fatal(news)
	}
	if files := must(os.ReadDir(s.store.path(editsName)))(t); len(files) > 0 || s.snapshots.bytes() > 0 || s.first.edits.ledger != nil {
		t.Fatal(files, s.snapshots.bytes())
	}
}

func TestGroundsShareTheMemoryForQueries(t *testing.T) {
	t.Parallel()
	probe := editable(t, Options{})
	one := snapshotBytes(probe.base().Manifest())
	s := editable(t, Options{Limits: Limits{SnapshotBytes: one * 3 / 2}})
	before := s.height("")
	must(s.admin.CreateMatch(s.ctx, &pb.CreateMatchRequest{Match: "other"}))(t)
	s.await(s.ctx, "other")
	idle := func(m *match) {
		g := &m.edits.ground
		eventually(t, "the call lets go", func() bool {
			g.using.Lock()
			defer g.using.Unlock()
			return g.users == 0
		})
	}
	idle(s.first)
	s.height("other")
	s.edit("ann", raise("", 2))
	idle(s.matches["other"])
	if got := s.height(""); got != before+2000 || s.snapshots.bytes() > one*3/2 {
		t.Fatal(got, before, s.snapshots.bytes())
	}
	must(must(s.ground.WatchGround(s.ctx, &pb.WatchGroundRequest{}))(t).Recv())(t)
	fails(s.ground.GetGroundTile(s.ctx, &pb.GetGroundTileRequest{Match: "other"}))(t, codes.ResourceExhausted, "--query-memory")
}

func TestAWebPolicyFailsClosedAndHoldsNobodyElseUp(t *testing.T) {
	t.Parallel()
	asked, answer := make(chan struct{}), make(chan struct{})
	game := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var q struct {
			Author, Match string
			Request       struct {
				Raise struct {
					Amount string `json:"amount_mm"`
				}
			}
		}
		if json.NewDecoder(r.Body).Decode(&q) != nil || q.Match == "" || q.Request.Raise.Amount != "1000" {
			t.Errorf("the game was asked %+v", q)
		}
		switch q.Author {
		case "slow":
			close(asked)
			<-answer
		case "silent":
			<-r.Context().Done()
		case "broken":
			w.WriteHeader(http.StatusInternalServerError)
		case "moved":
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		case "vague":
			fmt.Fprint(w, `{}`)
			return
		case "poor":
			fmt.Fprint(w, `{"allow": false, "message": "not enough gold"}`)
			return
		}
		fmt.Fprint(w, `{"allow": true}`)
	}))
	defer game.Close()
	judged := func(timeout time.Duration) *site {
		policy := must(NewWebPolicy(game.URL, timeout, zerolog.Nop()))(t)
		t.Cleanup(policy.Close)
		return editable(t, Options{Editing: Editing{Policy: policy.Judge}})
	}
	judged(20*time.Millisecond).refused("silent", raise("", 1), pb.Reason_REASON_POLICY)
	s := judged(time.Minute)
	go func() {
		defer close(answer)
		<-asked
		if got, err := s.try("ann", raise("", 1)); err != nil || got[0].GetRevision() != 1 {
			t.Error(got, err)
		}
	}()
	if slow := s.edit("slow", raise("", 1)); slow.GetRevision() != 2 {
		t.Fatal(slow)
	}
	for author, want := range map[string]string{"broken": "no answer", "moved": "no answer", "vague": "no answer", "poor": "not enough gold"} {
		if said := s.refused(author, raise("", 1), pb.Reason_REASON_POLICY); !strings.Contains(said, want) {
			t.Errorf("%s was told %q", author, said)
		}
	}
}
