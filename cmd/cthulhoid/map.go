package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/judge/picture"
	"cthulhoid/mapdata"
)

func init() { commands = append(commands, newMapCommand) }

func newMapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "map",
		Short: "Check, draw or import a map",
		Long: `Check or draw a map file or a built-in map, or import one from DPjudge's format.
A GM can try a map here before mailing it to a game with SET MAP.
The built-in maps are:
  ` + strings.Join(mapdata.BuiltinNames(), "\n  "),
		Example: `  cthulhoid map check mine.toml
  cthulhoid map draw world`,
		// Without these, cobra answers a mistyped subcommand with help and status 0.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newMapCheckCommand(), newMapDrawCommand(), newMapImportCommand())
	return cmd
}

func newMapCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE|NAME",
		Short: "List what is wrong with a map, or sum it up",
		Long: `Load a map as the judge would. A sound map is summed up. A faulty one has
every fault listed with its line, and the exit status is 1.
NAME is a built-in map, such as world or standard, and - is standard input.
A FILE that ends in .map is read in DPjudge's format.`,
		Example: `  cthulhoid map check mine.toml
  cthulhoid map check standard`,
		Args: oneMap,
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := openMap(cmd, args[0])
			if err != nil {
				return err
			}
			if err := picture.Check(m); err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), summariseMap(m))
			return err
		},
	}
}

func newMapDrawCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "draw FILE|NAME",
		Short: "Draw a map as a PNG",
		Long: `Draw a map as the judge's reports show it, with no game on it. A map without
outlines is drawn as a diagram of its borders.
NAME is a built-in map, such as world or standard, and - is standard input.
A FILE that ends in .map is read in DPjudge's format.`,
		Example: `  cthulhoid map draw world
  cthulhoid map draw mine.toml -o picture.png`,
		Args: oneMap,
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := openMap(cmd, args[0])
			if err != nil {
				return err
			}
			if out == "" {
				out = pictureName(args[0])
			}
			if sameFile(args[0], out) {
				return fmt.Errorf("%s is the map itself; give --out another name", out)
			}
			return writePicture(cmd, m, out)
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the PNG `FILE` to write, or - for standard output (default: the map's file name with .png, in this folder)")
	return cmd
}

func oneMap(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("map %s takes one map: a file, or a built-in map such as world or standard", cmd.Name())
	}
	return nil
}

// openMap loads a map file or, if there is no such file, a built-in map.
func openMap(cmd *cobra.Command, name string) (*mapdata.Map, error) {
	if name != "-" {
		info, err := os.Stat(name)
		if err != nil || info.IsDir() {
			if m, ok := mapdata.Builtin(name); ok {
				return m, nil
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("no map file %s; the built-in maps are %s", name, strings.Join(mapdata.BuiltinNames(), ", "))
		}
	}
	if strings.EqualFold(filepath.Ext(name), ".map") {
		return importMap(name)
	}
	data, err := files.ReadArgument(name, cmd.InOrStdin(), mapdata.MaxSize)
	if err != nil {
		return nil, err
	}
	m, err := mapdata.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a sound map:\n%w", name, err)
	}
	return m, nil
}

func summariseMap(m *mapdata.Map) string {
	terrains, borders := map[mapdata.Terrain]int{}, 0
	for _, id := range m.IDs() {
		terrains[m.Province(id).Terrain]++
		borders += len(m.Neighbours(id))
	}
	drawn := "from its outlines"
	if m.Outlines() == nil {
		drawn = "as a diagram, since it has no outlines"
	}
	return fmt.Sprintf("%s: ok\n  provinces  %d (%d land, %d sea, %d high sea, %d impassable)\n"+
		"  centres    %d (%d to win)\n  borders    %d\n  canals     %d\n  drawn      %s\n",
		m.Name(), m.Len(), terrains[mapdata.Land], terrains[mapdata.Sea], terrains[mapdata.HighSea], terrains[mapdata.Impassable],
		len(m.Centres()), m.Victory(), borders/2, len(m.Canals()), drawn) + summarisePowers(m)
}

func summarisePowers(m *mapdata.Map) string {
	if m.Powers() == nil {
		return ""
	}
	var names []string
	for _, p := range m.Powers() {
		names = append(names, p.Name)
	}
	rules := m.Rules()
	return fmt.Sprintf("  powers     %d (%s)\n  starts     %s %d\n  builds     %s\n",
		len(names), strings.Join(names, ", "), rules.FirstSeason, rules.FirstYear, rules.Builds)
}

func pictureName(source string) string {
	if source == "-" {
		return "map.png"
	}
	return strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)) + ".png"
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func writePicture(cmd *cobra.Command, m *mapdata.Map, out string) error {
	png, err := picture.Map(m)
	if err != nil {
		return err
	}
	if out == "-" {
		_, err = cmd.OutOrStdout().Write(png)
		return err
	}
	if err := os.WriteFile(out, png, 0o644); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Drew %s in %s\n", m.Name(), out)
	return err
}
