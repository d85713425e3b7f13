package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/edit"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// editedMatch runs pcgd edit against a real server. Its world runs from (-200, -90) to (120, 166), and has materials.
type editedMatch struct {
	*testing.T
	address, dir string
	stdin        string // for the next command
}

func hostEdits(t *testing.T, flags ...string) *editedMatch {
	t.Parallel()
	recipe := filepath.Join(t.TempDir(), "solid.hcl")
	writeFile(t, recipe, regexp.MustCompile(`\n +holes += .*`).ReplaceAll(readFile(t, "testdata/matrix/surface.hcl"), nil))
	return &editedMatch{T: t, address: startDaemon(t, append([]string{recipe, "--in-process", "--seed", "5"}, flags...)...).GRPC, dir: t.TempDir()}
}

// printed is the JSON of any verb.
type printed struct {
	Revision, Feature, Steps, Removed int
	State, ID, Error, Material        string
	Repeated                          bool
	Height                            int `json:"height_mm"`
	Cut                               int `json:"cut_litres"`
	Fill                              int `json:"fill_litres"`
	Refusal                           struct{ Reason string }
	Results                           []printed
	Tiles                             [][2]int
	Pages                             [][3]int
	MeshTiles                         [][2]int `json:"mesh_tiles"`
	Edits                             []struct{ First, Last int }
	Features                          []struct {
		ID            int
		Author, Owner string
		Points        [][3]int `json:"points_mm"`
	}
}

func (m *editedMatch) run(status int, line string) (stdout []byte) {
	m.Helper()
	var errs bytes.Buffer
	cmd := exec.CommandContext(m.Context(), binary, append([]string{"edit", m.address}, strings.Fields(line)...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, m.stdin = m.dir, strings.NewReader(m.stdin), &errs, ""
	if stdout, _ = cmd.Output(); cmd.ProcessState.ExitCode() != status {
		m.Fatalf("%s: status %d, want %d\n%s%s", line, cmd.ProcessState.ExitCode(), status, stdout, &errs)
	}
	return stdout
}

func (m *editedMatch) json(status int, line string) (p printed) {
	m.Helper()
	if stdout := m.run(status, line+" --json"); json.Unmarshal(stdout, &p) != nil {
		m.Fatalf("%s printed %s", line, stdout)
	}
	return p
}

func (m *editedMatch) do(line string) printed { m.Helper(); return m.json(0, line) }

func (m *editedMatch) height(at string) int {
	m.Helper()
	return m.do("query height --at " + at).Height
}

func (m *editedMatch) refused(reason, line string) printed {
	m.Helper()
	p := m.json(exitFailed, line)
	m.same(p.Refusal.Reason, reason)
	return p
}

func (m *editedMatch) fails(words, line string) {
	m.Helper()
	if p := m.json(exitFailed, line); !strings.Contains(p.Error, words) {
		m.Errorf("%s: got %q, want %q", line, p.Error, words)
	}
}

func (m *editedMatch) same(got, want any) {
	m.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		m.Errorf("got %v, want %v", got, want)
	}
}

func TestEditRaisesUndoesAndRepeatsSafely(t *testing.T) {
	m := hostEdits(t)
	unedited, before := m.do("status"), m.height("-20,-40")
	const raise = "raise --at -20,-40 --radius 20 --amount 2.5 --author ana --id hill"
	raised, again := m.do(raise), m.do(raise)
	m.same([]any{raised.Revision, raised.Repeated, again.Revision, again.Repeated, again.State, m.height("-20,-40")}, []any{1, false, 1, true, raised.State, before + 2500})
	m.refused("id_reused", raise+" --hardness 1")
	m.do("lower --at=-20,-40 --radius 5 --amount 1 --author bo")
	m.refused("conflict", "undo --revision 1 --author ana")
	m.same(m.do("undo --author bo").State, raised.State)
	m.same(m.do("undo --revision 1 --author ana").State, unedited.State)
	m.refused("nothing_to_undo", "undo --author ana")
	m.same(m.do("redo --author ana").State, raised.State)
	m.refused("outside", "crater --at 5000,0 --radius 3")
	m.same(m.do("watch --after 4 --until 5").Tiles, "[[0 0]]")
}

func TestEditMakesAStrokeThatOneUndoTakesBack(t *testing.T) {
	m := hostEdits(t, "--edit-rate", "10")
	unedited, level := m.do("status"), m.height("0,0")
	stroke := m.do("flatten --at 0,0 --at 40,0 --at 40,20 --radius 5 --hardness 1")
	m.same([]any{stroke.Steps, m.height("22,0"), m.height("40,20"), m.do("history").Edits}, []any{25, level, level, "[{1 25}]"})
	for try := 0; try < 100 && exec.CommandContext(t.Context(), binary, "edit", m.address, "undo").Run() != nil; try++ {
		m.same(m.do("status").Revision, 25) // the rate refused it
	}
	m.same(m.do("status").State, unedited.State)
}

func TestEditPaintsAndBlasts(t *testing.T) {
	m := hostEdits(t)
	for _, material := range []string{"rock", "grass"} {
		m.do("paint --at 0,0 --radius 9 --material " + material)
		m.same(m.do("query material --at 0,0").Material, material)
	}
	conn, _ := new(dialFlags).dial(m.address)
	defer func() { _ = conn.Close() }()
	paint, err := matchv1.NewGroundServiceClient(conn).GetGroundPaint(t.Context(), &matchv1.GetGroundPaintRequest{})
	if err != nil || len(paint.GetPaints()) != 2 {
		t.Fatal(err, len(paint.GetPaints()))
	}
	const centre = 2 * (45*161 + 100)
	m.same([]any{paint.GetColumns(), paint.GetPaints()[0].GetCover()[centre+1] + paint.GetPaints()[1].GetCover()[centre+1]}, []any{161, 32768 >> 8})
	m.fails("rock", "paint --at 0,0 --radius 9 --material rok")
	m.refused("unknown_material", "paint --at 0,0 --radius 9 --material 999")
	before := m.height("50,50")
	m.do("crater --at 50,50 --radius 12")
	m.same(m.height("50,50"), before-4000)
	m.do("smooth --at 50,50 --radius 20")
	if m.height("50,50") <= before-4000 {
		t.Error("smoothing left the bowl as deep")
	}
}

func TestEditPlacesReplacesAndRemovesFeatures(t *testing.T) {
	m := hostEdits(t)
	unedited, ends := m.do("status"), []int{m.height("-100,100"), m.height("-60,100")}
	// On level ground, with upright banks, the volume is that of a box, to within a sample at each side.
	m.do("flatten --at 0,0 --radius 60 --hardness 1 --height 10")
	plate := m.do("plate --at 1,1 --size 40,20 --yaw 90 --height 12 --reach 0 --owner depot --author ana")
	if want := 40 * 20 * 2 * 1000.0; plate.Cut != 0 || math.Abs(float64(plate.Fill)/want-1) > 0.16 {
		t.Errorf("the plate cuts %d and fills %d litres", plate.Cut, plate.Fill)
	}
	m.same([]int{m.height("0,18"), m.height("18,0")}, []int{12_000, 10_000})
	m.refused("not_yours", fmt.Sprint("remove --author bo --feature ", plate.Feature))
	m.do(fmt.Sprint("plate --at 0,0 --at 9,0 --at 0,9 --author ana --replace ", plate.Feature))
	m.do("corridor --at -100,100 --at -80,7.5,100 --at -60,100 --width 4 --deck --owner depot --author ana")
	m.same(m.do("features --owner depot").Features, fmt.Sprintf("[{2 ana depot [[0 10000 0] [9000 10000 0] [0 10000 9000]]} {4 ana depot [[-100000 %d 100000] [-80000 7500 100000] [-60000 %d 100000]]}]", ends[0], ends[1]))
	m.fails("--height", "plate --at 119,0 --size 10")
	m.same(m.do("remove --owner depot --author ana").Removed, 2)
	m.same(m.do("undo").State, unedited.State)
}

func writeGrey(t *testing.T, path string, cols, rows int, grey func(col, row int) uint16) {
	picture := image.NewGray16(image.Rect(0, 0, cols, rows))
	for i := range cols * rows {
		picture.SetGray16(i%cols, i/cols, color.Gray16{Y: grey(i%cols, i/cols)})
	}
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // into memory
	writeFile(t, path, data.Bytes())
}

func TestEditStampsPicturesAndElevationFiles(t *testing.T) {
	m := hostEdits(t, "--max-masks", "3")
	writeGrey(t, filepath.Join(m.dir, "step.png"), 2048, 1024, func(_, row int) uint16 { return []uint16{65535, 13107}[row/512] })
	writeGrey(t, filepath.Join(m.dir, "west.png"), 16, 16, func(col, _ int) uint16 { return []uint16{65535, 0}[col/8] })
	writeFile(t, filepath.Join(m.dir, "real.asc"), []byte("ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n900 900 1400 1400\n900 900 1400 1400\n"))
	rise := func(line string) (rises []int) {
		for _, at := range []string{"-16,-6", "-16,6", "16,-6"} {
			rises = append(rises, m.height(at)-m.do("query height --surface pristine --at "+at).Height)
		}
		if line != "" {
			m.do(line)
		}
		return rises
	}
	m.do("stamp --mask step.png --alpha west.png --at 0,0 --size 40 --height 10")
	m.same(rise("undo"), []int{10_000, 2000, 0})
	m.fails("--stretch", "stamp --mask real.asc --at 0,0 --size 40 --height 3")
	m.do("stamp --mask real.asc --stretch --at 0,0 --size 40 --height -3")
	m.same(rise(""), []int{0, 0, -3000})
	m.refused("upload_quota", "stamp --mask step.png --stretch --at 0,0 --size 40 --height 10")
}

func TestEditAppliesABatchUpToARefusal(t *testing.T) {
	m := hostEdits(t)
	const raise = `{"raise": {"radius_mm": 9000, "amount_mm": 100}}`
	m.stdin = raise + "\n{\"rase\": {}}\n"
	m.fails("standard input: line 2: unknown field", "batch")
	m.stdin = `{"raise": {"x_mm": null, "radius_mm": 9000, "amount_mm": 100}}`
	m.fails("line 1: x_mm is null", "batch -")
	m.stdin = strings.Repeat(raise+"\n", edit.IDWindow+1)
	m.json(exitUsage, "batch --id long")
	m.stdin = "\ufeff" + raise + "\r\n\r\n" + raise + "\r\n" + `{"remove": {"feature": 9}}` + "\r\n" + raise
	stopped := m.refused("unknown_feature", "batch --id b")
	m.same([]any{stopped.Error[:7], len(stopped.Results), m.do("status").Revision}, []any{"line 4:", 2, 2})
	writeFile(t, filepath.Join(m.dir, "mended.jsonl"), []byte(raise+"\n\n"+raise+"\n# no longer\n"+raise+"\n"))
	m.same(m.do("batch mended.jsonl --id b").Revision, 3)
}

func TestEditSavesAndLoadsAndNeverSpoilsAFile(t *testing.T) {
	m := hostEdits(t)
	edited, path := m.do("crater --at 0,0 --radius 30"), filepath.Join(m.dir, "a.pcgedits")
	m.same(m.do("save a.pcgedits").State, edited.State)
	save := readFile(t, path)
	m.fails("no match", "save a.pcgedits --match absent")
	m.fails("no match", "save new/a.pcgedits --match absent")
	m.fails("a.pcgedits", "save a.pcgedits/b.pcgedits")
	left, _ := os.ReadDir(m.dir)
	m.same([]any{bytes.Equal(readFile(t, path), save), len(left)}, []any{true, 1})

	undone := m.do("undo")
	for _, damaged := range [][]byte{nil, []byte("not a save"), save[:len(save)/2], save[:len(save)-1]} {
		writeFile(t, filepath.Join(m.dir, "damaged"), damaged)
		m.json(exitFailed, "load damaged")
	}
	m.same(m.do("status").State, undone.State)
	loaded := m.do("load a.pcgedits")
	m.same([]any{loaded.Revision, loaded.State, m.do("watch --after 2 --until 3").Tiles}, []any{3, edited.State, "[[0 0]]"})

	other := startDaemon(t, "testdata/matrix/surface.hcl", "--seed", "6")
	m.address = other.GRPC
	m.fails("another world", "load a.pcgedits")
	other.kill()
	m.fails("--wait", "save a.pcgedits")
	m.fails("--wait", "undo --wait 100ms")
	m.same(bytes.Equal(readFile(t, path), save), true)
}

func TestEditGoesByTheToken(t *testing.T) {
	admin := filepath.Join(t.TempDir(), "admin")
	writeFile(t, admin, []byte("an-admin-token-for-tests"))
	m := hostEdits(t, "--admin-token-file", admin, "--edit-reach", "30")
	var listed struct{ Matches []struct{ Match string } }
	_ = json.Unmarshal(output(t, m.dir, nil, binary, "match", "list", m.address, "--token-file", admin, "--json"), &listed)
	writeFile(t, filepath.Join(m.dir, "p1"), output(t, m.dir, nil, binary, "match", "token", m.address, listed.Matches[0].Match, "p1", "--token-file", admin))
	const token = " --token-file p1"
	const plate = "plate --at 0,0 --size 5 --reach 2"
	m.fails("needs a token", plate)
	m.refused("reach", plate+" --position -100,0"+token)
	m.fails("p1", plate+" --author p2"+token)
	m.do(plate + " --position -10,0" + token)
	m.same(m.do("features" + token).Features[0].Author, "p1")
	m.do("save a.pcgedits" + token)
	m.fails("admin token", "load a.pcgedits"+token)
	m.do("remove --feature 1 --token-file " + admin)
}

func TestTheEditExamplesRun(t *testing.T) {
	t.Parallel()
	m := &editedMatch{T: t, address: startDaemon(t, "testdata/matrix/layout.hcl", "--seed", "2").GRPC, dir: t.TempDir()}
	commands := regexp.MustCompile(`(?m)^pcgd edit \S+ (.*)`).FindAllStringSubmatch(string(readFile(t, "../../docs/commands.md")), -1)
	for _, command := range commands {
		m.run(0, command[1])
	}
	m.same(len(m.do("features").Features), 2)
}

func FuzzABatchOfRequests(f *testing.F) {
	const text = requestExample + "\n" + `{"id": "a", "place": {"shape": "SHAPE_PLATE", "points": [{"x_mm": "1"}]}}`
	for n := range len(text) + 1 {
		f.Add([]byte(text[:n]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		steps, err := parseRequests(data)
		if (err == nil) == (len(steps) == 0) || len(steps) > 0 && steps[len(steps)-1].Op == nil {
			t.Errorf("%v, %v", steps, err)
		}
	})
}
