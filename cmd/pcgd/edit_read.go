package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func (e *editor) statusCommand() *cobra.Command {
	return e.verb(&cobra.Command{Use: "status", Short: "Show the match's revision and the digest of its edits"}, nil, func(ctx context.Context, _ []string) error {
		r, err := e.edits.GetEdits(ctx, &matchv1.GetEditsRequest{Match: e.options.Match})
		if err == nil {
			e.result(map[string]any{"revision": r.GetRevision(), "state": r.GetState(), "world": r.GetWorld(), "digs": r.GetDigs()}, func(w io.Writer) {
				printRevision(w, r.GetRevision(), r.GetState())
				fmt.Fprintf(w, "world     %s\n", r.GetWorld())
				if r.GetDigs() > 0 {
					fmt.Fprintf(w, "digs      %d\n", r.GetDigs())
				}
			})
		}
		return err
	})
}

func (e *editor) historyCommand() *cobra.Command {
	type pastView struct {
		First  uint64   `json:"first"`
		Last   uint64   `json:"last"`
		Kind   string   `json:"kind"`
		Area   areaView `json:"area"`
		Undone bool     `json:"undone"`
	}
	return e.verb(&cobra.Command{Use: "history", Short: "List the edits that an author can undo or redo", Example: "--author ana"}, nil, func(ctx context.Context, _ []string) error {
		history, err := e.sender.History(ctx)
		if err != nil {
			return err
		}
		views := make([]pastView, len(history))
		for i, p := range history {
			views[i] = pastView{p.First, p.Last, p.Kind, areaView(p.Area), p.Undone}
		}
		e.result(map[string]any{"edits": views}, func(w io.Writer) {
			printTable(w, "REVISION\tKIND\tAREA", "No edits", views, func(p pastView) string {
				revisions := fmt.Sprint(p.First)
				if p.Last != p.First {
					revisions += fmt.Sprint("-", p.Last)
				}
				if p.Undone {
					p.Kind += " (undone)"
				}
				return fmt.Sprintf("%s\t%s\t%v", revisions, p.Kind, p.Area)
			})
		})
		return nil
	})
}

func printTable[T any](w io.Writer, heading, empty string, rows []T, cells func(T) string) {
	if len(rows) == 0 {
		fmt.Fprintln(w, empty)
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading)
	for _, row := range rows {
		fmt.Fprintln(table, cells(row))
	}
	_ = table.Flush() // the console's flush reports a failed write
}

type featureView struct {
	ID     uint64            `json:"id"`
	Shape  string            `json:"shape"`
	Author string            `json:"author"`
	Owner  string            `json:"owner"`
	Points [][3]fixed.Length `json:"points_mm"`
	Width  int64             `json:"width_mm"`
	Cut    int64             `json:"cut_mdeg"`
	Fill   int64             `json:"fill_mdeg"`
	Reach  int64             `json:"reach_mm"`
	Deck   bool              `json:"deck"`
}

func (e *editor) featuresCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "features [--owner LABEL]", Short: "List the plates and corridors"}
	owner := cmd.Flags().String("owner", "", "list only those that have this `LABEL`")
	return e.verb(cmd, nil, func(ctx context.Context, _ []string) error {
		request := &matchv1.ListFeaturesRequest{Match: e.options.Match}
		if cmd.Flags().Changed("owner") {
			request.Owner = owner
		}
		r, err := e.edits.ListFeatures(ctx, request)
		if err != nil {
			return err
		}
		views := make([]featureView, len(r.GetFeatures()))
		for i, f := range r.GetFeatures() {
			shape := strings.ToLower(strings.TrimPrefix(f.GetShape().String(), "SHAPE_"))
			views[i] = featureView{f.GetId(), shape, f.GetAuthor(), f.GetOwner(), nil, f.GetWidthMm(), f.GetCutMdeg(), f.GetFillMdeg(), f.GetReachMm(), f.GetDeck()}
			for _, position := range f.GetPoints() {
				p := editwire.FromPosition(position)
				views[i].Points = append(views[i].Points, [3]fixed.Length{p.X, p.Y, p.Z})
			}
		}
		e.result(map[string]any{"revision": r.GetRevision(), "features": views}, func(w io.Writer) {
			printTable(w, "ID\tSHAPE\tAUTHOR\tOWNER\tPOINTS", "No features", views, featureView.cells)
		})
		return nil
	})
}

func (f featureView) cells() string {
	if f.Deck {
		f.Shape += " (deck)"
	}
	var points []string
	for _, p := range f.Points {
		points = append(points, commas(p, fixed.Metre))
	}
	// Other players chose the names, so they are quoted.
	return fmt.Sprintf("%d\t%s\t%q\t%q\t%s", f.ID, f.Shape, f.Author, f.Owner, abridged(points, 4))
}

func abridged(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], " "), len(items)-most)
	}
	return strings.Join(items, " ")
}

func (e *editor) watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "watch [--after N] [--until N]", Short: "Print a line for each revision, with the tiles and the volume's pages that it changed",
		Long: "The first line has all that has changed so far. With --json, each line is one object.",
	}
	after := cmd.Flags().Uint64("after", 0, "the revision `N` that you have")
	until := cmd.Flags().Uint64("until", 0, "stop at revision `N`, rather than at Ctrl-C")
	return e.verb(cmd, nil, func(ctx context.Context, _ []string) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		stream, err := e.ground.WatchGround(ctx, &matchv1.WatchGroundRequest{Match: e.options.Match, After: *after})
		begun := false
		err = follow(stream, err, func(r *matchv1.WatchGroundResponse) error {
			begun = true
			if err := e.printChange(r); err != nil || !cmd.Flags().Changed("until") || r.GetRevision() < *until {
				return err
			}
			return io.EOF
		})
		if err == nil || ctx.Err() != nil {
			return nil
		}
		if begun {
			fmt.Fprintf(e.stderr, "pcgd: the watch has ended: %s\n", status.Convert(err).Message())
			return errReported
		}
		return err
	})
}

func (e *editor) printChange(r *matchv1.WatchGroundResponse) error {
	tiles, pages := tilePairs(r.GetTiles()), [][]int32{}
	for _, p := range r.GetPages() {
		pages = append(pages, []int32{p.GetX(), p.GetY(), p.GetZ()})
	}
	if e.json {
		_ = json.NewEncoder(e.stdout).Encode(struct { // flush reports a failed write
			Revision  uint64    `json:"revision"`
			State     string    `json:"state"`
			Area      areaView  `json:"area"`
			Tiles     [][]int32 `json:"tiles"`
			Pages     [][]int32 `json:"pages"`
			AllPages  bool      `json:"all_pages"`
			MeshTiles [][]int32 `json:"mesh_tiles"`
		}{r.GetRevision(), r.GetState(), areaView(editwire.FromArea(r.GetArea())), tiles, pages, r.GetAllPages(), tilePairs(r.GetMeshTiles())})
		return e.flush()
	}
	fmt.Fprintf(e.stdout, "revision %d  state %.12s  tiles %s", r.GetRevision(), r.GetState(), spellAddresses(tiles))
	if r.GetAllPages() && len(pages) > 0 {
		fmt.Fprintf(e.stdout, "  pages all %d", len(pages))
	} else if len(pages) > 0 {
		fmt.Fprintf(e.stdout, "  pages %s", spellAddresses(pages))
	}
	fmt.Fprintln(e.stdout)
	return e.flush()
}

func tilePairs(tiles []*matchv1.TileId) [][]int32 {
	pairs := make([][]int32, len(tiles))
	for i, t := range tiles {
		pairs[i] = []int32{t.GetX(), t.GetZ()}
	}
	return pairs
}

func spellAddresses(list [][]int32) string {
	names := make([]string, len(list))
	for i, address := range list {
		names[i] = strings.ReplaceAll(strings.Trim(fmt.Sprint(address), "[]"), " ", ",")
	}
	return cmp.Or(abridged(names, 8), "none")
}
