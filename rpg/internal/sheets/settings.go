package sheets

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

func planChapter(x *play.Scene) (play.Action, error) {
	for _, s := range x.Sheets() {
		s.Flag("Prayed", false)
		s.Flag("Improved", false)
	}
	x.Tell("A new chapter begins: %s.", map[table.System]string{
		table.CoC:         "each investigator may IMPROVE their ticked skills",
		table.OneTwoThree: "Faith is renewed, and each character may IMPROVE one skill that served them well",
	}[x.System])
	return func() play.Keys { return play.Keys{} }, x.A.Bare()
}

func planSet(x *play.Scene) (play.Action, error) {
	settings := &x.Table.Settings
	if x.Rest.First() == "SYSTEM" {
		return planSystem(x)
	}
	if len(x.Rest) > 0 {
		name, value := x.Rest.First(), x.Rest[1:]
		if value.First() == "BOXES" {
			name, value = name+" BOXES", value[1:]
		}
		if !slices.Contains(table.SettingNames, name) {
			return nil, fmt.Errorf("no setting %.40q; the settings are %s", name, syntax.List(table.SettingNames, "and"))
		}
		was := settings.MaxSanity()
		if err := settings.Set(name, value.String()); err != nil {
			return nil, err
		}
		for _, s := range x.Table.Sheets {
			if s.System == table.OneTwoThree && s.Get("Sanity") > 0 {
				s.Set("Sanity", max(1, s.Get("Sanity")*settings.MaxSanity()/was))
			}
			x.Table.Settle(s)
		}
	}
	x.Tell("SPEED %s, LUCK %s, CRITICAL %d, TRADING %s, SANITY BOXES %d, WOUND BOXES %d, SHEETS %s, STRICT %s",
		settings.Speed, onOff(settings.Luck), settings.Critical, onOff(settings.Trading), settings.SanityBoxes, settings.WoundBoxes,
		play.Either(settings.SecretSheets, "secret", "open"), onOff(settings.Strict))
	return play.Done(play.Keys{"settings": *settings})
}

func planSystem(x *play.Scene) (play.Action, error) {
	system, err := table.ParseSystem(x.Rest[1:].String())
	switch {
	case err != nil || system == "":
		return nil, errors.New("write SET SYSTEM COC or SET SYSTEM 123")
	case system != x.Table.System && (x.ByMail || len(x.Table.Sheets) > 0 || x.Table.Lists["bout"] != nil):
		return nil, fmt.Errorf("this table already plays %s; start another", x.Table.System.Title())
	}
	x.Table.System = system
	x.Tell("This table plays %s.", system.Title())
	return play.Done(play.Keys{"system": system})
}
