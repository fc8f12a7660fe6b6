package pools

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var (
	overOption  = syntax.Number("OVER", 0, table.MaxSkill)
	armorOption = syntax.Number("ARMOR", 0, table.MaxSkill)

	defendRule = play.Rule{Plan: planDefend, Options: options("BASHING", "Defence Stamina Reflexes",
		syntax.Number("AGAINST", 0, table.MaxSkill), armorOption, play.At)}
)

// An attack is a pool, and for an explosive the throw that comes first.
type attack struct {
	pool
	throw   *pool
	bashing bool
}

func planAttack(x *play.Scene) (play.Action, error) {
	// Beside a weapon's name "Strength 2" is an option; otherwise it is a term of the pool.
	err := x.ReadSides(play.Rule{Options: options("BASHING", "Strength Dexterity Perception Fighting Guns Athletics", overOption, play.At)})
	if _, _, summed := x.Rest.Cut("+"); summed || err == nil && len(x.A.Head) == 0 {
		err = x.ReadSides(play.Rule{Options: options("BASHING", "", overOption, play.At)})
	}
	if err != nil {
		return nil, err
	}
	side := x.A
	a, err := readAttack(x)
	if err != nil {
		return nil, err
	}
	var targets []*table.Sheet
	for _, name := range side.Get("AT").Words.Split(",") {
		target, err := x.Find(name.String())
		switch {
		case err != nil:
			return nil, err
		case target == side.Sheet && a.throw == nil:
			return nil, fmt.Errorf("%s would be both sides; name the attacker with AS", target.Name)
		case slices.Contains(targets, target):
			return nil, fmt.Errorf("%s is named twice; keep one", target.Name)
		}
		targets = append(targets, target)
	}
	if len(targets) > 1 && a.throw == nil {
		return nil, errors.New("only a blast hits several targets; name one")
	}
	a.bashing = a.bashing || side.Has("BASHING")
	x.MostDice = (2 + len(targets)) * table.MaxPool
	return func() play.Keys { return a.play(x, targets) }, cmp.Or(a.withinLimit(), x.Fit(side.Sheet))
}

func readAttack(x *play.Scene) (a attack, err error) {
	side, head := x.A, x.A.Head
	if name, stored := side.Weapon(head); stored {
		w := side.Sheet.Weapons[name]
		head, a.bashing = syntax.Scan(w.Skill), w.Blunt
	} else if len(head) == 0 && side.SheetOrStandby() != nil {
		head = syntax.Scan("unarmed")
	}
	row, unlisted := lookup.Weapons.Find(head.String())
	if _, _, summed := head.Cut("+"); summed || head.IsDice() || unlisted != nil {
		a.pool, err = readPool(x, side, head, nil)
		if errors.Is(err, table.ErrNoTrait) && !summed || len(head) == 0 {
			err = fmt.Errorf("ATTACK takes a weapon or a pool: %w", unlisted)
		}
		return a, err
	}
	if blast, explosive := row.Value.(int); explosive {
		throw, err := traitPool(side, "Dexterity", "Athletics")
		a.pool, a.throw = newPool(side), &throw
		a.add(row.Key, blast)
		return a, err
	}
	var traits []string
	bonus := 0
	for _, term := range syntax.Scan(fmt.Sprint(row.Value)).Split("+") {
		if name, named := x.System.Spelled(term.String(), nil); named {
			traits = append(traits, name)
		} else {
			bonus, _ = term.Number("a weapon's bonus", 0, table.MaxPool)
		}
	}
	a.pool, err = traitPool(side, traits...)
	if bonus > 0 {
		a.add(row.Key, bonus)
	}
	a.bashing = a.bashing || row.Text == "bashing"
	return a, err
}

func (a attack) play(x *play.Scene, targets []*table.Sheet) play.Keys {
	var names []string
	for _, target := range targets {
		names = append(names, target.Name)
	}
	if len(names) > 0 {
		x.Tell("%s attacks %s.", play.Called(a.sheet, "Someone"), syntax.List(names, "and"))
	}
	lead, onTarget := "", true
	if a.throw != nil {
		lead, onTarget = "Blast. ", a.throw.roll(x, "Throw. ") > 0
	}
	if !onTarget {
		x.Tell("It goes wide; the Keeper says who is in the blast.") // T5
	}
	successes := a.roll(x, lead)
	x.Hint("%s.", play.Either(successes > 0, "A hit", "A miss"))
	var keys play.Keys
	if len(targets) == 1 {
		keys = a.wound(x, targets[0], successes, onTarget, "")
	} else {
		keys = a.wound(x, nil, successes, false, "")
	}
	if len(targets) > 1 && onTarget && x.Live() {
		var victims []play.Keys
		for _, target := range targets {
			victims = append(victims, a.wound(x, target, successes, true, play.Whose(target)))
			victims[len(victims)-1]["name"] = target.Name
		}
		keys["targets"] = victims
	}
	maps.Copy(keys, play.Keys{"pool": a.size(), "successes": successes, "bashing": a.bashing, "on_target": onTarget && (a.throw != nil || successes > 0)})
	return keys
}

// wound takes a target's Resistance off the successes and, if they have reached it, deals the rest. The target may be nil.
func (a attack) wound(x *play.Scene, target *table.Sheet, successes int, reached bool, lead string) play.Keys {
	over := x.A.Number("OVER", target.Get("Resistance"))
	wounds := max(0, successes-over)
	keys, working := play.Keys{"wounds": wounds}, woundsOf(wounds, a.bashing)
	if over > 0 {
		working = fmt.Sprintf("Less %d Resistance: %s", over, working)
	}
	x.Say("%s%s.", lead, working)
	switch {
	case target == nil || !reached || wounds == 0 || !x.Live():
	case target.Open(): // T7
		defence := pool{sheet: target, d3: a.d3}
		defence.add("Defence", target.Get("Defence"))
		if !x.Table.Able(target) {
			defence.terms[0].N = 0
		}
		keys["defence"] = defend(x, defence, wounds, target.Get("Armor"), a.bashing)
	default:
		if armor := target.Get("Armor"); armor > 0 {
			x.Say("Armour stops %d.", armor)
		}
		keys["victim"] = trackOf(target).take(x, max(0, wounds-target.Get("Armor")), a.bashing)
	}
	return keys
}

func woundsOf(n int, bashing bool) string {
	return play.Count(n, play.Either(bashing, "bashing wound", "wound"))
}

func planDefend(x *play.Scene) (play.Action, error) {
	side := x.A
	if err := cmp.Or(side.Bare(), side.ActOnTarget(), side.OneOf("Defence", "Stamina"), side.OneOf("Defence", "Reflexes")); err != nil {
		return nil, err
	}
	if !side.Has("AGAINST") {
		return nil, errors.New("say how many wounds threaten, as in DEFEND AGAINST 2")
	}
	traits := []string{"Defence"}
	if side.Count("Stamina", "Reflexes") > 0 {
		traits = []string{"Stamina", "Reflexes"}
	}
	p, err := traitPool(side, traits...)
	return func() play.Keys {
		return defend(x, p, side.Number("AGAINST", 0), side.Number("ARMOR", side.Sheet.Get("Armor")), side.Has("BASHING"))
	}, err
}

func defend(x *play.Scene, p pool, against, armor int, bashing bool) play.Keys {
	successes := p.roll(x, "")
	wounds, working := max(0, against-successes-armor), fmt.Sprintf("Against %d, less %d", against, successes)
	if armor > 0 {
		working += fmt.Sprintf(", less %d for armour", armor)
	}
	x.About(p.sheet, "%s: %s.", working, woundsOf(wounds, bashing))
	keys := play.Keys{"pool": p.size(), "successes": successes, "wounds": wounds}
	if p.sheet != nil && wounds > 0 && x.Live() {
		keys["victim"] = trackOf(p.sheet).take(x, wounds, bashing)
	}
	return keys
}
