// Package studio serves a live view of a recipe: it builds the world again whenever a file is saved
// or a setting changes, and answers the page in web. Or it attaches to a match, whose ground the
// page then shows and edits. docs/studio.md describes it.
package studio

import (
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// The routes. Any other path is a file of the page.
//
// A failure is a status and {"error": "…"}. A world that is no longer kept answers 410, which means
// that a newer one is in the events. Binary answers are little-endian, in rows from the north. Every
// picture is north up, and the centres of its corner pixels are the ground's corner samples.
const (
	// Server-sent events, unnamed, each a whole State. The first comes at once.
	routeEvents = "GET /api/events"
	// Takes Settings as application/json, and answers with them.
	routeSettings = "POST /api/settings"

	// uint16 codes; a height is z_min_mm + code × (z_max_mm − z_min_mm) / 65535.
	// The query is step=N&x=&z=&cols=&rows=. The answer has cols × rows values, of which (i, j) is sample
	// (x + i × step, z + j × step), held within the grid. Left out, step is 1, x and z are 0, and cols
	// and rows reach the last sample: ⌈(samples − 1 − x) / step⌉ + 1. The headers X-Cols, X-Rows, X-Z-Min-Mm
	// and X-Z-Max-Mm repeat all that.
	routeHeights = "GET /api/worlds/{world}/heights"
	// The same query; uint16 depths of water over the ground in centimetres, and 0 where it is dry.
	routeWater = "GET /api/worlds/{world}/water"
	// The unlit colour of dry ground, in sRGB. size=N is the most pixels along a side.
	routeColour = "GET /api/worlds/{world}/colour.png"
	// 20 bytes an instance: float32 x, y, z and height in metres, then the bytes red, green, blue and
	// shape (0 rock, 1 bush, 2 tree, 3 conifer).
	routeScatter = "GET /api/worlds/{world}/scatter"
	// The query of routeHeights. For each instance of routeScatter whose nearest sample is within
	// the window, a uint32 index, and in float32 metres how far the ground beneath it has risen.
	// That is infinite on a plate or a corridor, and where the volume has taken or buried the ground.
	routeLifts = "GET /api/worlds/{world}/lifts"
	// A list of each Square in which the volume takes over from the heights.
	routeSquares = "GET /api/worlds/{world}/squares"
	// The pages of the square x=&z= as one mesh. levels= spells the level of detail of three rows of three squares,
	// with this one in the middle: 0 to 2, or "-" where the heights are drawn. The answer has:
	//   - four int32: the counts of vertices, of the surface's indices and of the skirts', and Square.Low;
	//   - for each vertex, float32 x, y and z in metres from the world's north-west corner;
	//   - for each, an int8 normal, and −127 under the ground, 0 on it or 127 over it;
	//   - for each, red, green and blue, and 255 if those are a material's;
	//   - the uint32 indices;
	//   - a byte for each whole metre, indexed [y, z, x]: 1 in rock, plus 2 under the ground.
	routeColumn = "GET /api/worlds/{world}/column"
	// A Probe of x=&z=, in metres. With y=, it is of the volume's surface if that is there. stage=ID&output=NAME adds that output's value.
	routeProbe = "GET /api/worlds/{world}/probe"

	// {picture} is OUTPUT.png, and {stage} an id. changed=1 draws the difference from the input that the
	// output replaces, where Output.Changes. The header X-Legend has the legend, percent-encoded.
	routeStagePicture = "GET /api/worlds/{world}/stages/{stage}/{picture}"
	// As routeHeights, on the world's grid and with a range of its own in the headers. output=NAME
	// chooses among those that are Ground; the default is the first.
	routeStageHeights = "GET /api/worlds/{world}/stages/{stage}/heights"

	// {picture} is SEED.png, drawn from the recipe and variables of State.Revision. Add v=REVISION to
	// tell pictures apart. It waits for any build, and is dropped when its request is.
	routeThumbnail = "GET /api/thumbnails/{picture}"
	// The picture of Failure.Attempts.
	routeRejected = "GET /api/rejected.png"
)

// The routes of a studio that is attached to a match, which has no settings, stages or thumbnails.
// Its events include some named "match", each a News. Its other routes read the edited ground:
// with revision=N as it was then, if that is among the last MaxMoments.
const (
	// The query of routeHeights, for up to MaxEditedSamples. The answer has three planes of four bytes a sample:
	// float32 heights, float32 depths of water, both in metres, and paint. That is red, green and blue,
	// multiplied by the cover and then encoded as sRGB, and the cover.
	routeEdited = "GET /api/worlds/{world}/edited"
	// Takes the protocol's EditRequest as application/json, and answers with its EditResponse. The match is the studio's.
	routeEdits = "POST /api/edits"
	// A feature's Volumes.
	routeVolumes = "GET /api/features/{id}"
)

// Attached is the match that the studio shows.
type Attached struct {
	Address string `json:"address"`
	Match   string `json:"match"`
	Author  string `json:"author"`
	Fixed   bool   `json:"fixed"` // there is a token, so the page cannot choose another author
}

// News is how a match stands. The routes answer from this revision or a later one.
type News struct {
	Revision uint64        `json:"revision"`
	State    digest.Digest `json:"state"`
	Problem  string        `json:"problem"`  // why it is not being followed now, or ""
	Volume   bool          `json:"volume"`   // routeSquares lists some
	Changed  []Patch       `json:"changed"`  // since this stream's last news
	Features []Feature     `json:"features"` // by id, or null if they are as in the last news
}

// Patch is a window of samples, as in the query of routeHeights.
type Patch struct {
	X    int `json:"x"`
	Z    int `json:"z"`
	Step int `json:"step"`
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

// Square is 16 m of the world each way. (0, 0) starts at the origin.
type Square struct {
	X int64 `json:"x"`
	Z int64 `json:"z"`
	// Its surface lies between these heights, in metres.
	Low  int64 `json:"low"`
	High int64 `json:"high"`
	// Stamp changes when its mesh may have.
	Stamp uint64 `json:"stamp"`
}

// Feature is an earthwork's outline.
type Feature struct {
	ID     uint64       `json:"id"`
	Kind   string       `json:"kind"` // "plate" or "corridor"
	Author string       `json:"author"`
	Deck   bool         `json:"deck"`
	Points [][3]float64 `json:"points"` // x, y and z in metres
}

// Volumes is how much ground a feature moves, in cubic metres.
type Volumes struct {
	Cut  float64 `json:"cut"`
	Fill float64 `json:"fill"`
}

// State is all that the page shows. No list in it is null.
type State struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Revision changes with the recipe and the variables, and not with the seed.
	Revision  string       `json:"revision"`
	Variables []Variable   `json:"variables"`
	Seed      string       `json:"seed"`
	Settings  Settings     `json:"settings"`
	Given     Settings     `json:"given"`    // by the command line
	Flags     []string     `json:"flags"`    // what else pcgd build needs from the command line to make the same world
	Building  *Building    `json:"building"` // null when idle
	Error     *Failure     `json:"error"`    // of the latest save or setting, or null
	Warnings  []Diagnostic `json:"warnings"`
	World     *World       `json:"world"`    // the last good one, or null
	Attached  *Attached    `json:"attached"` // null for a recipe
}

// Settings replace all earlier ones. Whatever they leave out is the command line's, or else the recipe's.
// A text may only be plain words, and a list only numbers, so that neither can name a file.
type Settings struct {
	Seed      string            `json:"seed"`      // decimal, or ""
	Variables map[string]string `json:"variables"` // each as after --var
}

// Variable is one of the recipe's. Its values are text, as after --var.
type Variable struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Type        string   `json:"type"` // "number", "bool", "string" or "list"
	Default     string   `json:"default"`
	Value       string   `json:"value"`
	Min         *float64 `json:"min"` // or null
	Max         *float64 `json:"max"`
}

// Building is the build under way.
type Building struct {
	Phase    string  `json:"phase"`    // "quick" or "full"
	Stage    string  `json:"stage"`    // the one that reported last, or ""
	Progress float64 `json:"progress"` // 0 to 1
}

// Failure is why the latest save or setting gave no world.
type Failure struct {
	Message     string       `json:"message"` // in full; with diagnostics, only the first of them
	Diagnostics []Diagnostic `json:"diagnostics"`
	Attempts    []Attempt    `json:"attempts"`
	Picture     string       `json:"picture"` // the URL of the attempts' picture, or ""
}

// Diagnostic is a message about a place in the recipe. Line is 0 if it has none.
type Diagnostic struct {
	Severity string `json:"severity"` // "error" or "warning"
	Message  string `json:"message"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Source   string `json:"source"` // the text of that line
}

// Attempt is a seed that a stage rejected.
type Attempt struct {
	Seed   string `json:"seed"`
	Stage  string `json:"stage"`
	Reason string `json:"reason"`
}

// World is a built world. What its routes answer never changes.
type World struct {
	ID      string           `json:"id"`
	Preview int              `json:"preview"` // how many times coarser than the recipe; 1 is full resolution
	Note    string           `json:"note"`    // what a preview leaves out, or ""
	MS      int64            `json:"ms"`
	Grid    gridjson.Info    `json:"grid"` // samples [cols, rows], spacing_mm, origin_mm [x, z], tile, z_min_mm, z_max_mm
	Seed    stagegraph.Seeds `json:"seed"` // initial and resolved, as text, and retries
	Digests digest.Set       `json:"digests"`
	Owners  []string         `json:"owners"` // first to last
	Stages  []Stage          `json:"stages"` // each after those that it reads
	// Materials may be empty, and then the ground is tinted by height.
	Materials []Material     `json:"materials"`
	Water     bool           `json:"water"`
	Instances int            `json:"instances"` // in routeScatter
	Layout    map[string]any `json:"layout"`    // as in pcgd inspect: spawns, extractions, pois, routes, crossings and so on
	Volume    bool           `json:"volume"`    // it has operators
	Ways      [][][3]float64 `json:"ways"`      // the points of each route through the volume: x, y and z in metres
}

// Stage is one node of the graph.
type Stage struct {
	ID      uint32   `json:"id"`
	Name    string   `json:"name"`
	Uses    string   `json:"uses"`
	Owner   string   `json:"owner"`
	Inputs  []Input  `json:"inputs"`
	Outputs []Output `json:"outputs"`
	MS      int64    `json:"ms"`
	Cached  bool     `json:"cached"`
}

// Input is an edge into a stage.
type Input struct {
	Name   string `json:"name"` // the parameter
	Stage  uint32 `json:"stage"`
	Output string `json:"output"`
}

// Output is one that a stage can show.
type Output struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"`    // "height", "mask", "label", "count", "direction" or "records"
	Ground  bool   `json:"ground"`  // it is terrain, so routeStageHeights answers
	Changes bool   `json:"changes"` // it replaces an input, so changed=1 answers

	before stage.Link // that input
}

// Material is one kind of surface.
type Material struct {
	ID     int64  `json:"id,string"`
	Name   string `json:"name"`
	Colour string `json:"colour"` // #rrggbb
}

// Probe is the readout at a point, in metres and degrees.
type Probe struct {
	X        float64 `json:"x"`
	Z        float64 `json:"z"`
	Height   float64 `json:"height"`
	Slope    float64 `json:"slope"`
	Material string  `json:"material"` // or ""
	Water    float64 `json:"water"`    // its depth
	Depth    float64 `json:"depth"`    // of the volume's surface under the ground
	Value    string  `json:"value"`    // the chosen output's, with its unit, or ""
}
