package gatereport

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

func named(name string) *gate.Report {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 400, 200)))
	ablation := gate.Ablation{Ground: 3, Share: 0.7}
	seed := func(n uint64, v float64) gate.Seed {
		return gate.Seed{Seed: n, Thumbnail: picture.Bytes(), Measures: map[string]float64{name: v, "slope": 10, "steep_slope": 30}}
	}
	return &gate.Report{
		Recipe: name,
		Checks: []gate.Check{{Name: name, Status: gate.Failed, Summary: name, Failures: []gate.Finding{{Message: name, Stage: name, Owner: name, Replay: name}}}},
		Seeds:  []gate.Seed{seed(1, 0.1), seed(2, 0.5), {Seed: 3, Error: name}},
		Stages: []gate.Stage{{StageDigest: gate.StageDigest{Name: name, Owner: name}, Ablation: &ablation, Picture: picture.Bytes(), Caption: name}},
		Owners: []gate.Owner{{Name: name, Ablation: ablation, MaxShare: new(0.5)}},
		Series: []gate.Series{{Name: name, Max: new(0.2)}},
	}
}

// elements parses a page as a browser would, and checks that it fetches nothing.
func elements(t *testing.T, report *gate.Report, baseline *lock.Baseline) (tags []string, text string) {
	t.Helper()
	var page bytes.Buffer
	if err := HTML(&page, report, baseline); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []string{"NaN", "Inf", "Zgotmpl", "url(", "<script"} {
		if bytes.Contains(page.Bytes(), []byte(wrong)) {
			t.Errorf("the page has %q", wrong)
		}
	}
	root, _ := html.Parse(&page)
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text += n.Data
			continue
		}
		tag := n.Data
		for _, a := range n.Attr {
			if (a.Key == "src" || a.Key == "href") && !strings.HasPrefix(a.Val, "data:image/") && !strings.HasPrefix(a.Val, "#") {
				t.Errorf("the page fetches %q", a.Val)
			}
			if a.Key == "class" {
				tag += "." + a.Val
			}
		}
		tags = append(tags, tag)
	}
	return tags, text
}

func TestNamesStayText(t *testing.T) {
	const markup = `</title></svg>"'><script>alert(1)</script><img src=x>`
	draw := func(name string) ([]string, string) {
		baseline := Baseline(named(name), &stagegraph.Plan{})
		baseline.Changes = []string{name}
		return elements(t, named(name), baseline)
	}
	want, plain := draw("PLAIN")
	got, text := draw(markup)
	if !slices.Equal(got, want) || strings.ReplaceAll(plain, "PLAIN", markup) != text {
		t.Errorf("a name changed the page:\n%q\n%q", got, want)
	}
	for tag, n := range map[string]int{"circle.missed": 1, "circle.within": 3, "rect.frozen": 1, "span.track failed": 1, "div.card pair": 2, "img": 7, "pre": 1} {
		if found := len(slices.DeleteFunc(slices.Clone(got), func(other string) bool { return other != tag })); found != n {
			t.Errorf("the page has %d of %s, want %d", found, tag, n)
		}
	}
}

func TestASparseReportOrAStrangeBaselineIsDrawn(t *testing.T) {
	if _, text := elements(t, &gate.Report{Passed: true}, nil); !strings.Contains(text, "never been frozen") {
		t.Error(text)
	}
	strange := &lock.Baseline{Seeds: []lock.BaselineSeed{{Seed: 9, Measures: map[string]float64{"x": math.MaxFloat64}, Picture: []byte("<svg onload=x>")}}}
	if tags, _ := elements(t, named("x"), strange); slices.Contains(tags, "rect.frozen") {
		t.Error("a measure that cannot be is plotted")
	}
}

func TestAnAxisHoldsItsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		scale := math.Pow(10, float64(random.IntN(10)-4))
		values := []float64{float64(random.IntN(9)-4) * scale, float64(random.IntN(9)-4) * scale}
		a := axisOver(values)
		if n := len(a.ticks()); n < 2 || n > 7 || a.y(slices.Max(values)) < plotTop || a.y(slices.Min(values)) > plotBottom {
			t.Fatalf("%v has the axis %v", values, a)
		}
	}
}
