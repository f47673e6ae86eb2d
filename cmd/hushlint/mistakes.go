package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// isMissingWord reports whether a PATH is a bare word that names no file, and so may have been meant as something else.
func isMissingWord(arg string) bool {
	_, err := os.Lstat(arg)
	return errors.Is(err, fs.ErrNotExist) && arg != "" && arg != "-" && !strings.ContainsAny(arg, `/\.=`)
}

// refuseMistypedCommand stops an audit whose first PATH is more likely a command.
func refuseMistypedCommand(root *cobra.Command, paths []string) error {
	if len(paths) == 0 || !isMissingWord(paths[0]) {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	if similar := root.SuggestionsFor(paths[0]); len(similar) > 0 {
		return failf(exitUsage, "%s is not a command, file or folder; did you mean `hushlint %s`?", paths[0], similar[0])
	}
	if len(paths) == 1 {
		return failf(exitIO, "%s is not a command, file or folder; `hushlint --help` lists the commands", paths[0])
	}
	return nil
}

// explainFlag says where an unknown flag belongs, if anywhere.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := unknown.GetSpecifiedName()
	if format := cmd.Flag("format"); format != nil && slices.Contains(format.Value.(*choice).allowed, name) {
		return fmt.Errorf("%w; did you mean --format %s?", err, name)
	}
	var owners []string
	for _, other := range cmd.Root().Commands() {
		if other.Flag(name) != nil {
			owners = append(owners, other.Name())
		}
	}
	if len(owners) > 0 {
		return fmt.Errorf("%w; it goes after these commands: %s", err, strings.Join(owners, ", "))
	}
	return err
}

// atMostOne accepts one optional argument.
func atMostOne(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s takes one %s at a time", cmd.Name(), what)
		}
		return nil
	}
}
