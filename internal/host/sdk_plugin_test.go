//go:build unix

package host

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

// This file and raw_plugin_test.go are what the test program does when it is run again.

const (
	lastWords = "these are my last words"
	// overlap is how many runs must be under way before any of them ends, with the fault "meet".
	overlap = 6
)

var (
	ownDir  string
	meeting sync.WaitGroup
)

func fault() string {
	text, _ := os.ReadFile(filepath.Join(ownDir, "fault"))
	return string(text)
}

func note(role string, pid int) {
	_ = os.WriteFile(filepath.Join(ownDir, fmt.Sprint(role, ".", pid)), nil, 0o600)
}

// stall outlasts any test, yet ends by itself if one fails to kill it.
func stall() {
	time.Sleep(4 * patience)
	os.Exit(9)
}

func act(mode, dir string) {
	ownDir = dir
	switch mode {
	case "child":
		stall()
	case "host":
		beHost()
	}
	note("plugin", os.Getpid())
	meeting.Add(overlap)
	misbehaveAtStart()
	if mode == "raw" {
		serveRaw()
	}
	p := wild()
	if fault() == "schema" {
		p.Stages = append(p.Stages, p.Stages[0])
	}
	serve.Main(p)
}

// beHost starts a plugin that has a child, prints its own folder, and waits to be killed.
func beHost() {
	h := must(New(Options{FileBuffers: true}))
	r := &rig{Plugin: must(h.Add(Command{Name: "wild", Path: must(os.Executable()), Args: []string{"as", "raw", ownDir}}))}
	must(r.Run(context.Background(), r.request(9, 9)))
	fmt.Println(h.dir.Path)
	stall()
}

func misbehaveAtStart() {
	name, ok := strings.CutPrefix(fault(), "start: ")
	if !ok {
		return
	}
	fmt.Fprintln(os.Stderr, lastWords)
	socket := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
	switch name {
	case "rubbish":
		fmt.Println("Welcome!")
	case "rubbish without an end":
		fmt.Print("Loading...")
	case "endless line":
		fmt.Print(strings.Repeat("x", 1<<20))
	case "version":
		fmt.Printf("1|2|unix|%s|grpc\n", socket)
		stall()
	case "netrpc":
		fmt.Printf("1|1|unix|%s|netrpc\n", socket)
		stall()
	case "certificate":
		public, private, _ := ed25519.GenerateKey(nil)
		template := &x509.Certificate{SerialNumber: big.NewInt(1)}
		der := must(x509.CreateCertificate(rand.Reader, template, template, public, private))
		fmt.Printf("1|1|unix|%s|grpc|%s\n", socket, base64.RawStdEncoding.EncodeToString(der))
		stall()
	case "deaf":
		listener := must(new(net.ListenConfig).Listen(context.Background(), "unix", socket))
		defer func() { _ = listener.Close() }()
		fmt.Printf("1|1|unix|%s|grpc\n", socket)
		note("listening", os.Getpid())
		stall()
	default:
		misbehave(name)
	}
}

// misbehave holds the faults that need no request.
func misbehave(name string) {
	switch name {
	case "exit":
		os.Exit(3)
	case "goroutine panic":
		for range 30 {
			go stall() // stacks to bury the message
		}
		go panic("out of cheese")
		stall()
	case "sigkill":
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		stall()
	case "hang":
		note("running", os.Getpid())
		stall()
	case "child", "child and exit":
		child := exec.Command(must(os.Executable()), "as", "child", ownDir)
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if child.Start() == nil {
			note("child", child.Process.Pid)
		}
		if name != "child" {
			os.Exit(3)
		}
	case "chatter":
		fmt.Println("to standard output")
		fmt.Fprintln(os.Stderr, `{"@message":1}`)
		fmt.Fprint(os.Stderr, "\x1b[2Jno end")
	case "flood":
		fmt.Print(strings.Repeat("more\n", 100_000), strings.Repeat("x", 4<<20), "\nthe end of the flood\n")
		os.Exit(3)
	case "meet":
		meeting.Done()
		meeting.Wait()
	}
}

type mark struct {
	Text string `column:"text"`
}

func (mark) RecordType() string { return "marks@1" }

type raise struct {
	Ground field.Height `input:"height,main,optional"`
	Amount fixed.Length `param:"amount" default:"1"`
	Raised field.Height `output:"height"`
	Marks  []mark       `output:"marks"`
}

func (s *raise) Run(ctx context.Context, env *stage.Env) error {
	for i := range s.Raised.Values {
		if s.Raised.Values[i] = int32(i); s.Ground.Values != nil {
			s.Raised.Values[i] = s.Ground.Values[i] + int32(s.Amount)
		}
	}
	name := fault()
	if name == "" || s.Ground.Values == nil {
		return nil
	}
	fmt.Fprintln(os.Stderr, lastWords)
	switch name {
	case "error":
		return errors.New("no \xff way")
	case "panic":
		panic("out of cheese")
	case "write input":
		s.Ground.Values[5]++
	case "replace":
		s.Raised.Values = make([]int32, len(s.Raised.Values))
	case "wait":
		note("running", os.Getpid())
		<-ctx.Done()
		return ctx.Err()
	case "slow":
		for i := range 15 {
			time.Sleep(200 * time.Millisecond)
			env.Progress(i+1, 1000)
		}
	case "reject":
		return stage.Reject("too %s", "flat")
	case "sketch":
		return &stage.Rejection{Reason: fmt.Sprint(env.HeightRange), Sketch: sketchOf(env.Domain, s.Ground.Values)}
	case "bad sketch":
		return &stage.Rejection{Reason: "too flat", Sketch: sketchOf(env.Domain, s.Ground.Values[1:])}
	case "warn":
		env.Warnf("mind the gap")
		env.Warnf("and \xff this")
		env.Progress(1, 2)
	case "environment":
		for _, entry := range os.Environ() {
			s.Marks = append(s.Marks, mark{entry})
		}
	default:
		misbehave(name)
	}
	return nil
}

func sketchOf(g field.Grid, heights []int32) *stage.Sketch {
	s := &stage.Sketch{Grid: g, Heights: heights, Classes: make([]uint8, g.Len()), Legend: []stage.SketchClass{{Name: "open"}, {Name: "steep", Colour: 0xff0000}}}
	s.Classes[1] = 1
	return s
}

// echo returns its rows, its records and its file as records.
type echo struct {
	Rows []struct {
		ID   uint32
		Text string `param:"text"`
	} `param:"row"`
	File stage.Asset `param:"file,optional"`
	In   []mark      `input:"marks,optional"`
	Out  []mark      `output:"marks"`
}

func (s *echo) Run(context.Context, *stage.Env) error {
	for _, row := range s.Rows {
		s.Out = append(s.Out, mark{row.Text})
	}
	s.Out = append(append(s.Out, s.In...), mark{string(s.File)})
	return nil
}

func wild() *stage.Plugin {
	return &stage.Plugin{Name: "wild", Version: "1", Stages: []stage.Definition{
		stage.Define[raise](stage.Info{Name: "raise", Version: 1}),
		stage.Define[echo](stage.Info{Name: "echo", Version: 1}),
	}}
}
