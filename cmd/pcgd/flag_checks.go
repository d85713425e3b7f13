package main

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// refuseFlags returns a usage error for the first of some flags that is given where it would do nothing.
// A name that ends in * stands for all that start with it.
func refuseFlags(flags *pflag.FlagSet, why string, names ...string) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if err == nil && slices.ContainsFunc(names, func(name string) bool {
			start, many := strings.CutSuffix(name, "*")
			return flag.Name == name || many && strings.HasPrefix(flag.Name, start)
		}) {
			err = usagef("--%s %s", flag.Name, why)
		}
	})
	return err
}

// refuseEmptyPaths keeps a script's unset variable from passing for the default, which might
// leave a server open or a world unsaved.
func refuseEmptyPaths(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if form, _ := pflag.UnquoteUsage(flag); err == nil && slices.Contains([]string{"DIR", "FILE", "PATH"}, form) && flag.Value.String() == "" {
			err = usagef("--%s is empty; give it a path, or leave it out", flag.Name)
		}
	})
	return err
}

// needs returns a usage error for the first of some flags that is missing.
func needs(flags *pflag.FlagSet, names ...string) error {
	for _, name := range names {
		if flag := flags.Lookup(name); !flag.Changed {
			form, usage := pflag.UnquoteUsage(flag)
			return usagef("--%s %s is missing: %s", name, form, usage)
		}
	}
	return nil
}
