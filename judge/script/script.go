// Package script reads, plays and writes game scripts: a variant, a board, and
// each turn's orders, as text. A GM uses one to try a ruling or to move a game.
package script

import (
	"errors"
	"fmt"
	"strings"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/mapdata"
	"cthulhoid/orders/typed"
)

// MaxSize is the length in bytes of the longest script.
const MaxSize = 8 << 20

const (
	maxLine  = 1000 // bytes, but for a comment, a list or a line of a map
	maxLines = 200_000
)

// Script is a game script that has been read.
type Script struct {
	start *judge.Position
	turns []turn
}

type line struct {
	number int
	text   string
}

func (l line) fault(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// split takes the first word, in upper case.
func (l line) split() (keyword, rest string) {
	keyword, rest, _ = strings.Cut(l.text, " ")
	return strings.ToUpper(strings.TrimSuffix(keyword, ":")), rest
}

type turn struct {
	line
	phase  board.Phase
	stop   bool // it is reached, and not played
	gm     []line
	orders map[board.Power][]line
}

// Parse reads a script, saved in any common encoding. It gets a MAP line's file
// from readMap, which may be nil if there are no files to be had. Its error names the line.
func Parse(data []byte, readMap func(path string) ([]byte, error)) (*Script, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the script is longer than %d MB", MaxSize>>20)
	}
	text := typed.Decode(data)
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("the script has more than %d lines", maxLines)
	}
	var s Script
	h := header{readMap: readMap}
	for i, raw := range strings.Split(text, "\n") {
		l := line{i + 1, strings.Join(strings.Fields(raw), " ")}
		var err error
		switch keyword, rest := l.split(); {
		case l.text == "" || l.text[0] == '#':
		case keyword == "TURN" || keyword == "STOP":
			err = s.open(l, rest, keyword == "STOP")
		case s.turns == nil:
			err = h.read(l, raw)
		default:
			err = s.turns[len(s.turns)-1].read(l, h.variant, h.atlas)
		}
		if err != nil {
			return nil, l.fault(err)
		}
		if s.turns != nil && h.atlas == nil {
			if err := h.end(l); err != nil {
				return nil, err
			}
		}
	}
	if s.turns == nil {
		if err := h.end(line{number: 1}); err != nil {
			return nil, err
		}
	}
	var err error
	if s.start, err = h.position(s.turns); err != nil {
		return nil, err
	}
	return &s, nil
}

func (s *Script) open(l line, name string, stop bool) error {
	phase, err := board.ParsePhase(name)
	if err != nil {
		return err
	}
	if n := len(s.turns); n > 0 && s.turns[n-1].stop {
		return errors.New("no turn may follow STOP")
	} else if n > 0 && phase.Compare(s.turns[n-1].phase) <= 0 {
		return fmt.Errorf("%s does not come after %s; give the turns in order", phase, s.turns[n-1].phase)
	}
	s.turns = append(s.turns, turn{line: l, phase: phase, stop: stop, orders: map[board.Power][]line{}})
	return nil
}

func (t *turn) read(l line, variant board.Variant, m *mapdata.Map) error {
	speaker, words, ok := strings.Cut(l.text, ":")
	speaker, said := strings.TrimSpace(speaker), line{l.number, strings.TrimSpace(words)}
	switch keyword, _ := l.split(); {
	case headerReaders[keyword] != nil:
		return fmt.Errorf("%s belongs before the first TURN", keyword)
	case !ok:
		return fmt.Errorf("a line of a turn starts with a power and a colon, as in %s: %.60s", notation.FirstPower(variant.Roster(m)), l.text)
	case len(said.text) > maxLine:
		return fmt.Errorf("the line is longer than %d bytes; put each order on a line of its own", maxLine)
	case strings.EqualFold(speaker, board.GM.String()):
		t.gm = append(t.gm, said)
		return nil
	case t.stop:
		return errors.New("STOP takes only GM lines, since its phase is not played")
	}
	power, err := notation.Side(variant, m, speaker)
	t.orders[power] = append(t.orders[power], said)
	return err
}
