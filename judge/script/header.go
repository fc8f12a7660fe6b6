package script

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/edit"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
)

// mapMargin starts each line of a map that is written into the script.
const mapMargin = "|"

var errNoVariant = errors.New("a script starts with VARIANT cthulhoid or VARIANT standard")

// header is what comes before the first turn. Its lines may be in any order, so most are read last.
type header struct {
	readMap func(path string) ([]byte, error)

	variant  board.Variant
	mapLine  line
	mapText  strings.Builder
	settings []line
	lists    []line
	hasUnits bool

	atlas *mapdata.Map // once the header has ended
}

var headerReaders = map[string]func(*header, line) error{
	"VARIANT": (*header).readVariant, "MAP": (*header).readMapLine, "SET": (*header).readSetting,
	"UNITS": (*header).readList, "CENTRES": (*header).readList, "CENTERS": (*header).readList, "SPELLS": (*header).readList,
}

func (h *header) read(l line, raw string) error {
	if text, ok := strings.CutPrefix(strings.TrimSpace(raw), mapMargin); ok {
		if _, path := h.mapLine.split(); h.mapLine.number == 0 || path != "" {
			return errors.New("a map's lines follow a MAP line that names no file")
		}
		h.mapText.WriteString(strings.TrimPrefix(text, " ") + "\n")
		return nil
	}
	keyword, _ := l.split()
	if read := headerReaders[keyword]; read != nil {
		return read(h, l)
	}
	return fmt.Errorf("%.40q is not VARIANT, MAP, SET, UNITS, CENTRES, SPELLS or TURN; orders come after a TURN line", keyword)
}

func (h *header) readVariant(l line) (err error) {
	if h.variant != "" {
		return errors.New("VARIANT is given twice")
	}
	_, name := l.split()
	h.variant, err = board.ParseVariant(name)
	return err
}

func (h *header) readMapLine(l line) error {
	if h.mapLine.number != 0 {
		return errors.New("MAP is given twice")
	}
	h.mapLine = l
	return nil
}

func (h *header) readSetting(l line) error {
	h.settings = append(h.settings, l)
	return nil
}

func (h *header) readList(l line) error {
	keyword, _ := l.split()
	h.lists, h.hasUnits = append(h.lists, l), h.hasUnits || keyword == "UNITS"
	return nil
}

// end loads the map, which names the powers that speak in the turns. next is the line to blame for a missing variant.
func (h *header) end(next line) (err error) {
	if h.variant == "" {
		return next.fault(errNoVariant)
	}
	if h.atlas, err = h.loadMap(); err != nil {
		return h.mapLine.fault(err)
	}
	return nil
}

// position is where the script starts.
func (h *header) position(turns []turn) (*judge.Position, error) {
	rules, seed := h.variant.Rules(), uint64(0)
	for _, l := range h.settings {
		if err := set(&rules, &seed, strings.Fields(l.text)[1:]); err != nil {
			return nil, l.fault(err)
		}
	}
	switch {
	case h.lists != nil && !h.hasUnits:
		return nil, h.lists[0].fault(errors.New("CENTRES and SPELLS need a UNITS line; without one the game starts as its variant does"))
	case h.lists != nil && turns == nil:
		return nil, h.lists[0].fault(errors.New("a board needs a TURN line, to say what phase it is"))
	case h.lists != nil:
		return arrange(rules, h.atlas, seed, h.lists, turns[0])
	}
	start, err := judge.Start(rules, h.atlas, seed)
	if err != nil {
		return nil, h.mapLine.fault(err)
	}
	if i := slices.IndexFunc(turns, func(t turn) bool { return t.phase.Step == board.Placement }); i >= 0 && !ruleset.Of(start.Rules()).Placement {
		return nil, turns[i].fault(errors.New("standard Diplomacy has no Pre-1930"))
	}
	if turns != nil && turns[0].phase.Compare(start.Phase()) < 0 {
		return nil, turns[0].fault(fmt.Errorf("the game starts in %s, after %s", start.Phase(), turns[0].phase))
	}
	return start, nil
}

func set(rules *board.Rules, seed *uint64, words []string) (err error) {
	if len(words) == 0 || !strings.EqualFold(words[0], "SEED") {
		return edit.Setting(rules, words)
	}
	if *seed, err = strconv.ParseUint(strings.Join(words[1:], " "), 10, 64); err != nil {
		return errors.New("SEED takes a whole number, as in SET SEED 7")
	}
	return nil
}

func (h *header) loadMap() (*mapdata.Map, error) {
	_, path := h.mapLine.split()
	builtin, isBuiltin := mapdata.Builtin(cmp.Or(path, h.variant.MapName()))
	switch {
	case h.mapLine.number == 0, isBuiltin && path != "" && h.readMap == nil:
		return builtin, nil
	case path == "" && h.mapText.Len() == 0:
		return nil, errors.New("MAP needs the path of a map file")
	case path == "":
		return mapdata.Load([]byte(h.mapText.String()))
	case h.readMap == nil:
		return nil, fmt.Errorf("cannot read the map file %s from here", path)
	}
	data, err := h.readMap(strings.Trim(path, `"`))
	if isBuiltin && errors.Is(err, fs.ErrNotExist) {
		return builtin, nil
	} else if err != nil {
		return nil, err
	}
	m, err := mapdata.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// arrange sets out the listed board, one line at a time so that a fault has a line to blame.
func arrange(rules board.Rules, m *mapdata.Map, seed uint64, lists []line, first turn) (*judge.Position, error) {
	const mostLists = 500
	layout := judge.Layout{Phase: first.phase, Centres: map[board.Power][]mapdata.ID{}, Spells: map[board.Power][]board.Spell{}}
	start, err := judge.Arrange(rules, m, seed, layout)
	if err != nil {
		return nil, first.fault(err)
	}
	if len(lists) > mostLists {
		return nil, lists[mostLists].fault(fmt.Errorf("a board takes at most %d lines", mostLists))
	}
	for _, l := range lists {
		if err := extend(&layout, rules.Variant, m, l); err != nil {
			return nil, l.fault(err)
		}
		if start, err = judge.Arrange(rules, m, seed, layout); err != nil {
			return nil, l.fault(err)
		}
	}
	return start, nil
}

// extend adds a line of UNITS, CENTRES or SPELLS to the layout.
func extend(layout *judge.Layout, variant board.Variant, m *mapdata.Map, l line) error {
	keyword, rest := l.split()
	name, list, ok := strings.Cut(rest, ":")
	if !ok {
		return fmt.Errorf("write %s, a power and a colon, and then the list", keyword)
	}
	power, err := notation.Side(variant, m, strings.TrimSpace(name))
	if power == board.Humans && keyword != "UNITS" {
		power, err = notation.Power(variant.Roster(m), strings.TrimSpace(name))
	}
	if err != nil {
		return err
	}
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		item = strings.TrimSpace(item)
		if item == "" || strings.EqualFold(item, "none") {
			continue
		}
		if err := addItem(layout, keyword, variant, m, power, item); err != nil {
			return err
		}
	}
	return nil
}

func addItem(layout *judge.Layout, keyword string, variant board.Variant, m *mapdata.Map, power board.Power, item string) error {
	const mostUnits = 1000
	switch keyword {
	case "UNITS":
		unit, err := notation.UnitText(variant, m, item)
		unit.Power, unit.Number = power, 0
		layout.Units = append(layout.Units, unit)
		if len(layout.Units) > mostUnits {
			return fmt.Errorf("a board holds at most %d units", mostUnits)
		}
		return err
	case "SPELLS":
		spell, err := notation.Spell(item)
		layout.Spells[power] = append(layout.Spells[power], spell)
		if len(layout.Spells[power]) > len(board.Grimoire()) {
			return fmt.Errorf("%s has a spell twice", variant.Roster(m).Name(power))
		}
		return err
	}
	centre, err := edit.Centre(m, item)
	layout.Centres[power] = append(layout.Centres[power], centre)
	if len(layout.Centres[power]) > len(m.Centres()) {
		return fmt.Errorf("%s has a centre twice", variant.Roster(m).Name(power))
	}
	return err
}
