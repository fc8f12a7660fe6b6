package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge"
	"cthulhoid/judge/internal/engine/edit"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
	"cthulhoid/mapdata"
)

// settings are a GM's choices, all of them public.
type settings struct {
	Moves      schedule.Rule      `json:"moves"`
	Retreats   schedule.Rule      `json:"retreats"`
	Builds     schedule.Rule      `json:"builds"`
	Zone       string             `json:"zone,omitempty"`
	MaxAbsence int                `json:"max_absence"` // days
	NoNMR      bool               `json:"no_nmr,omitempty"`
	Manual     bool               `json:"manual,omitempty"`
	Gunboat    bool               `json:"gunboat,omitempty"`
	Unlisted   bool               `json:"unlisted,omitempty"`
	Private    bool               `json:"private,omitempty"`
	Passwords  bool               `json:"passwords,omitempty"`
	Press      command.PressRules `json:"press,omitzero"`
	Comment    string             `json:"comment,omitempty"`
}

func defaultSettings() settings {
	return settings{Moves: schedule.Long(), Retreats: schedule.Short(), Builds: schedule.Short(), MaxAbsence: 15}
}

// A toggle is a setting that is on or off, with what each way means.
type toggle struct {
	command  string
	field    *bool
	inverted bool // the field is set by the command's opposite
	on, off  string
}

func (s *settings) toggles() []toggle {
	return []toggle{
		{"SET NMR", &s.NoNMR, true, "NMR: a phase is played when its grace ends", "NONMR: the game waits for a power that sends nothing"},
		{"SET MANUAL", &s.Manual, false, "MANUAL: only the GM starts the game and plays each phase", "NOMANUAL: the game starts and is played by itself"},
		{"SET GUNBOAT", &s.Gunboat, false, "GUNBOAT: who plays each power is hidden", "NOGUNBOAT: who plays each power is public"},
		{"SET NOLIST", &s.Unlisted, false, "NOLIST: the game is left out of the list", "LIST: the game is in the list"},
		{"SET PRIVATE", &s.Private, false, "PRIVATE: each JOIN needs approval", "PUBLIC: anyone may join"},
		{"SET PASSWORDS", &s.Passwords, false, "PASSWORDS: every message must sign on with its password", "NOPASSWORDS: a signed reply needs no password"},
	}
}

func (t toggle) String() string { return choose(*t.field != t.inverted, t.on, t.off) }

func (s *session) flip(st command.Statement) error {
	toggles := s.Settings.toggles()
	t := toggles[slices.IndexFunc(toggles, func(t toggle) bool { return t.command == st.Spec.Name })]
	was, wanted := *t.field, st.Off == t.inverted
	if t.field == &s.Settings.Gunboat && was && !wanted && s.Stage == playing && s.who&command.Referee == 0 {
		return errors.New("an organiser may see no secret, and so may not end gunboat once the game has started")
	}
	*t.field = wanted
	s.accept("SET %s", t)
	if was != wanted {
		s.announce("a new setting", "The GM has set %s.", t)
	}
	return nil
}

func (s *session) setPress(st command.Statement) error {
	rules, err := s.Settings.Press.With(choose(st.Off, "NONE", st.Args))
	if err != nil {
		return err
	}
	s.Settings.Press = rules
	s.accept("SET PRESS %s", rules)
	s.announce("new press settings", "The GM has set PRESS %s. %s", rules, rules.Explain())
	return nil
}

func (s *session) setComment(st command.Statement) error {
	const longest = 200
	comment := strings.Map(func(r rune) rune { return choose(unicode.IsControl(r), -1, r) }, choose(st.Off, "", st.Args))
	if n := utf8.RuneCountInString(comment); n > longest {
		return fmt.Errorf("a comment may have %d characters, and this has %d", longest, n)
	}
	s.Settings.Comment = comment
	s.accept("SET %s", choose(comment == "", "NOCOMMENT", "COMMENT "+comment))
	s.announce("the GM's comment", "%s", choose(comment == "", "The GM has removed the game's comment.", "The GM's comment is now: "+comment))
	return nil
}

// setRule is SET RULEBOOK or SET FLIGHT.
func (s *session) setRule(st command.Statement) error {
	line := st.Spec.Name + " " + st.Args
	if s.Stage == playing {
		return s.amendBoard(line)
	}
	rules := s.Rules
	if err := edit.Setting(&rules, strings.Fields(line)[1:]); err != nil {
		return err
	}
	s.Rules = rules
	s.accept("%s", line)
	s.announce("a new setting", "The game is now played with %s.", strings.TrimPrefix(line, "SET "))
	return nil
}

func (s *session) setMap(st command.Statement) error {
	name := strings.ToLower(st.Args)
	m, builtin := mapdata.Builtin(name)
	if !builtin {
		file, err := mapFile(s.message.Files, name)
		if err != nil {
			return err
		}
		if m, err = mapdata.Load(file.Data); err != nil {
			return fmt.Errorf("the attached map was not taken:\n%w", err)
		}
	}
	if _, err := judge.Start(s.Rules, m, s.Seed); err != nil {
		return fmt.Errorf("that map cannot hold a %s game: %w", s.variant(), err)
	}
	if s.atlas, s.Map = m, choose(builtin, name, ""); !builtin {
		s.call.Records.Put(mapKey, m.Source())
	}
	s.accept("SET MAP: %s, with %s, of which %d win", m.Name(), wording.Count(len(m.Centres()), "centre"), m.Victory())
	s.announce("a new map", "The GM has chosen the map %q. \"MAP %s\" shows it.", m.Name(), s.Name)
	return nil
}

// mapFile finds the attachment that SET MAP means, among the logos and signatures that mail programs add.
func mapFile(files []hosted.File, name string) (hosted.File, error) {
	for _, fits := range []func(hosted.File) bool{
		func(f hosted.File) bool { return name != "" && strings.EqualFold(f.Name, name) },
		func(f hosted.File) bool { return strings.Contains(strings.ToLower(f.Name), ".toml") },
		func(f hosted.File) bool {
			return !strings.HasPrefix(f.Type, "image/") && !strings.Contains(f.Type, "signature")
		},
	} {
		switch found := slices.DeleteFunc(slices.Clone(files), func(f hosted.File) bool { return !fits(f) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return hosted.File{}, errors.New("several files are attached; write SET MAP and the name of one")
		}
	}
	return hosted.File{}, errors.New("attach a map file to the message, or name a built-in map: world or standard")
}
