package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/internal/server"
	"github.com/pcgd/pcgd/internal/suggest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// editor calls a server's edit and ground services. It builds no world.
type editor struct {
	*console
	server  dialFlags
	options client.EditorOptions
	// These are of the verbs that change the ground.
	id       string
	position pointsFlag

	sender *client.Editor
	conn   grpc.ClientConnInterface
	edits  matchv1.EditServiceClient
	ground matchv1.GroundServiceClient
}

func editCommand(c *console) *cobra.Command {
	e := &editor{console: c}
	cmd := &cobra.Command{
		Use:   "edit ADDR VERB",
		Short: "Change the ground of a running match, and read it as it is now",
		Long: "Change the ground of a running match, and read it as it is now. ADDR is the server's gRPC address.\n" +
			"Lengths are in metres and angles in degrees; x runs east, y up and z south.",
		Example: "  pcgd edit 127.0.0.1:7420 raise --at 120,-35.5 --radius 20 --amount 3\n" +
			"  pcgd edit 127.0.0.1:7420 plate --at 200,300 --size 30,20 --owner depot\n" +
			"  pcgd edit 127.0.0.1:7420 undo",
		// The flags of a misspelt verb are not the mistake.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
			return slices.DeleteFunc(verbsOf(cmd), func(verb string) bool { return len(args) != 1 || !strings.HasPrefix(verb, start) }), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			verbs := verbsOf(cmd)
			if len(args) > 1 && strings.Contains(args[0], ":") {
				args = args[1:]
			}
			if len(args) == 0 || strings.Contains(args[0], ":") {
				return usagef("give the server's address and a verb: %s", strings.Join(verbs, ", "))
			}
			return usagef("there is no verb %.40q%s", args[0], suggest.Remedy(args[0], verbs))
		},
	}
	flags := cmd.PersistentFlags()
	e.server.register(flags)
	flags.Lookup("token").Usage = "the `TOKEN` that the server asks for (default $" + tokenVariable + ", or else $" + adminTokenVariable + ")"
	flags.StringVar(&e.options.Match, "match", "", "the match's `ID` (default the token's, or the server's own)")
	flags.StringVar(&e.options.Author, "author", "", "the `NAME` of who edits (default the token's player, or else your login name)")
	flags.DurationVar(&e.options.Timeout, "timeout", 30*time.Second, "how long a call may go unanswered; an edit is then sent again")
	flags.DurationVar(&e.options.Wait, "wait", 0, "keep trying an absent server for this long (default 3s for an edit, and 30s once it has answered)")
	for _, group := range []struct {
		title string
		verbs []*cobra.Command
	}{
		{"Sculpt:", append(e.brushCommands(), e.craterCommand(), e.stampCommand(), e.batchCommand())},
		{"Dig:", e.digCommands()},
		{"Build:", []*cobra.Command{e.plateCommand(), e.corridorCommand(), e.removeCommand(), e.featuresCommand()}},
		{"Go back:", []*cobra.Command{e.undoCommand(), e.redoCommand(), e.historyCommand(), e.saveCommand(), e.loadCommand()}},
		{"Read:", []*cobra.Command{e.statusCommand(), e.watchCommand(), e.queryCommand()}},
	} {
		cmd.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, verb := range group.verbs {
			verb.GroupID = group.title
			cmd.AddCommand(verb)
		}
	}
	return cmd
}

func verbsOf(cmd *cobra.Command) (verbs []string) {
	for _, verb := range cmd.Commands() {
		verbs = append(verbs, verb.Name())
	}
	return verbs
}

// verbFirst turns "edit ADDR VERB" into "edit VERB ADDR", since cobra allows no argument before a command.
func verbFirst(root *cobra.Command, args []string) []string {
	edit, _, _ := root.Find([]string{"edit"})
	var words []int
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if name, long := strings.CutPrefix(args[i], "--"); long {
			if flag := edit.Flag(name); name != "help" && !strings.Contains(name, "=") && (flag == nil || flag.NoOptDefVal == "") {
				i++ // its value
			}
		} else if !strings.HasPrefix(args[i], "-") && (words != nil || args[i] != "help" && args[i] != cobra.ShellCompRequestCmd) {
			words = append(words, i)
		}
	}
	isVerb := func(word int) bool { return slices.Contains(verbsOf(edit), args[words[word]]) }
	if len(words) > 2 && args[words[0]] == edit.Name() && !isVerb(1) && isVerb(2) {
		args = slices.Clone(args)
		args[words[1]], args[words[2]] = args[words[2]], args[words[1]]
	}
	return args
}

// verb completes a command that takes the named arguments after ADDR, and its body gets those. A name in brackets may be left out.
func (e *editor) verb(cmd *cobra.Command, names []string, body func(ctx context.Context, args []string) error) *cobra.Command {
	cmd.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "ADDR " + cmd.Name()}
	cmd.Flags().BoolP("help", "h", false, "help for "+cmd.Name())
	if cmd.Long != "" {
		cmd.Long = cmd.Short + ".\n" + cmd.Long
	}
	if cmd.Example != "" {
		start := "  pcgd edit 127.0.0.1:7420 " + cmd.Name() + " "
		cmd.Example = start + strings.ReplaceAll(cmd.Example, "\n", "\n"+start)
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && len(names) == 1 && strings.HasPrefix(names[0], "[") {
			return nil
		}
		return exactly(append([]string{"ADDR"}, names...)...)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if e.options.Timeout <= 0 || e.options.Wait < 0 {
			return usagef("--timeout and --wait must be above zero, such as 30s")
		}
		// An empty one is most likely a script's unset variable.
		for _, name := range []string{"author", "id"} {
			if flag := cmd.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
				return usagef("--%s is empty; give one, or leave it out", name)
			}
		}
		return e.explain(cmd.Context(), args[0], e.connect(cmd.Context(), args[0], func(ctx context.Context) error { return body(ctx, append(args[1:], "")) }))
	}
	return cmd
}

func (e *editor) connect(ctx context.Context, address string, body func(context.Context) error) error {
	if e.server.tokenFile == "" {
		e.server.token = cmp.Or(e.server.token, os.Getenv(tokenVariable), os.Getenv(adminTokenVariable))
	}
	conn, err := e.server.dial(address, withPings())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if token, _ := e.server.readToken(); !server.IsPlayerToken(token) { // dial has reported any error
		e.options.Author = cmp.Or(e.options.Author, loginName())
	}
	e.conn = boundedCalls{conn, e.options.Timeout, e.options.Wait}
	e.edits, e.ground = matchv1.NewEditServiceClient(e.conn), matchv1.NewGroundServiceClient(e.conn)
	e.sender = client.NewEditor(ctx, conn, e.options)
	defer e.sender.Close()
	return body(ctx)
}

func loginName() string {
	if u, err := user.Current(); err == nil && u.Username != "" {
		return u.Username
	}
	return "anonymous"
}

// boundedCalls keeps a server that does not answer from hanging the command.
type boundedCalls struct {
	conn          *grpc.ClientConn
	timeout, wait time.Duration
}

func (b boundedCalls) Invoke(ctx context.Context, method string, request, response any, options ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, b.timeout+b.wait)
	defer cancel()
	return b.conn.Invoke(ctx, method, request, response, append(options, grpc.WaitForReady(b.wait > 0))...)
}

// NewStream bounds only the start. After that, pings find a server that has gone.
func (b boundedCalls) NewStream(ctx context.Context, d *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	start, cancel := context.WithTimeout(ctx, b.wait)
	defer cancel()
	b.conn.Connect()
	for state := b.conn.GetState(); state != connectivity.Ready && b.conn.WaitForStateChange(start, state); {
		state = b.conn.GetState()
	}
	return b.conn.NewStream(ctx, d, method, options...)
}

// explain gives a failed call its remedy.
func (e *editor) explain(ctx context.Context, address string, err error) error {
	const remedy = "check the address, --tls and --ca, or pass --wait to try for longer"
	if stopped := (*stoppedError)(nil); errors.As(err, &stopped) {
		stopped.cause = e.explain(ctx, address, stopped.cause)
		return e.printStopped(stopped)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return errors.New("interrupted")
	case unanswered(err):
		return fmt.Errorf("%s: %w; %s", address, err, remedy)
	}
	return explainCall(address, remedy, err)
}
