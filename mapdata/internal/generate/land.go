package main

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

const (
	atlasVersion = "2.0.2"
	landSHA256   = "619477ff690c086885e45cb91707d783805561bd75ae8e437b7d4694b0204e0f"
)

// readLand returns the world's shores as rings of longitude and latitude.
func readLand(path string) ([][]point, error) {
	read := fetchLand
	if path != "" {
		read = func() ([]byte, error) { return os.ReadFile(path) }
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	// Other coastlines could move a border.
	if fmt.Sprintf("%x", sha256.Sum256(data)) != landSHA256 {
		return nil, fmt.Errorf("this is not land-50m.json of world-atlas %s", atlasVersion)
	}
	return decodeLand(data)
}

func fetchLand() ([]byte, error) {
	folder, err := os.MkdirTemp("", "world-atlas")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	pack := exec.Command("npm", "pack", "--silent", "world-atlas@"+atlasVersion)
	pack.Dir, pack.Stderr = folder, os.Stderr
	if err := pack.Run(); err != nil {
		return nil, fmt.Errorf("npm pack (or set CTHULHOID_LAND to a copy of land-50m.json): %w", err)
	}
	file, err := os.Open(filepath.Join(folder, "world-atlas-"+atlasVersion+".tgz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("find land-50m.json in the package: %w", err)
		}
		if header.Name == "package/land-50m.json" {
			return io.ReadAll(archive)
		}
	}
}

// topology is the part of TopoJSON that the atlas uses.
type topology struct {
	Transform struct{ Scale, Translate [2]float64 }
	Arcs      [][][2]float64 // each point is a step from the last
	Objects   struct {
		Land struct {
			Geometries []struct{ Arcs [][][]int } // polygons of rings of arcs
		}
	}
}

func decodeLand(data []byte) ([][]point, error) {
	var t topology
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, err
	}
	var rings [][]point
	for _, geometry := range t.Objects.Land.Geometries {
		for _, arcs := range slices.Concat(geometry.Arcs...) {
			const antarctic = -60
			if ring := t.ring(arcs); mean(ring).y > antarctic {
				rings = append(rings, ring)
			}
		}
	}
	return rings, nil
}

// ring joins arcs, and carries the longitude on past 180 so that it never jumps.
func (t *topology) ring(arcs []int) (ring []point) {
	for _, index := range arcs {
		var line []point
		var at point
		for _, step := range t.Arcs[max(index, ^index)] {
			at = at.plus(point{step[0], step[1]})
			line = append(line, point{
				at.x*t.Transform.Scale[0] + t.Transform.Translate[0],
				at.y*t.Transform.Scale[1] + t.Transform.Translate[1],
			})
		}
		if index < 0 {
			slices.Reverse(line)
		}
		ring = append(ring, line...)
	}
	for i := 1; i < len(ring); i++ {
		ring[i].x -= 360 * math.Round((ring[i].x-ring[i-1].x)/360)
	}
	return ring
}
