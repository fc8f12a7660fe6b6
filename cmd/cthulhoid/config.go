package main

import (
	"errors"
	"io/fs"

	"cthulhoid/cmd/cthulhoid/internal/config"
)

const defaultConfigFile = "cthulhoid.toml"

// loadSettings reads the named config, or else the default one if there is any.
// It reads no secret, so it serves the commands that use no network.
func loadSettings(path string) (*config.Config, error) {
	if path != "" {
		return config.Load(path)
	}
	settings, err := config.Load(defaultConfigFile)
	if errors.Is(err, fs.ErrNotExist) {
		return &config.Config{}, nil
	}
	return settings, err
}

// loadConfig is loadSettings with all that is needed to log in.
func loadConfig(path string) (*config.Config, error) {
	settings, err := loadSettings(path)
	if err != nil {
		return nil, err
	}
	return settings, settings.Unlock()
}
