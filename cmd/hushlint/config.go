package main

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/ingest/disk"
)

const defaultConfigFile = ".hushlint.toml"

// configFlag names the configuration file.
type configFlag struct{ path string }

func (c *configFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.path, "config", "", "read this TOML `file` (default "+defaultConfigFile+", if there is one)")
}

func (c *configFlag) load() (*config.Config, error) { return c.loadIn("") }

// loadIn looks for the default file in a project's folder.
func (c *configFlag) loadIn(dir string) (*config.Config, error) {
	path := cmp.Or(c.path, filepath.Join(dir, defaultConfigFile))
	text, err := disk.ReadText(path)
	if c.path == "" && errors.Is(err, fs.ErrNotExist) {
		return config.Default(), nil
	}
	if err != nil {
		return nil, failf(exitUsage, "cannot read the configuration: %w", err)
	}
	parsed, err := config.Parse(text, func(names ...string) error { return detectors.CheckNames(knownDetectors(), names) })
	if err != nil {
		return nil, failf(exitUsage, "%s: %w", path, err)
	}
	parsed.Path = path
	return parsed, nil
}
