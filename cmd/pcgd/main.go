// Pcgd builds game worlds from recipes, the same bit for bit on every machine.
// Run pcgd help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	if len(os.Args) == 2 && os.Args[1] == servePluginArg {
		serveBuiltIns()
	}
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		stops = append(stops, syscall.SIGHUP)
	}
	// The signals stay caught, so that a second Ctrl-C cannot cut the cleaning up short.
	ctx, _ := signal.NotifyContext(context.Background(), stops...)
	os.Exit(run(ctx, os.Args[1:]))
}

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has said why.
var errReported = errors.New("failed")

const verdictAnnotation = "verdict"

// givesVerdict marks a command whose JSON has passed and checks, even when it could check nothing.
func givesVerdict(cmd *cobra.Command) { cmd.Annotations = map[string]string{verdictAnnotation: ""} }

func rootCommand(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:           "pcgd",
		Short:         "Build game worlds from recipes, the same bit for bit on every machine",
		Version:       release(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print the result as one JSON object")
	root.PersistentFlags().BoolVarP(&c.verbose, "verbose", "v", false, "log more")
	root.AddCommand(
		initCommand(c), validateCommand(c), fmtCommand(c), graphCommand(c), stagesCommand(c), pluginCommand(c), digestCommand(c),
		buildCommand(c), drawCommand(c), inspectCommand(c), verifyCommand(c), queryCommand(c), exportCommand(c), diffCommand(c), healthCommand(c), versionCommand(c),
		serveCommand(c), matchCommand(c), joinCommand(c), editCommand(c), freezeCommand(c), recipesCommand(c), gateCommand(c),
		sweepCommand(c), workerCommand(c), studioCommand(c), streamCommand(c),
	)
	// Left alone, cobra answers an unknown shell with its help and status 0, which ends up in a script.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, fish, powershell or zsh") }
	}
	// It does the same with an unknown topic of help.
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, args []string) error {
			_, _, err := root.Find(args)
			return err
		}
	}
	return root
}

func run(ctx context.Context, args []string) int {
	c := newConsole()
	root := rootCommand(c)
	// Whatever fails before this runs is cobra's complaint about the command line.
	parsed := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		parsed = true
		return refuseEmptyPaths(cmd.Flags())
	}
	root.SetArgs(verbFirst(root, args))
	cmd, err := root.ExecuteContextC(ctx)
	_, c.verdict = cmd.Annotations[verdictAnnotation]
	if err == nil {
		err = c.flush()
	}
	switch {
	case err == nil:
		return 0
	case !parsed || errors.As(err, &usageError{}):
		c.json = c.json || slices.Contains(args, "--json")
		c.fail(err)
		fmt.Fprintf(c.stderr, "usage: %s\nRun '%s --help' for more.\n", cmd.UseLine(), cmd.CommandPath())
		return exitUsage
	case ctx.Err() != nil && !errors.Is(err, errReported):
		err = errors.New("interrupted")
	}
	c.fail(err)
	return exitFailed
}

// exactly checks that a command has the named arguments.
func exactly(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("the argument %s is missing", names[len(args)])
		}
		if len(args) > len(names) {
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}
