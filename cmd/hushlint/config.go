package main

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/ingest/textfile"
)

const defaultConfigFile = ".hushlint.toml"

// configFlag names the configuration file.
type configFlag struct{ path string }

func (c *configFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.path, "config", "", "read this TOML `file` (default "+defaultConfigFile+", if there is one)")
}

func (c *configFlag) load() (*detectors.Config, error) { return c.loadIn("") }

// loadIn looks for the default file in a project's folder.
func (c *configFlag) loadIn(dir string) (*detectors.Config, error) {
	path := cmp.Or(c.path, filepath.Join(dir, defaultConfigFile))
	text, err := textfile.Read(path)
	if c.path == "" && errors.Is(err, fs.ErrNotExist) {
		return detectors.DefaultConfig(), nil
	}
	if err != nil {
		return nil, failf(exitUsage, "cannot read the configuration: %w", err)
	}
	config, err := detectors.ParseConfig(text, knownDetectors())
	if err != nil {
		return nil, failf(exitUsage, "%s: %w", path, err)
	}
	return config, nil
}
