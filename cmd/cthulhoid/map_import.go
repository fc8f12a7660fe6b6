package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cthulhoid/mapdata"
)

func newMapImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE.map",
		Short: "Print a DPjudge map as a map file",
		Long: `Read a map in DPjudge's format, and print it as a map file. The files that it
includes must be in its folder, but for the standard map's, which are built in.
Every fault is listed with its file and line, and the exit status is then 1.`,
		Example: `  cthulhoid map import modern.map > modern.toml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("map import takes one file, in DPjudge's format")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := importMap(args[0])
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(m.Source())
			return err
		},
	}
}

func importMap(path string) (*mapdata.Map, error) {
	// Were it missing, a file called standard.map would be taken for the built-in one.
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("no map file %s", path)
	}
	folder, err := os.OpenRoot(filepath.Dir(path)) // a link cannot lead out of it either
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	m, err := mapdata.Import(filepath.Base(path), func(name string) ([]byte, error) { return readWithin(folder, name) })
	if err != nil {
		return nil, fmt.Errorf("%s cannot be imported:\n%w", path, err)
	}
	return m, nil
}

func readWithin(folder *os.Root, name string) ([]byte, error) {
	info, err := folder.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", name)
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, mapdata.MaxSize+1))
}
