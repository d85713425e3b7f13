package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/server"
)

// serveEditFlags are the flags of pcgd serve that are about edits.
type serveEditFlags struct {
	readOnly                                 bool
	rules                                    edit.Rules
	save, policy                             string
	policyTimeout                            time.Duration
	backlog                                  int
	history, maskBytes, ground, backlogBytes byteSize
}

func (f *serveEditFlags) register(flags *pflag.FlagSet) {
	f.rules = edit.DefaultRules()
	r, d := &f.rules, server.DefaultLimits
	f.history, f.maskBytes = byteSize(r.MaxHistoryBytes), byteSize(r.MaskBytesPerAuthor)
	f.ground, f.backlogBytes = byteSize(d.GroundBytes), byteSize(d.BacklogBytes)
	flags.StringVar(&f.save, "edits", "", "give the start match the edits in this save `FILE`, unless it has been edited already")
	flags.BoolVar(&f.readOnly, "read-only", false, "refuse every edit")
	flags.IntVar(&r.EditsPerSecond, "edit-rate", r.EditsPerSecond, "let an author make `N` edits a second (default no limit)")
	flags.Var(limitFlag{&r.Reach}, "edit-reach", "how far from their position an author may edit (default no limit)")
	flags.Var(limitFlag{&r.MaxSide}, "max-edit-size", "the longest side of an edit's area")
	flags.Var(limitFlag{&r.MaxHeight}, "max-edit-height", "the most that one edit moves the ground")
	flags.IntVar(&r.MaxAuthors, "max-authors", r.MaxAuthors, "the most authors in a match (default as many as it can hold)")
	flags.IntVar(&r.MaxFeatures, "max-features", r.MaxFeatures, "the most features in a match")
	flags.IntVar(&r.MaxDigs, "max-digs", r.MaxDigs, "the most digs and fills in a match")
	flags.IntVar(&r.MaxPages, "max-edited-pages", r.MaxPages, "the most edited pages in a match, of 16 KiB each")
	flags.Var(&f.history, "undo-memory", "the most that a match keeps for undo")
	flags.Var(zonesFlag{&r.Zones}, "protect", "keep players from editing a circle, in metres; repeat it for more")
	flags.IntVar(&r.MasksPerAuthor, "max-masks", r.MasksPerAuthor, "let each author upload `N` masks (default none)")
	flags.Var(&f.maskBytes, "max-mask-bytes", "the most that one author's masks may take")
	flags.StringVar(&f.policy, "edit-policy", "", "post each edit to this `URL`, which allows or refuses it")
	flags.DurationVar(&f.policyTimeout, "edit-policy-timeout", server.DefaultPolicyTimeout, "refuse an edit that the policy has not judged in this long")
	flags.Var(&f.ground, "ground-memory", "the most of --query-memory that one match's edited ground takes")
	flags.IntVar(&f.backlog, "backlog", d.BacklogRecords, "keep a match's last `N` records for slow followers")
	flags.Var(&f.backlogBytes, "backlog-memory", "the most that those records may take")
}

// applyEditFlags checks them, before any socket is opened.
func (d *daemon) applyEditFlags(options *server.Options) error {
	f := &d.editing
	r := f.rules
	r.MaxHistoryBytes, r.MaskBytesPerAuthor = int64(f.history), int64(f.maskBytes)
	switch {
	case min(r.EditsPerSecond, r.MaxAuthors, r.MasksPerAuthor) < 0:
		return usagef("--edit-rate, --max-authors and --max-masks must not be negative")
	case min(r.MaxFeatures, r.MaxDigs, r.MaxPages, f.backlog) <= 0 || f.policyTimeout <= 0:
		return usagef("--max-features, --max-digs, --max-edited-pages, --backlog and --edit-policy-timeout must be above zero")
	case d.given("max-mask-bytes") && r.MasksPerAuthor == 0:
		return usagef("--max-mask-bytes does nothing while uploads are off; give --max-masks too")
	case d.given("edits") && d.noMatch:
		return usagef("--edits is the start match's, and --no-match starts none; load the save with pcgd edit")
	case d.given("edit-policy-timeout") && !d.given("edit-policy"):
		return usagef("--edit-policy-timeout does nothing without --edit-policy")
	}
	if err := r.Check(); err != nil {
		return usagef("%v", err)
	}
	if f.save != "" {
		if info, err := os.Stat(f.save); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("--edits: there is no file %s; check the path", f.save)
		}
	}
	options.Editing = server.Editing{Rules: &r, ReadOnly: f.readOnly}
	options.Limits.GroundBytes, options.Limits.BacklogRecords, options.Limits.BacklogBytes = int64(f.ground), f.backlog, int64(f.backlogBytes)
	// An empty one is a variable that was not set, and must not let every edit through.
	if d.given("edit-policy") {
		policy, err := server.NewWebPolicy(f.policy, f.policyTimeout, d.log)
		if err != nil {
			return usagef("--edit-policy: %v", err)
		}
		options.Editing.Policy = policy.Judge
	}
	return nil
}

// limitFlag is a length in metres, or 0 for no limit.
type limitFlag struct{ length *fixed.Length }

func (limitFlag) Type() string { return "METRES" }

func (f limitFlag) String() string { return fmt.Sprint(int64(*f.length / fixed.Metre)) }

func (f limitFlag) Set(text string) error {
	lengths, err := parseMetres(text)
	if err != nil || len(lengths) != 1 || lengths[0] < 0 {
		return errors.New("write metres, such as 12.5, or 0 for no limit")
	}
	*f.length = lengths[0]
	return nil
}

type zonesFlag struct{ zones *[]edit.Zone }

func (zonesFlag) Type() string   { return "[NAME=]X,Z,RADIUS" }
func (zonesFlag) String() string { return "" }

func (f zonesFlag) Set(text string) error {
	name, circle, named := strings.Cut(text, "=")
	if !named {
		circle = text
	}
	lengths, err := parseMetres(circle)
	if err != nil || len(lengths) != 3 {
		return errors.New("write a centre and a radius in metres, such as spawn=120,80,25")
	}
	*f.zones = append(*f.zones, edit.Zone{Name: name, X: lengths[0], Z: lengths[1], Radius: lengths[2]})
	return nil
}
