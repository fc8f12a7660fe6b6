package main

import (
	"cmp"

	"github.com/spf13/cobra"
)

const defaultDataFolder = "cthulhoid-data"

// folderFlags are the two ways of naming a data folder.
type folderFlags struct{ config, data string }

func (f *folderFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.config, "config", "", "read settings from `FILE` (default cthulhoid.toml, if there is one)")
	cmd.Flags().StringVar(&f.data, "data", "", "the data folder `DIR` (default the config's, or "+defaultDataFolder+")")
}

func (f *folderFlags) choose(configured string) string {
	return cmp.Or(f.data, configured, defaultDataFolder)
}

// folder reads the config only if it has to, so that a faulty one does not stand in the way of a backup.
func (f *folderFlags) folder() (string, error) {
	if f.data != "" {
		return f.data, nil
	}
	settings, err := loadSettings(f.config)
	if err != nil {
		return "", err
	}
	return f.choose(settings.Data), nil
}
