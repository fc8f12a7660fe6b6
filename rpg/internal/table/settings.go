package table

import (
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/syntax"
)

// Settings are the house rules.
type Settings struct {
	Speed    string `json:"speed"`
	Luck     bool   `json:"luck"`
	Critical int    `json:"critical"`
	Trading  bool   `json:"trading"`
	// SanityBoxes is the number in each of the ten rows.
	SanityBoxes int `json:"sanity_boxes"`
	WoundBoxes  int `json:"wound_boxes"`
	// SecretSheets keeps each character's sheet from the other players.
	SecretSheets bool `json:"secret_sheets"`
	// Strict holds back a player's attack that is out of turn, or whose damage they typed.
	Strict bool `json:"strict"`
}

var defaults = Settings{Speed: "screen", Critical: 1, Trading: true, SanityBoxes: 3, WoundBoxes: 7}

// SettingNames are the names that Set takes.
var SettingNames = []string{"SPEED", "LUCK", "CRITICAL", "TRADING", "SANITY BOXES", "WOUND BOXES", "SHEETS", "STRICT"}

// Set changes one of SettingNames.
func (s *Settings) Set(name, value string) (err error) {
	p := syntax.Scan(value)
	switch name {
	case "SPEED":
		s.Speed = strings.ToLower(p.String())
		if s.Speed != "screen" && s.Speed != "book" {
			return fmt.Errorf("SPEED is screen or book, not %q", value)
		}
	case "LUCK":
		s.Luck, err = Switch(name, value)
	case "TRADING":
		s.Trading, err = Switch(name, value)
	case "STRICT":
		s.Strict, err = Switch(name, value)
	case "SHEETS":
		word := syntax.Fold(value)
		if word != "secret" && word != "open" {
			return fmt.Errorf("SHEETS is open or secret, not %q", value)
		}
		s.SecretSheets = word == "secret"
	case "CRITICAL":
		s.Critical, err = p.Number(name, 1, 5)
	case "WOUND BOXES":
		s.WoundBoxes, err = p.Number(name, 3, 30)
	default:
		s.SanityBoxes, err = p.Number(name, 1, 90)
		if s.SanityBoxes > 9 && s.SanityBoxes%10 != 0 {
			return fmt.Errorf("%s takes the boxes in a row, 1 to 9, or in all ten rows, 10, 20 ... 90; not %s", name, value)
		}
		if s.SanityBoxes > 9 {
			s.SanityBoxes /= 10
		}
	}
	return err
}

// Switch reads on or off. No word at all is on.
func Switch(name, value string) (bool, error) {
	switch syntax.Fold(value) {
	case "", "on", "yes", "true", "1":
		return true, nil
	case "off", "no", "false", "0":
		return false, nil
	}
	return false, fmt.Errorf("%s is on or off, not %q", name, value)
}
