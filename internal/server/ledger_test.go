package server

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd/edit"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestAnEditIsQueryableBeforeItsSyncAndKnownOnlyAfter(t *testing.T) {
	t.Parallel()
	var d disk
	s := editable(t, Options{Editing: d.editing()})
	first := s.edit("ann", raise("1", 1))
	before, saved := s.height(""), s.save()
	began, result := d.hold(t.Context())
	answers := make(chan []*pb.Result, 2)
	send := func() {
		results, _ := s.try("ann", raise("2", 3))
		answers <- results
	}
	go send()
	<-began
	go send()
	eventually(t, "both calls wait, and the edit shows", func() bool { return s.authors.size() == 2 && s.height("") == before+3000 })
	s.expectHead(first)
	follower, watcher := s.follow(1), must(s.ground.WatchGround(s.ctx, &pb.WatchGroundRequest{}))(t)
	news, change := must(follower.Recv())(t), must(watcher.Recv())(t)
	if len(answers) > 0 || len(news.GetRecords()) > 0 || news.GetCheckpoint().GetRevision() != 1 || change.GetRevision() != 1 || string(s.save()) != string(saved) {
		t.Fatal("it was known before its sync:", len(answers), news, change)
	}
	result <- nil
	a, b := (<-answers)[0], (<-answers)[0]
	if a.GetRevision() != 2 || b.GetRevision() != 2 || a.GetRepeated() == b.GetRepeated() {
		t.Fatal(a, b)
	}
	s.expectHead(a)
	if len(must(follower.Recv())(t).GetRecords()) == 0 || must(watcher.Recv())(t).GetRevision() != 2 {
		t.Fatal("it was not broadcast")
	}
}

func TestAFullDiskUndoesWhatItLostAndRecovers(t *testing.T) {
	t.Parallel()
	var d disk
	state := t.TempDir()
	s := editable(t, Options{State: state, Editing: d.editing()})
	kept := s.edit("ann", raise("kept", 1))
	before, follower := s.height(""), s.follow(1)
	must(follower.Recv())(t)
	d.sync.Store(new(func() error { return syscall.ENOSPC }))
	for range 3 {
		fails(s.try("ann", raise("lost", 3)))(t, codes.Unavailable, "disk")
		if s.expectHead(kept); s.height("") != before {
			t.Fatal("queries show the edit that was lost")
		}
		s.pass(diskRetry)
	}
	d.sync.Store(nil)
	if again := s.edit("ann", raise("kept", 1)); !again.GetRepeated() {
		t.Fatal(again)
	}
	next := s.edit("ann", raise("lost", 5))
	if next.GetRevision() != 2 || next.GetRepeated() || s.height("") != before+5000 || len(must(follower.Recv())(t).GetRecords()) == 0 {
		t.Fatal(next)
	}
	s.Close()
	editable(t, Options{State: state}).expectHead(next)
}

func TestEditsHistoriesIDsAndMasksOutliveCompactionsAndRestarts(t *testing.T) {
	t.Parallel()
	rules := edit.DefaultRules()
	rules.MasksPerAuthor = 1
	options := Options{State: t.TempDir(), Editing: Editing{Rules: &rules}}
	s := editable(t, options)
	_, stamp := s.noise("bob")
	s.Close()
	options.Editing.Rules = nil // which turns uploads off
	s = editable(t, options)
	stamped := s.edit("bob", stamp)
	before := s.sculpt(0, 1100)
	eventually(t, "a compaction", func() bool { return strings.Contains(s.scrape(), "pcgd_edit_compactions_total 1") })
	last := s.edit("ann", raise("last", 2))
	s.Close()
	dir := s.store.editsDir(s.start.GetGeneration())
	if left := must(os.ReadDir(dir))(t); len(left) != 2 {
		t.Fatal("want an image and one segment:", left)
	}
	orphan := s.store.path(editsName, updatePrefix+"12")
	must(0, os.WriteFile(orphan, nil, 0o600))(t)
	// A world that is built again keeps its edits.
	must(0, os.RemoveAll(s.store.worldDir(s.start.GetGeneration())))(t)
	s = editable(t, options)
	s.expectHead(last)
	if again := s.sculpt(1099, 1100); !again.GetRepeated() || again.GetState() != before.GetState() {
		t.Fatal(again)
	}
	if undone := s.edit("ann", &pb.Request{Op: &pb.Request_Undo{Undo: &pb.Revert{}}}); undone.GetState() != before.GetState() {
		t.Fatal(undone)
	}
	if past := must(s.edits.GetHistory(s.ctx, &pb.GetHistoryRequest{Author: "bob"}))(t).GetEdits(); len(past) != 1 || past[0].GetFirst() != stamped.GetRevision() {
		t.Fatal(past)
	}
	s.edit("bob", stamp)
	follower, watcher := s.follow(s.head().GetRevision()), must(s.ground.WatchGround(s.ctx, &pb.WatchGroundRequest{}))(t)
	must(follower.Recv())(t)
	must(watcher.Recv())(t)
	must(s.admin.EndMatch(s.ctx, &pb.EndMatchRequest{Match: s.start.GetMatch()}))(t)
	fails(readAll(follower, nil))(t, codes.NotFound, "has ended")
	_, _ = readAll(watcher, nil)
	eventually(t, "the edits are deleted", func() bool { return len(must(os.ReadDir(s.store.path(editsName)))(t))+int(s.snapshots.bytes()) == 0 })
}

func TestDamagedEditsAreRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	s := editable(t, Options{State: state})
	s.edit("ann", raise("1", 1))
	last := s.edit("ann", raise("2", 1))
	s.Close()
	log := must(filepath.Glob(filepath.Join(state, editsName, "*", "log-*")))(t)[0]
	data := must(os.ReadFile(log))(t)
	flip := func() {
		data[50] ^= 1
		must(0, os.WriteFile(log, data, 0o600))(t)
	}
	flip()
	r := serve(t, Options{State: state, Recipes: []*stagegraph.Recipe{hills(t, 513)}, Start: &Start{}})
	fails(r.AwaitStart(t.Context()))(t, codes.Unknown, log+" is damaged")
	edits := pb.NewEditServiceClient(r.client)
	_, err := edits.GetEdits(t.Context(), &pb.GetEditsRequest{})
	if fails(0, err)(t, codes.DataLoss, "damaged"); strings.Contains(err.Error(), state) || string(must(os.ReadFile(log))(t)) != string(data) {
		t.Fatal("it named or changed the file:", err)
	}
	flip()
	if r.pass(diskRetry); must(edits.GetEdits(t.Context(), &pb.GetEditsRequest{}))(t).GetState() != last.GetState() {
		t.Fatal("the restored log was not read")
	}
}

func TestASaveReplacesTheEditsOnce(t *testing.T) {
	t.Parallel()
	s := editable(t, Options{State: t.TempDir()})
	saved := s.edit("ann", raise("1", 4))
	save, height := s.save(), s.height("")
	s.edit("ann", raise("2", 1))
	follower := s.follow(2)
	must(follower.Recv())(t)
	fails(s.load(save[:len(save)-1]))(t, codes.InvalidArgument, "cannot be read")
	fails(s.load(nil))(t, codes.InvalidArgument, "no save")
	loaded := must(s.load(save))(t)
	if loaded.GetRevision() != 3 || loaded.GetState() != saved.GetState() || s.height("") != height || !must(follower.Recv())(t).GetBehind() {
		t.Fatal(loaded)
	}
	s.Close()
	editable(t, Options{State: s.options.State}).expectHead(&pb.Result{Revision: 3, State: saved.GetState()})

	path := filepath.Join(t.TempDir(), "a.pcgedits")
	must(0, os.WriteFile(path, save, 0o600))(t)
	options := Options{State: t.TempDir(), Start: &Start{Seed: new(uint64(7)), Edits: path}}
	s = editable(t, options)
	s.expectHead(saved)
	later := s.edit("ann", raise("3", 1))
	s.Close()
	editable(t, options).expectHead(later)

	fails(editable(t, Options{Start: &Start{Seed: new(uint64(8))}}).load(save))(t, codes.FailedPrecondition, "another world")
	r := serve(t, Options{Recipes: []*stagegraph.Recipe{hills(t, 513)}, Start: &Start{Edits: path}})
	fails(r.AwaitStart(t.Context()))(t, codes.Unknown, "--seed")
}

func TestADrainFinishesAnEditThatIsUnderWay(t *testing.T) {
	t.Parallel()
	var d disk
	s := editable(t, Options{Editing: d.editing()})
	s.edit("ann", raise("1", 1))
	follower := s.follow(1)
	must(follower.Recv())(t)
	began, result := d.hold(t.Context())
	go func() {
		<-began
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		s.Drain(ctx)
	}()
	go func() {
		if _, err := follower.Recv(); !strings.Contains(fmt.Sprint(err), "shutting down") {
			t.Error(err)
		}
		result <- nil
	}()
	s.edit("ann", raise("2", 1))
}
