package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// region is one row of a table of sites, with what the survey finds out about it.
type region struct {
	code, name, kind, continent string
	centre, desert, oneCoast    bool
	aliases                     []string
	sites, labels               []point
	fills, cuts                 []stroke
	straits                     [][]point
	namedCoasts                 []string // the first coast's name, a neighbour of it, and the other's name
	canal                       *canal

	army, air []string
	coasts    []*coast // a sea has one, which is all of its edge
}

type stroke struct {
	width float64
	line  []point
}

type canal struct {
	name        string
	seas, banks []string
}

// Scenery and lakes are drawn, but are no provinces.
var kinds = []string{"land", "sea", "high-sea", "impassable", "scenery", "lake"}

func (r *region) sea() bool      { return r.kind == "sea" || r.kind == "high-sea" }
func (r *region) wet() bool      { return r.sea() || r.kind == "lake" }
func (r *region) province() bool { return r.sea() || r.kind == "land" || r.kind == "impassable" }

// readRegions reads a tab-separated table whose first row names its columns.
// Before the regions it returns an empty one, for the frame.
func readRegions(table string, project func(point) point) ([]*region, error) {
	rows := strings.Split(strings.TrimSpace(table), "\n")
	columns := strings.Fields(rows[0])
	regions := []*region{{}}
	for i, row := range rows[1:] {
		values := strings.Split(strings.TrimSpace(row), "\t")
		if len(values) != len(columns) {
			return nil, fmt.Errorf("line %d: want %d columns between tabs, not %d", i+2, len(columns), len(values))
		}
		fields := map[string]string{}
		for j, value := range values {
			if value != "-" {
				fields[columns[j]] = value
			}
		}
		reader := rowReader{project: project}
		regions = append(regions, reader.region(fields))
		if reader.err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, reader.err)
		}
	}
	return regions, nil
}

// rowReader gathers the faults of one row.
type rowReader struct {
	project func(point) point
	err     error
}

func (rr *rowReader) fail(format string, args ...any) {
	rr.err = errors.Join(rr.err, fmt.Errorf(format, args...))
}

func (rr *rowReader) region(fields map[string]string) *region {
	r := &region{
		code: fields["code"], name: fields["name"], kind: fields["kind"],
		continent: fields["continent"], centre: fields["centre"] == "yes",
	}
	if !slices.Contains(kinds, r.kind) {
		rr.fail("unknown kind %q", r.kind)
	}
	for _, site := range strings.Fields(fields["sites"]) {
		r.sites = append(r.sites, rr.line(site)...)
	}
	if len(r.sites) == 0 {
		rr.fail("%s has no site", r.code)
	}
	for _, note := range strings.Fields(fields["notes"]) {
		rr.note(r, note)
	}
	return r
}

func (rr *rowReader) note(r *region, note string) {
	key, value, _ := strings.Cut(note, "=")
	parts := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(":,/", c) })
	switch {
	case note == "desert":
		r.desert = true
	case note == "one-coast":
		r.oneCoast = true
	case key == "alias":
		r.aliases = append(r.aliases, strings.ReplaceAll(value, "_", " "))
	case key == "label":
		r.labels = append(r.labels, rr.line(value)...)
	case key == "strait":
		r.straits = append(r.straits, rr.line(value))
	case key == "fill":
		r.fills = append(r.fills, rr.stroke(value))
	case key == "cut":
		r.cuts = append(r.cuts, rr.stroke(value))
	case key == "coasts" && len(parts) == 3:
		r.namedCoasts = parts
	case key == "canal" && len(parts) == 5:
		r.canal = &canal{parts[0], parts[1:3], parts[3:]}
	default:
		rr.fail("cannot read the note %q", note)
	}
}

func (rr *rowReader) stroke(text string) stroke {
	width, line, _ := strings.Cut(text, ":")
	return stroke{rr.number(width), rr.line(line)}
}

// line reads "lon,lat;lon,lat".
func (rr *rowReader) line(text string) (line []point) {
	for pair := range strings.SplitSeq(text, ";") {
		lon, lat, _ := strings.Cut(pair, ",")
		line = append(line, rr.project(point{rr.number(lon), rr.number(lat)}))
	}
	return line
}

func (rr *rowReader) number(text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		rr.fail("%q is not a number", text)
	}
	return n
}
