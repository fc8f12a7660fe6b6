package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/mapdata/internal/outline"
)

// mapFile returns the derived graph as a map file.
func (s *survey) mapFile(heading string) []byte {
	lines := []string{strings.TrimSpace(heading)}
	for _, r := range s.regions {
		if r.province() {
			lines = append(lines, r.table()...)
		}
	}
	for _, r := range s.regions {
		if c := r.canal; c != nil {
			lines = append(lines, "", "[[canals]]", "name = "+strconv.Quote(c.name), "seas = "+list(c.seas), "banks = "+list(c.banks))
		}
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

func (r *region) table() []string {
	lines := []string{"", "[provinces." + r.code + "]"}
	add := func(key, value string) {
		if value != `""` && value != "[]" && value != "false" {
			lines = append(lines, key+" = "+value)
		}
	}
	add("name", strconv.Quote(r.name))
	add("aliases", sortedList(r.aliases))
	add("kind", strconv.Quote(r.kind))
	add("centre", strconv.FormatBool(r.centre))
	add("desert", strconv.FormatBool(r.desert))
	add("continent", strconv.Quote(r.continent))
	add("army", sortedList(r.army))
	var named []string
	for _, c := range r.coasts {
		var labels []string
		for _, to := range c.fleet {
			labels = append(labels, to.label())
		}
		if c.name == "" {
			add("fleet", sortedList(labels))
		} else {
			named = append(named, c.name+" = "+sortedList(labels))
		}
	}
	if named != nil {
		add("coasts", "{ "+strings.Join(named, ", ")+" }")
	}
	add("air", sortedList(r.air))
	return lines
}

func sortedList(names []string) string { return list(slices.Sorted(slices.Values(names))) }

func list(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (s *survey) outlines() outline.File {
	file := outline.File{
		Width: float32(s.width), Height: float32(s.height), Wrap: s.wrap,
		Anchors: map[string][]outline.Point{}, Canals: map[string][]outline.Point{},
	}
	for place, points := range s.anchors() {
		file.Anchors[place] = rounded(points)
	}
	for _, r := range s.regions {
		for _, strait := range r.straits {
			file.Straits = append(file.Straits, rounded(strait))
		}
		for _, a := range s.arcs {
			if c := r.canal; c != nil && slices.Contains(c.banks, a.left.code) && slices.Contains(c.banks, a.right.code) {
				file.Canals[c.name] = rounded(a.points)
			}
		}
	}
	for _, a := range s.arcs {
		if left, right := a.left.side(), a.right.side(); left != right {
			file.Arcs = append(file.Arcs, outline.Arc{Left: left, Right: right, Points: rounded(a.points)})
		}
	}
	return file
}

func (r *region) side() string {
	switch {
	case r.province():
		return r.code
	case r.kind == "scenery":
		return outline.Scenery
	}
	return ""
}

func rounded(line []point) []outline.Point {
	points := make([]outline.Point, len(line))
	for i, p := range line {
		points[i] = outline.Point{float32(math.Round(p.x*10) / 10), float32(math.Round(p.y*10) / 10)}
	}
	return points
}

func (s *survey) writeOutlines(path string) error {
	data, err := json.Marshal(s.outlines())
	if err != nil {
		return fmt.Errorf("encode %s: %w", path, err)
	}
	// One arc or anchor to a line keeps the difference from moving one site small.
	text := strings.NewReplacer(`{"left"`, "\n"+`{"left"`, `]],"`, "]],\n"+`"`).Replace(string(data))
	return os.WriteFile(path, []byte(text+"\n"), 0o644)
}
