package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/lock"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
)

func recipesCommand(c *console) *cobra.Command {
	o := &operator{console: c}
	cmd := &cobra.Command{
		Use:   "recipe COMMAND",
		Short: "Add, list and retire the frozen recipes of a running server, and choose the default",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return usagef("name one of add, list, default and retire") },
	}
	o.register(cmd.PersistentFlags())
	cmd.AddCommand(
		o.addRecipeCommand(), o.listRecipesCommand(),
		o.versionCommand("default", "Make new matches take a version; naming an earlier one rolls back", "New matches take %s. Those under way go on.\n",
			func(ctx context.Context, name string, version uint32) (*matchv1.RecipeVersion, error) {
				response, err := o.admin.SetDefaultRecipe(ctx, &matchv1.SetDefaultRecipeRequest{Recipe: name, Version: version})
				return response.GetRecipe(), err
			}),
		o.versionCommand("retire", "Stop a version from starting matches", "Retired %s. It starts no new match, and those under way go on.\n",
			func(ctx context.Context, name string, version uint32) (*matchv1.RecipeVersion, error) {
				response, err := o.admin.RetireRecipe(ctx, &matchv1.RetireRecipeRequest{Recipe: name, Version: version})
				return response.GetRecipe(), err
			}),
	)
	return cmd
}

var versionPattern = regexp.MustCompile(`^(.+)@([0-9]+)$`)

// splitVersion reads NAME or NAME@VERSION. The version is 0 if there is none.
func splitVersion(text string) (name string, version uint32, err error) {
	parts := versionPattern.FindStringSubmatch(text)
	if parts == nil {
		return text, 0, nil
	}
	n, err := strconv.ParseUint(parts[2], 10, 31)
	if err != nil || n == 0 {
		return "", 0, usagef("%s: a version is a recipe.version, from 1", text)
	}
	return parts[1], uint32(n), nil
}

func versionName(v *matchv1.RecipeVersion) string {
	return fmt.Sprintf("%s@%d", v.GetRecipe(), v.GetVersion())
}

func (o *operator) versionCommand(verb, short, done string, call func(context.Context, string, uint32) (*matchv1.RecipeVersion, error)) *cobra.Command {
	return o.command(&cobra.Command{
		Use: verb + " ADDR NAME@VERSION", Short: short, Example: "  pcgd recipe " + verb + " 127.0.0.1:7420 alpine@2",
	}, []string{"NAME@VERSION"}, 1, func(ctx context.Context, args []string) error {
		text := strings.TrimSuffix(args[0]+"@"+args[1], "@") // the version may be a word of its own
		name, version, err := splitVersion(text)
		if err != nil {
			return err
		} else if name == "" {
			return usagef("name a recipe and its version, such as alpine@2")
		}
		v, err := call(ctx, name, version)
		if err == nil {
			o.result(protoJSON{v}, func(w io.Writer) { fmt.Fprintf(w, done, versionName(v)) })
		}
		return err
	})
}

func (o *operator) addRecipeCommand() *cobra.Command {
	f, request := &recipeFlags{}, &matchv1.AddRecipeRequest{}
	cmd := o.command(&cobra.Command{
		Use: "add ADDR RECIPE", Short: "Send a frozen recipe, with its assets and its lock",
		Long:    "Send a frozen recipe's plan, assets and lock. No program is sent: the server must have the outside plugins that the lock names.",
		Example: "  pcgd recipe add 127.0.0.1:7420 alpine.hcl --default",
	}, []string{"RECIPE"}, 0, func(ctx context.Context, args []string) error {
		if f.seed.value != nil || f.preview != 1 {
			return usagef("a recipe is added as it was frozen, with no --seed or --preview")
		}
		defer f.close()
		if err := f.open(ctx, o.console); err != nil {
			return err
		}
		return o.addRecipe(ctx, f, args[0], request)
	})
	f.register(cmd)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag.Name == "seed" || flag.Name == "preview" })
	cmd.Flags().BoolVar(&request.Default, "default", false, "make new matches take it at once")
	return cmd
}

func (o *operator) addRecipe(ctx context.Context, f *recipeFlags, path string, request *matchv1.AddRecipeRequest) error {
	frozen, err := lock.Read(path)
	if err != nil {
		return err
	} else if frozen != nil {
		f.inherit(frozen)
	}
	recipe, err := f.load(ctx, o.console, path)
	if err != nil {
		return err
	} else if frozen == nil {
		return fmt.Errorf("%s is not frozen, and a running server takes only frozen recipes; run pcgd freeze", path)
	}
	// The checksums are for the server to judge, since its platform may not be this one.
	if err := contradiction(path, frozen, recipe.Plan); err != nil {
		return err
	}
	request.Recipe, request.Plan, request.Lock = recipe.Name, recipe.Plan.Encode(), string(frozen.Encode())
	response, err := o.admin.AddRecipe(ctx, request)
	if err == nil && response.GetRecipe() == nil {
		if err = o.putAssets(ctx, response, recipe.Assets); err == nil {
			response, err = o.admin.AddRecipe(ctx, request)
		}
	}
	v := response.GetRecipe()
	if err != nil {
		return err
	} else if v == nil {
		return errors.New("the server has lost an asset that it was just sent; try again")
	}
	o.result(protoJSON{v}, func(w io.Writer) {
		if v.GetDefault() {
			fmt.Fprintf(w, "Added %s. New matches of %s take it.\n", versionName(v), v.GetRecipe())
		} else {
			fmt.Fprintf(w, "Added %s. New matches take it once you run: pcgd recipe default ADDR %[1]s\n", versionName(v))
		}
	})
	return nil
}

func (o *operator) putAssets(ctx context.Context, wanted *matchv1.AddRecipeResponse, assets map[stage.AssetID][]byte) error {
	for _, text := range wanted.GetMissingAssets() {
		var id digest.Digest
		err := id.UnmarshalText([]byte(text))
		data, ours := assets[stage.AssetID(id)]
		if err != nil || !ours || wanted.GetPieceBytes() == 0 {
			return fmt.Errorf("the server asks for an asset, %.64q, that the recipe does not read", text)
		}
		for offset, last := uint32(0), false; !last; offset += wanted.GetPieceBytes() {
			rest := data[offset:]
			last = uint32(len(rest)) <= wanted.GetPieceBytes()
			piece := &matchv1.PutAssetRequest{Digest: text, Offset: offset, Data: rest[:min(uint32(len(rest)), wanted.GetPieceBytes())], Last: last}
			if _, err := o.admin.PutAsset(ctx, piece); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *operator) listRecipesCommand() *cobra.Command {
	return o.command(&cobra.Command{Use: "list ADDR", Short: "List a server's recipes and their versions"}, nil, 0, func(ctx context.Context, _ []string) error {
		response, err := o.admin.ListRecipes(ctx, &matchv1.ListRecipesRequest{})
		if err != nil {
			return err
		}
		o.result(protoJSON{response}, func(w io.Writer) {
			table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "RECIPE\tSOURCE\tMATCHES\tSTATE")
			for _, v := range response.GetRecipes() {
				state := "frozen"
				if !v.GetFrozen() {
					state = "unfrozen"
				}
				switch {
				case v.GetRetired():
					state += ", retired"
				case v.GetServerDefault():
					state += ", default"
				case v.GetDefault():
					state += ", default for " + v.GetRecipe()
				}
				fmt.Fprintf(table, "%s\t%.12s\t%d\t%s\n", versionName(v), v.GetSource(), v.GetMatches(), state)
			}
			_ = table.Flush()
		})
		return nil
	})
}
