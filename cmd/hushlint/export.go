package main

import (
	"github.com/spf13/cobra"
)

// bomFlag is for the commands that write CSV.
type bomFlag struct{ omit bool }

func (b *bomFlag) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&b.omit, "no-bom", false, "leave out the byte order mark that Excel needs in a CSV")
}
