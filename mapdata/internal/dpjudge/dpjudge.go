// Package dpjudge turns a map in DPjudge's format into a map file. It refuses what the judge
// does not play, and leaves the checks that every map file gets to the loader.
package dpjudge

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

const (
	maxIncludes = 64
	maxLines    = 10_000 // but for comments and blank ones
)

// Source is where a map's files come from.
type Source struct {
	// Read returns a file in the map's folder, or an error that is fs.ErrNotExist.
	Read func(name string) ([]byte, error)
	// Standard returns one of the standard map's files, by its name in lower case.
	Standard func(name string) (text string, ok bool)
	// MaxSize bounds the bytes of all the files, and MaxPlaces the places that they mention.
	MaxSize, MaxPlaces int
	MaxFaults          int // more are left out
}

// Fault is something wrong with a map.
type Fault struct {
	Origin string // "modern.map, line 7"
	Text   string
}

// reader holds what the lines so far have said.
type reader struct {
	Source
	geography
	politics

	at       string   // the line being read
	open     []string // the files being read, outermost first
	includes int
	size     int
	lines    int
	faults   []Fault
}

// Read reads a map and the files that it includes.
func Read(source Source, name string) (*Map, []Fault) {
	r := &reader{Source: source, at: name}
	r.places = map[string]*place{}
	r.report(r.include(name))
	switch {
	case r.lines > maxLines:
		r.fail(name, "too many lines: a map has at most %d", maxLines)
	case len(r.mentioned) > r.MaxPlaces:
		r.fail(name, "too many places: a map has at most %d, coasts included", r.MaxPlaces)
	case r.faults == nil:
		r.check()
	}
	if r.faults != nil {
		return nil, r.faults
	}
	return r.assemble(name), nil
}

func (r *reader) report(err error) {
	if err != nil {
		r.fail(r.at, "%v", err)
	}
}

func (r *reader) fail(origin, format string, args ...any) {
	if len(r.faults) < r.MaxFaults {
		r.faults = append(r.faults, Fault{origin, fmt.Sprintf(format, args...)})
	}
}

// spent reports whether a limit has been passed, after which nothing more is read.
func (r *reader) spent() bool {
	return r.size > r.MaxSize || r.includes > maxIncludes || r.lines > maxLines || len(r.mentioned) > r.MaxPlaces
}

func (r *reader) use(names []string) error {
	if len(names) == 0 {
		return errors.New("name the file to include")
	}
	for _, name := range names {
		clean := path.Clean(name)
		if !fs.ValidPath(clean) || strings.ContainsAny(name, `\:`) {
			return fmt.Errorf("%.60s is outside the map's folder, which an include may not leave", name)
		}
		if path.Ext(clean) == "" {
			clean += ".map"
		}
		if err := r.include(clean); err != nil || r.spent() {
			return err
		}
	}
	return nil
}

func (r *reader) include(name string) error {
	if slices.ContainsFunc(r.open, func(open string) bool { return strings.EqualFold(open, name) }) {
		return fmt.Errorf("the includes make a loop: %s includes %s", strings.Join(r.open, " includes "), name)
	}
	r.includes++
	if r.includes > maxIncludes {
		return fmt.Errorf("a map includes at most %d files", maxIncludes)
	}
	text, err := r.text(name)
	if err != nil {
		return err
	}
	r.size += len(text)
	if r.size > r.MaxSize {
		return fmt.Errorf("the map's files are too large: the limit is %d MiB in all", r.MaxSize>>20)
	}
	from := r.at
	r.open = append(r.open, name)
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) == "" || r.spent() {
			continue
		}
		r.at = fmt.Sprintf("%s, line %d", name, i+1)
		r.lines++
		r.report(r.directive(line))
	}
	r.open, r.at = r.open[:len(r.open)-1], from
	return nil
}

func (r *reader) text(name string) (string, error) {
	lower := strings.ToLower(name)
	data, err := r.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = r.Read(lower)
	}
	if len(data) > r.MaxSize {
		return string(data), nil // to be refused for its size, which decoding might hide
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return typed.Decode(data), err
	}
	if text, ok := r.Standard(lower); ok {
		return text, nil
	}
	return "", fmt.Errorf("there is no file %.60s beside the map", name)
}

// unplayed are the directives for rules that the judge does not have.
var unplayed = strings.Fields("DUMMY DUMMIES CONTROL ROTATE NEWHOMES LEAGUE FLOW RESERVES MILITIA IN FROM DIRECTIVE DIRECTIVES END")

func (r *reader) directive(line string) error {
	if name, aliases, ok := strings.Cut(line, "="); ok {
		return r.name(name, strings.Fields(aliases))
	}
	words := strings.Fields(line)
	keyword, rest := strings.ToUpper(words[0]), words[1:]
	if len(rest) == 1 && strings.HasPrefix(strings.ToUpper(rest[0]), "DIRECTIVE") {
		keyword = "DIRECTIVES"
	}
	switch keyword {
	case "TEXTONLY", "FLAG", "FLAGS", "NOTIFY": // these do not affect play
		return nil
	case "USE", "USES", "MAP":
		return r.use(rest)
	case land, coast, water, shut, "AMEND":
		return r.terrain(keyword, rest)
	case "PORT":
		return errors.New("the judge does not play PORT, a coast from which fleets convoy")
	case "DROP":
		return r.drop(rest)
	case "UNOWNED", "NEUTRAL":
		return r.unowned(rest)
	case "OWNS", "CENTERS", "CENTRES":
		return r.owns(keyword, rest)
	case "INHABITS", "HOME", "HOMES":
		return r.inhabits(keyword, rest)
	case "UNPLAYED":
		return r.dismiss(rest)
	case "UNITS":
		return r.clearUnits(rest)
	case "A", "F":
		return r.unit(keyword, rest)
	case "BEGIN":
		return r.begin(rest)
	case "VICTORY":
		return r.setVictory(rest)
	case "RULE", "RULES":
		return r.rule(rest)
	}
	if slices.Contains(unplayed, keyword) {
		return fmt.Errorf("the judge does not play %s", keyword)
	}
	return r.power(line)
}
