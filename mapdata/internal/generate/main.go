// Command generate makes the built-in maps' outlines, and the world map's graph,
// from tables of sites and Natural Earth's coastlines. Run it with
//
//	go generate ./mapdata
//
// Provinces grow from their sites over a mask of land and sea. The lines where
// they meet give both the picture and the borders, so the two cannot disagree.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"cthulhoid/mapdata"
)

var (
	//go:embed world.tsv
	worldSites string
	//go:embed standard.tsv
	standardSites string
)

func main() {
	log.SetFlags(0)
	landFile := flag.String("land", os.Getenv("CTHULHOID_LAND"), "the `file` land-50m.json (default: fetched with npm)")
	folder := flag.String("out", "builtin", "the `folder` of built-in maps")
	flag.Parse()
	land, err := readLand(*landFile)
	if err != nil {
		log.Fatalf("read the coastlines: %v", err)
	}
	if err := generate(land, *folder); err != nil {
		log.Fatal(err)
	}
}

func generate(land [][]point, folder string) error {
	return errors.Join(generateWorld(land, folder), generateStandard(land, folder))
}

func generateWorld(land [][]point, folder string) error {
	s, err := newSurvey(worldSheet, worldSites, land)
	if err != nil {
		return fmt.Errorf("world.tsv:\n%w", err)
	}
	source := s.mapFile(worldHeading)
	if _, err := mapdata.Load(source); err != nil {
		return fmt.Errorf("world.tsv makes a faulty map:\n%w", err)
	}
	if err := os.WriteFile(filepath.Join(folder, "world.toml"), source, 0o644); err != nil {
		return err
	}
	return s.writeOutlines(filepath.Join(folder, "world.json"))
}

// generateStandard writes outlines only, and only if they have the borders of the fixed graph.
func generateStandard(land [][]point, folder string) error {
	source, err := os.ReadFile(filepath.Join(folder, "standard.toml"))
	if err != nil {
		return err
	}
	fixed, err := mapdata.Load(source)
	if err != nil {
		return fmt.Errorf("standard.toml:\n%w", err)
	}
	s, err := newSurvey(standardSheet, standardSites, land)
	if s != nil {
		err = errors.Join(err, s.compare(fixed))
	}
	if err != nil {
		return fmt.Errorf("standard.tsv:\n%w", err)
	}
	return s.writeOutlines(filepath.Join(folder, "standard.json"))
}

// survey is one map at each stage of its making.
type survey struct {
	sheet
	regions []*region // by the number that owners holds; the first is the frame
	owners  grid[int16]
	arcs    []*arc
}

// newSurvey grows and traces a map. If the result is unfit to play on, it returns that with the error.
func newSurvey(sh sheet, table string, land [][]point) (*survey, error) {
	regions, err := readRegions(table, sh.project)
	if err != nil {
		return nil, err
	}
	s := &survey{sheet: sh, regions: regions}
	mask, err := s.mask(land)
	if err != nil {
		return nil, err
	}
	s.grow(mask)
	s.trace()
	return s, errors.Join(s.deriveBorders(), s.inspect())
}
