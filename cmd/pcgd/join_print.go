package main

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// joinView is the result of a join.
type joinView struct {
	Event string `json:"event,omitempty"`
	worldSummary
	editsView
	Match         string                `json:"match"`
	Player        string                `json:"player"`
	Key           string                `json:"key"`
	Stage         string                `json:"stage"`
	Origin        string                `json:"origin"`
	Repaired      [][2]int              `json:"repaired"`
	RepairedPages []world.PageID        `json:"repaired_pages"` // of the other outputs
	Regions       client.RegionCounters `json:"regions,omitzero"`
	BytesReceived int64                 `json:"bytes_received"`
	Timings       []stepTime            `json:"timings"`
	MS            int64                 `json:"ms"`
	Report        string                `json:"report,omitempty"`
	Output        string                `json:"output,omitempty"`
	HTTP          string                `json:"http,omitempty"`
}

type stepTime struct {
	Name string `json:"name"`
	MS   int64  `json:"ms"`
}

func stepTimes(timings []client.Timing) (list []stepTime) {
	for _, t := range timings {
		list = append(list, stepTime{t.Step, t.Time.Milliseconds()})
	}
	return list
}

func (j *joiner) view(s *client.Session) joinView {
	r, status := s.Result(), s.Status()
	v := joinView{
		worldSummary: summarize(&r.World.Manifest), editsView: viewEdits(s.Replica()), Match: status.Match, Player: status.Player, Key: hex.EncodeToString(r.Key),
		Stage: status.State.String(), Origin: r.Origin, Repaired: [][2]int{}, RepairedPages: []world.PageID{}, BytesReceived: j.received.Load(),
		Timings: stepTimes(status.Timings), MS: time.Since(j.started).Milliseconds(), Regions: status.Regions, Report: status.Report, Output: j.output, HTTP: j.http,
	}
	for _, id := range r.Repaired {
		if id.Output == stagegraph.HeightOutput {
			v.Repaired = append(v.Repaired, [2]int{id.X, id.Z})
		} else {
			v.RepairedPages = append(v.RepairedPages, id)
		}
	}
	return v
}

func (v joinView) print(w io.Writer, of *world.World) {
	const maxListed = 12
	for _, t := range append(v.Timings, stepTime{"total", v.MS}) {
		fmt.Fprintf(w, "%-12s %6d ms\n", t.Name, t.MS)
	}
	fmt.Fprintf(w, "\nmatch   %s, as player %s\nkey     %s\n", v.Match, v.Player, v.Key)
	printSummary(w, &of.Manifest)
	repairs := "no repair"
	if len(v.Repaired)+len(v.RepairedPages) > 0 {
		repairs = "repaired " + plural.Count(len(v.Repaired), "tile")
		for _, c := range v.Repaired[:min(len(v.Repaired), maxListed)] {
			repairs += fmt.Sprintf(" (%d, %d)", c[0], c[1])
		}
		if len(v.Repaired) > maxListed {
			repairs += " …"
		}
		if len(v.RepairedPages) > 0 {
			repairs += " and " + plural.Count(len(v.RepairedPages), "other page")
		}
	}
	fmt.Fprintf(w, "\n%s%s: %s; %s; received %d bytes\n", strings.ToUpper(v.Stage[:1]), v.Stage[1:], v.Origin, repairs, v.BytesReceived)
	v.editsView.print(w)
	if r := v.Regions; r.Repairs > 0 {
		fmt.Fprintf(w, "Volume: the server agrees in %s, after %s of drift\n", plural.Count(int(r.Checked), "region"), plural.Count(int(r.Repairs), "repair"))
	} else if r.Checked > 0 {
		fmt.Fprintf(w, "Volume: the server agrees in %s\n", plural.Count(int(r.Checked), "region"))
	}
	if v.Output != "" {
		fmt.Fprintf(w, "Wrote %s\n", v.Output)
	}
}

// printing keeps the lines of --stay whole, which several goroutines write.
var printing sync.Mutex

// emit prints one event of --stay at once.
func (j *joiner) emit(event any, text func(w io.Writer)) {
	printing.Lock()
	defer printing.Unlock()
	if j.json {
		encoder := json.NewEncoder(j.stdout)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(event)
	} else if text != nil {
		text(j.stdout)
	}
	_ = j.stdout.Flush() // the error is kept for the last flush
}

// show prints what has changed in a session.
func (j *joiner) show(s client.Status) {
	log, before := j.logger(), j.shown
	j.shown = s
	if j.terminal {
		fmt.Fprint(j.stderr, "\r\x1b[K")
	}
	for _, note := range s.Notes[len(before.Notes):] {
		log.Warn().Msg(note)
	}
	if s.Report != before.Report {
		log.Warn().Msgf("saved a mismatch report; for the cause, run: pcgd diff %s", s.Report)
		pruneReports(j.join.CacheDir, s.Report)
	}
	if j.terminal && s.State < client.Verified {
		fmt.Fprintf(j.stderr, "%v %d%%", s.State, s.Percent)
	}
	switch {
	case !j.join.Stay || s.State == client.Ended:
	case s.Regions != before.Regions:
		j.emit(struct {
			Event string `json:"event"`
			client.RegionCounters
		}{"regions", s.Regions}, nil)
	case s.State != before.State || s.Match != before.Match:
		j.emit(struct {
			Event   string     `json:"event"`
			Stage   string     `json:"stage"`
			Timings []stepTime `json:"timings"`
		}{"stage", stageName(s.State), orEmpty(stepTimes(s.Timings))}, func(w io.Writer) {
			if s.State > client.Verified {
				fmt.Fprintf(w, "%v after %d ms\n", s.State, time.Since(j.started).Milliseconds())
			}
		})
	case s.Percent != before.Percent && s.State < client.Verified:
		j.emit(struct {
			Event   string `json:"event"`
			Stage   string `json:"stage"`
			Percent int    `json:"percent"`
		}{"progress", stageName(s.State), s.Percent}, nil)
	}
}

// stageName is the protocol's word for a state.
func stageName(s client.State) string {
	if s == client.Joining {
		return "joined"
	}
	return s.String()
}

// explain prints a failure with what only a join knows of it.
func (j *joiner) explain(ctx context.Context, address string, err error) error {
	if diags := (stagegraph.Diagnostics{}); err == nil || errors.As(err, &diags) && !j.join.Stay || errors.As(err, &usageError{}) {
		return err
	}
	var refusal *client.Refusal
	switch {
	case ctx.Err() != nil:
		err = errors.New("interrupted")
	case unanswered(err):
		err = fmt.Errorf("%s: %w; check the address, --tls and --ca, or pass --wait to try for longer", address, err)
	case errors.As(err, &refusal) && refusal.Check == "memory":
		err = fmt.Errorf("%w (see --max-memory and --download)", err)
	}
	failure := struct {
		Event   string          `json:"event,omitempty"`
		Error   string          `json:"error"`
		Refusal *client.Refusal `json:"refusal,omitempty"`
		Report  string          `json:"report,omitempty"`
	}{"", err.Error(), refusal, j.shown.Report}
	if j.join.Stay {
		failure.Event = "error"
		j.emit(failure, nil)
	} else {
		j.result(failure, func(io.Writer) {})
	}
	fmt.Fprintf(j.stderr, "pcgd: %v\n", err)
	return errReported
}
