package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

var loadClients = flag.Int("clients", 60, "how many clients TestLoad starts at once")

const (
	loadTimeout = 3 * time.Minute
	// A stalled client asks for 20 MB or more, so a server that buffered it would be far above these.
	loadBaseBytes      = 128 << 20
	loadBytesPerClient = 256 << 10
)

// TestLoad starts all its clients at once, each with its own token and TLS connection. Every tenth repairs
// two tiles, and every twentieth stops reading in the middle of a download. All stay until the last is admitted.
func TestLoad(t *testing.T) {
	const secret = "an-admin-token-for-tests"
	t.Setenv(adminTokenVariable, secret)
	secure, ca, web := writeCertificate(t, t.TempDir())
	d := startDaemon(t, append(secure, hillsRecipe, "--var", "side=1025", "--seed", "1", "--stall-timeout", loadTimeout.String())...)
	d.secure = web
	ctx, cancel := context.WithTimeout(t.Context(), loadTimeout)
	defer cancel()
	idle := d.metric(t, "process_resident_memory_bytes")
	admin, err := (&dialFlags{token: secret, ca: ca}).dial(d.GRPC)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = admin.Close() }()
	tokens := make([]string, *loadClients)
	for i := range tokens {
		minted, err := matchv1.NewAdminServiceClient(admin).CreateToken(ctx, &matchv1.CreateTokenRequest{Player: fmt.Sprint("player ", i)})
		if err != nil {
			t.Fatal(err)
		}
		tokens[i] = minted.GetToken()
	}
	var mu sync.Mutex
	times := map[string][]time.Duration{}
	var group sync.WaitGroup
	began := time.Now()
	for i := range *loadClients {
		kind := "clean"
		if i%10 == 0 {
			kind = "repair"
		} else if i%20 == 1 {
			kind = "stalled"
		}
		conn, err := (&dialFlags{token: tokens[i], ca: ca}).dial(d.GRPC, grpc.WithStaticStreamWindowSize(64<<10))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.Close() }()
		group.Go(func() {
			start := time.Now()
			if err := loadClient(ctx, conn, i, kind); err != nil {
				t.Errorf("client %d (%s): %v", i, kind, err)
			}
			mu.Lock()
			defer mu.Unlock()
			times[kind] = append(times[kind], time.Since(start))
		})
	}
	group.Wait()
	t.Logf("%d clients in %v, %d of them stalled", *loadClients, time.Since(began).Round(time.Millisecond), len(times["stalled"]))
	for _, kind := range []string{"clean", "repair"} {
		if list := slices.Sorted(slices.Values(times[kind])); len(list) > 0 {
			t.Logf("%4d %-6s p50 %v, p99 %v", len(list), kind, list[len(list)/2].Round(time.Millisecond), list[(len(list)*99+99)/100-1].Round(time.Millisecond))
		}
	}
	for series, want := range map[string]int{
		`pcgd_sessions{stage="ready"}`: len(times["clean"]) + len(times["repair"]), `pcgd_sessions{stage="downloading"}`: len(times["stalled"]),
		"pcgd_repaired_pages_total": 2 * len(times["repair"]), "pcgd_refusals_total": 0,
	} {
		if got := d.metric(t, series); got != float64(want) {
			t.Errorf("%s is %v, want %d", series, got, want)
		}
	}
	peak := d.metric(t, "process_resident_memory_bytes")
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.cmd.Process.Pid))
	if found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); found != nil {
		kib, _ := strconv.ParseFloat(string(found[1]), 64)
		peak = max(peak, kib*1024)
	}
	t.Logf("server: %.0f MiB idle, %.0f MiB at its peak, %.2f s of CPU", idle/(1<<20), peak/(1<<20), d.metric(t, "process_cpu_seconds_total"))
	if limit := loadBaseBytes + loadBytesPerClient*float64(*loadClients); peak > limit {
		t.Errorf("the server took %.0f bytes, above %.0f", peak, limit)
	}
}

// loadClient makes the calls of a join and checks what it is sent, but generates nothing.
func loadClient(ctx context.Context, conn *grpc.ClientConn, number int, kind string) error {
	matches, worlds, session := matchv1.NewMatchServiceClient(conn), matchv1.NewWorldServiceClient(conn), fmt.Sprintf("%032x", number)
	joined, err := matches.Join(ctx, &matchv1.JoinRequest{Session: session, Protocols: []uint32{publish.Protocol}, Numerics: []uint32{digest.Generation}})
	if err != nil {
		return err
	}
	generation, digests := joined.GetDescription().GetGeneration(), joined.GetDescription().GetDigests()
	described, err := publish.Read(joined.GetDescription())
	if err != nil {
		return err
	}
	if _, err := matches.Attend(ctx, &matchv1.AttendRequest{Session: session, Generation: generation}); err != nil {
		return err
	}
	layout, err := worlds.GetLayout(ctx, &matchv1.GetLayoutRequest{World: digests.GetWorld()})
	if err != nil {
		return err
	}
	report := func(stage matchv1.Stage) error {
		answer, err := matches.Report(ctx, &matchv1.ReportRequest{Session: session, Generation: generation, Stage: stage})
		if err == nil && answer.GetSession().GetStage() != stage {
			err = fmt.Errorf("reported %v, and got %v", stage, answer)
		}
		return err
	}
	sequence := uint32(0)
	acknowledge := func(held *matchv1.Digests, want matchv1.Verdict, wrong ...*matchv1.Mismatch) error {
		sequence++
		answer, err := matches.Acknowledge(ctx, &matchv1.AcknowledgeRequest{Session: session, Generation: generation, Sequence: sequence, Digests: held, Mismatches: wrong})
		if err == nil && answer.GetVerdict() != want {
			err = fmt.Errorf("wanted %v, and got %v", want, answer)
		}
		return err
	}
	if err := errors.Join(described.SetLayout(layout.GetPacked()), report(matchv1.Stage_STAGE_GENERATING)); err != nil {
		return err
	}
	fetch := &matchv1.FetchPagesRequest{Session: session, Generation: generation}
	switch kind {
	case "stalled":
		if err := report(matchv1.Stage_STAGE_DOWNLOADING); err != nil {
			return err
		}
		fetch.Pages = slices.Repeat([]*matchv1.PageId{{Output: "height"}}, publish.MaxPagesPerFetch)
		stream, err := matches.FetchPages(ctx, fetch)
		if err == nil {
			_, err = stream.Recv()
		}
		return err
	case "repair":
		wrong := proto.CloneOf(digests)
		wrong.Field, wrong.World = digest.Of(nil).String(), digest.Of(nil).String()
		if err := acknowledge(wrong, matchv1.Verdict_VERDICT_REPAIR, &matchv1.Mismatch{Output: "height", Pages: 2}); err != nil {
			return err
		}
		fetch.Pages = []*matchv1.PageId{{Output: "height", X: uint32(number / 10 % 4)}, {Output: "height", X: 2, Z: 3}}
		if err := loadRepair(ctx, conn, described, fetch); err != nil {
			return err
		}
	}
	return errors.Join(acknowledge(digests, matchv1.Verdict_VERDICT_VERIFIED), report(matchv1.Stage_STAGE_QUERYABLE), report(matchv1.Stage_STAGE_READY))
}

func loadRepair(ctx context.Context, conn *grpc.ClientConn, described *publish.Described, fetch *matchv1.FetchPagesRequest) error {
	sums, err := matchv1.NewWorldServiceClient(conn).GetPageDigests(ctx, &matchv1.GetPageDigestsRequest{World: described.Digests.World.String(), Output: "height"})
	if err != nil {
		return err
	}
	described.Tiles = make([]digest.Digest, len(sums.GetDigests()))
	for i, sum := range sums.GetDigests() {
		_ = described.Tiles[i].UnmarshalText([]byte(sum)) // a bad one fails its page
	}
	pages := map[world.PageID][]byte{}
	stream, err := matchv1.NewMatchServiceClient(conn).FetchPages(ctx, fetch)
	err = follow(stream, err, func(chunk *matchv1.FetchPagesResponse) error {
		id := world.PageID{Output: chunk.GetPage().GetOutput(), X: int(chunk.GetPage().GetX()), Z: int(chunk.GetPage().GetZ())}
		pages[id] = append(pages[id], chunk.GetData()...)
		return nil
	})
	if err == nil && len(pages) != len(fetch.GetPages()) {
		err = io.ErrUnexpectedEOF
	}
	for id, compressed := range pages {
		page, errPage := described.Page(id)
		if errPage == nil {
			_, errPage = page.Decompress(compressed)
		}
		err = errors.Join(err, errPage)
	}
	return err
}
