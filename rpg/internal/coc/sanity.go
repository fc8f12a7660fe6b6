package coc

import (
	"cmp"
	"strconv"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const (
	maxSanity = 99
	// shock is the loss at one time that can bring temporary insanity.
	shock = 5
)

var (
	sanityRule = play.Rule{Plan: planSanity, Options: checkOptions("INSANE MYTHOS AGAIN SUMMARY PUSH",
		syntax.Number("Sanity", 0, maxSanity).Trait("Sanity"), trait("INT", "Intelligence"), syntax.Number("LOST", 0, maxSanity), play.At)}
	boutRule = play.Rule{Plan: planBout, Options: play.Options("SUMMARY", syntax.Number("PICK", 1, 10), play.At)}
)

type sanityRoll struct {
	x            *play.Scene
	cost         play.Cost
	sanity, lost int
}

func planSanity(x *play.Scene) (_ play.Action, err error) {
	side, h := x.A, sanityRoll{x: x}
	if h.cost, err = x.Cost(lookup.Sanity); err != nil {
		return nil, err
	}
	if err := cmp.Or(side.ActOnTarget(), side.Needs("AGAIN", "MYTHOS"),
		side.Without("a Sanity roll is never pushed, and takes no extra dice", "PUSH", "BONUS", "PENALTY", "PHOBIA", "MANIA")); err != nil {
		return nil, err
	}
	h.sanity, err = side.Need("Sanity")
	h.lost = side.Number("LOST", side.Sheet.Get("Lost"))
	return h.play, err
}

func (h sanityRoll) play() play.Keys {
	x, s := h.x, h.x.A.Sheet
	r := plainCheck(s, "Sanity", h.sanity).roll(x)
	var loss int
	if r.result == fumble {
		loss = max(0, h.cost.Failure.Max())
		x.Say("A fumble costs the most that %s can: %d.", h.cost.Failure, loss)
	} else {
		loss = h.cost.Roll(x, r.success())
	}
	loss = min(loss, h.sanity)
	left := h.sanity - loss
	x.About(s, "%sSanity %d - %d = %d.", play.Whose(s), h.sanity, loss, left)
	insanity := h.insanity(loss)
	keys := play.Keys{
		"roll": r.roll, "level": r.result.String(), "success": r.success(),
		"loss": loss, "insanity": insanity, "bout": nil,
	}
	mad, mythos := insanity == "temporary" || insanity == "indefinite" || insanity == "underlying", 0
	if mad && x.Live() {
		keys["bout"] = bout(x, 0)
	}
	if mad && x.A.Has("MYTHOS") {
		mythos = 5
		if x.A.Has("AGAIN") || s.Is("Again") {
			mythos = 1
		}
		ceiling := max(0, maxSanity-s.Get("Cthulhu Mythos")-mythos)
		left = min(left, ceiling)
		x.About(s, "Cthulhu Mythos +%d, so Sanity can never again pass %d.", mythos, ceiling)
	}
	x.Write(s, func() {
		s.Set("Sanity", left)
		s.Set("Lost", h.lost+loss)
		s.Flag("Insane", mad || left == 0 || s.Is("Insane"))
		if mythos > 0 {
			s.Add("Cthulhu Mythos", mythos)
			s.Flag("Again", true)
		}
	})
	keys["sanity"], keys["mythos"] = left, mythos
	return keys
}

// insanity is the first that fits a loss (C7).
func (h sanityRoll) insanity(loss int) string {
	x, s := h.x, h.x.A.Sheet
	intelligence, known := x.A.Known("INT")
	switch opening := h.sanity + h.lost; {
	case loss == h.sanity:
		x.Tell("No Sanity is left: permanent insanity.")
		return "permanent"
	case loss == 0:
		return "none"
	case h.lost+loss >= opening/5:
		x.About(s, "Today's loss of %d reaches a fifth of %d: indefinite insanity.", h.lost+loss, opening)
		return "indefinite"
	case x.A.Has("INSANE") || s.Is("Insane"):
		x.About(s, "Any loss stirs the underlying insanity.")
		return "underlying"
	case loss < shock:
		return "none"
	case !known:
		x.About(s, "Losing %d or more calls for CHECK INT; if that succeeds, roll a BOUT of temporary insanity.", shock)
		return "pending"
	case plainCheck(s, "INT", intelligence).roll(x).success():
		x.About(s, "The mind grasps what it saw: temporary insanity.")
		return "temporary"
	}
	x.About(s, "The mind shuts it out.")
	return "none"
}

func planBout(x *play.Scene) (play.Action, error) {
	return func() play.Keys { return bout(x, x.A.Number("PICK", 0)) }, cmp.Or(x.A.Bare(), x.A.ActOnTarget())
}

// bout rolls a bout of madness, and its row unless one has been picked.
func bout(x *play.Scene, entry int) play.Keys {
	rows, unit, s := lookup.Bouts, "round", x.A.Sheet
	if x.A.Has("SUMMARY") {
		rows, unit = lookup.Summaries, "hour"
	}
	if entry == 0 {
		entry = x.Dice.Die(len(rows.Rows))
	}
	duration, own := x.Dice.Die(10), x.Reworded(rows)
	text := own.Rows[entry-1].Text
	x.Tell("%sBout of madness %d, for %s: %s.", play.Whose(s), entry, play.Count(duration, unit), text)
	switch {
	case text != rows.Rows[entry-1].Text:
	case entry == 9:
		x.Say("DRAW phobia picks one.")
	case entry == 10:
		x.Say("DRAW mania picks one.")
	case entry == 2 && x.A.Has("SUMMARY"):
		x.Say("CHECK Luck for a treasured possession.")
	case entry == 3 && x.A.Has("SUMMARY"):
		x.Say("To halve their HP: EDIT %s: HP %s", play.Called(s, "name"), halved(s))
	}
	x.Say("The Keeper amends one entry of the backstory, with NOTE.")
	return play.Keys{"entry": entry, "duration": duration, "unit": unit + "s", "text": text}
}

func halved(s *table.Sheet) string {
	if hp, known := s.Lookup("HP"); known {
		return strconv.Itoa(hp / 2)
	}
	return "n"
}
