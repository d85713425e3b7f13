package server

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// metrics name no match, player or seed, and take no label value from a client as it comes.
type metrics struct {
	registry *prometheus.Registry

	calls, joins, stages, refusals, repairs, repairedPages, builds, limited *prometheus.CounterVec
	pageBytes, sent, damage                                                 prometheus.Counter
	edits                                                                   *prometheus.CounterVec
	editSyncs, editFailures, compactions, recordBytes, updateBytes          prometheus.Counter
	connections                                                             prometheus.Gauge
	buildSeconds, joinSeconds                                               prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), census{s})
	add := promauto.With(registry)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: "pcgd_" + name + "_total", Help: help}, labels)
	}
	seconds := func(name, help string) prometheus.Histogram {
		return add.NewHistogram(prometheus.HistogramOpts{Name: "pcgd_" + name + "_seconds", Help: help, Buckets: prometheus.ExponentialBuckets(1.0/32, 2, 14)})
	}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "pcgd_snapshot_bytes", Help: "Ground held for queries and meshes."}, func() float64 { return float64(s.snapshots.bytes()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "pcgd_followers", Help: "Open streams of edits."}, func() float64 { return float64(s.followers.size()) })
	return &metrics{
		registry:      registry,
		calls:         counters("calls", "Calls, over gRPC and HTTP.", "method", "code"),
		joins:         counters("joins", "Sessions opened.", "recipe"),
		stages:        counters("stages", "Sessions that reached each stage.", "stage"),
		refusals:      counters("refusals", "Sessions refused.", "cause"),
		repairs:       counters("repairs", "Sessions that had wrong pages.", "recipe", "platform", "verdict"),
		repairedPages: counters("repaired_pages", "The wrong pages of those sessions.", "recipe", "platform"),
		builds:        counters("builds", "Builds that are over.", "recipe", "result"),
		limited:       counters("limited", "Times that a limit was reached.", "limit"),
		pageBytes:     counters("page_bytes", "Bytes of pages sent to repair and to download.").WithLabelValues(),
		sent:          counters("sent_bytes", "Bytes written to all connections.").WithLabelValues(),
		damage:        counters("damaged_reads", "Reads of a stored page that failed.").WithLabelValues(),
		edits:         counters("edits", "Requests to edit: accepted, repeated, or the reason for refusing.", "result"),
		editSyncs:     counters("edit_syncs", "Groups of edits and masks that were written.").WithLabelValues(),
		editFailures:  counters("edit_write_failures", "Times that edits could not be written, and were undone.").WithLabelValues(),
		compactions:   counters("edit_compactions", "Images that replaced a log of edits.").WithLabelValues(),
		recordBytes:   counters("record_bytes", "Bytes of records sent to followers.").WithLabelValues(),
		updateBytes:   counters("update_bytes", "Bytes of updates and saves sent.").WithLabelValues(),
		connections:   add.NewGauge(prometheus.GaugeOpts{Name: "pcgd_connections", Help: "Open connections."}),
		buildSeconds:  seconds("build", "From the start of a build until its match is ready."),
		joinSeconds:   seconds("join", "From joining until admission."),
	}
}

// Metrics serves the Prometheus metrics.
func (s *Server) Metrics() http.Handler {
	return promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
}

func (m *metrics) called(method string, err error) {
	m.calls.WithLabelValues(path.Base(method), status.Code(err).String()).Inc()
}

func (m *metrics) edited(r *matchv1.Result) {
	result := "accepted"
	if refusal := r.GetRefusal(); refusal != nil {
		result = string(editwire.FromReason(refusal.GetReason()))
	} else if r.GetRepeated() {
		result = "repeated"
	}
	m.edits.WithLabelValues(result).Inc()
}

var (
	knownSystems       = strings.Fields("android darwin freebsd ios js linux wasip1 windows")
	knownArchitectures = strings.Fields("386 amd64 arm arm64 riscv64 wasm")
)

func (m *metrics) repaired(c *session, verdict matchv1.Verdict, pages uint32) {
	known := func(list []string, value string) string {
		if slices.Contains(list, value) {
			return value
		}
		return "other"
	}
	platform := known(knownSystems, c.platform.GetOs()) + "/" + known(knownArchitectures, c.platform.GetArch())
	m.repairs.WithLabelValues(c.match.label(), platform, strings.ToLower(strings.TrimPrefix(verdict.String(), "VERDICT_"))).Inc()
	m.repairedPages.WithLabelValues(c.match.label(), platform).Add(float64(pages))
}

// census counts matches and sessions when it is scraped, so that the gauges cannot drift.
type census struct{ *Server }

var (
	matchesGauge  = prometheus.NewDesc("pcgd_matches", "Matches in each state.", []string{"state"}, nil)
	sessionsGauge = prometheus.NewDesc("pcgd_sessions", "Open sessions at each stage.", []string{"stage"}, nil)
)

// StateName gives a match's state as people read it, such as "building".
func StateName(state matchv1.MatchState) string {
	return strings.ToLower(strings.TrimPrefix(state.String(), "MATCH_STATE_"))
}

func (census) Describe(out chan<- *prometheus.Desc) {
	out <- matchesGauge
	out <- sessionsGauge
}

func (c census) Collect(out chan<- prometheus.Metric) {
	states, stages := map[matchv1.MatchState]int{}, map[matchv1.Stage]int{}
	c.locked(func() {
		for _, m := range c.matches {
			states[m.state]++
			for _, session := range m.sessions {
				stages[session.stage]++
			}
		}
	})
	for state := matchv1.MatchState_MATCH_STATE_QUEUED; state < matchv1.MatchState_MATCH_STATE_ENDED; state++ {
		out <- prometheus.MustNewConstMetric(matchesGauge, prometheus.GaugeValue, float64(states[state]), StateName(state))
	}
	for stage := matchv1.Stage_STAGE_JOINED; stage <= matchv1.Stage_STAGE_READY; stage++ {
		out <- prometheus.MustNewConstMetric(sessionsGauge, prometheus.GaugeValue, float64(stages[stage]), StageName(stage))
	}
}
