package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/spell"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

var errEdit = errors.New("write EDIT ADD power unit, EDIT REMOVE unit, EDIT MOVE unit - province, " +
	"EDIT CENTRE province power (or NONE), or EDIT SPELL power ADD spell (or REMOVE)")

// An editor makes one kind of edit, and gives it in its plainest spelling.
type editor func(c *state.Change, words []string) (string, error)

var editors = map[string]editor{
	"ADD": add, "REMOVE": remove, "MOVE": relocate, "CENTRE": cede, "CENTER": cede, "SPELL": teach, "SPELLS": teach,
}

func edit(c *state.Change, words []string) (Done, error) {
	what, words := shift(words)
	if editors[what] == nil || len(words) == 0 {
		return Done{}, errEdit
	}
	if c.Phase.Step == board.Placement {
		return Done{}, errors.New("there is no board to edit until Pre-1930 is played; PICK chooses a set-up")
	}
	plain, err := editors[what](c, words)
	if err != nil {
		return Done{}, err
	}
	c.Settle()
	if !c.Ruleset().Secrets {
		return Done{"EDIT " + plain, "The GM has edited the position: " + plain + "."}, nil
	}
	return Done{"EDIT " + plain, "The GM has edited the position."}, nil
}

func add(c *state.Change, words []string) (string, error) {
	ref, err := notation.UnitText(c.Rules.Variant, c.Map, unitWords(words))
	if err != nil {
		return "", err
	}
	if ref.Power == board.Nobody {
		return "", fmt.Errorf("say whose unit it is, as in EDIT ADD %s %s", notation.FirstPower(c.Roster()), strings.Join(words, " "))
	}
	if ref.Kind.Great() && c.Roster().Has(ref.Power) {
		for u := range c.All {
			if u.Owner == ref.Power && u.Kind.Great() {
				return "", fmt.Errorf("%s already has its Great Old One, in %s", ref.Power, c.Map.Label(u.At))
			}
		}
		c.Standings[ref.Power].Returns = 0
	}
	if err := PlaceAll(&c.State, []board.Ref{ref}); err != nil {
		return "", err
	}
	return "ADD " + name(c, c.Unit(c.LastID).Ref()), nil
}

// unitWords allows a colon after the power, as a script has.
func unitWords(words []string) string { return strings.Replace(strings.Join(words, " "), ":", " ", 1) }

func name(c *state.Change, ref board.Ref) string {
	kind := ref.Kind.String()
	if ref.Number != 0 {
		kind = fmt.Sprintf("%s#%d", kind, ref.Number)
	}
	return fmt.Sprintf("%s %s %s", c.Roster().Name(ref.Power), kind, c.Map.Label(ref.At))
}

// find picks the one unit that a GM means, and names it so that no other can be.
func find(c *state.Change, written board.Ref) (*state.Unit, string, error) {
	var found *state.Unit
	var names []string
	numbers := map[board.Power]uint8{}
	for u := range c.All {
		if u.At.Province != written.At.Province {
			continue
		}
		ref := u.Ref()
		numbers[u.Power]++
		if numbers[u.Power] > 1 || written.Number != 0 {
			ref.Number = numbers[u.Power]
		}
		fits := cmp.Or(written.Power, ref.Power) == ref.Power && cmp.Or(written.Kind, ref.Kind) == ref.Kind && cmp.Or(written.Number, ref.Number) == ref.Number
		if fits {
			found, names = u, append(names, name(c, ref))
		}
	}
	switch len(names) {
	case 0:
		return nil, "", fmt.Errorf("there is no such unit in %s", c.Map.Province(written.At.Province).Code)
	case 1:
		return found, names[0], nil
	}
	return nil, "", fmt.Errorf("that fits %s; give its power, and its number as in F#1", strings.Join(names, " and "))
}

func remove(c *state.Change, words []string) (string, error) {
	written, err := notation.UnitText(c.Rules.Variant, c.Map, unitWords(words))
	if err != nil {
		return "", err
	}
	u, plain, err := find(c, written)
	if err != nil {
		return "", err
	}
	c.Remove(u.ID)
	return "REMOVE " + plain, nil
}

func relocate(c *state.Change, words []string) (string, error) {
	items := notation.Reader(c.Map).Line(unitWords(words))
	if len(items) != 1 || items[0].Err != nil || items[0].Order.Verb != orders.Move {
		return "", errors.New("write the unit and where it goes, as in EDIT MOVE A Par - Bur")
	}
	written, err := notation.Unit(c.Rules.Variant, c.Map, &items[0].Order.Unit)
	if err != nil {
		return "", err
	}
	found, plain, err := find(c, written)
	if err != nil {
		return "", err
	}
	u := *found
	to, err := destination(c, &u, items[0].Order.To)
	if err != nil {
		return "", err
	}
	spell.End(c, func(e state.Effect) bool { return e.Spell == board.Barrier && e.Unit == u.ID })
	c.Dislodged = slices.DeleteFunc(c.Dislodged, func(d state.Dislodged) bool { return d.ID == u.ID })
	c.Units = slices.DeleteFunc(c.Units, func(other state.Unit) bool { return other.ID == u.ID })
	u.At, u.Waiting, u.Shown, u.Glimpse = to, false, false, 0
	c.Units = append(c.Units, u)
	return fmt.Sprintf("MOVE %s - %s", plain, c.Map.Label(to)), nil
}

func destination(c *state.Change, u *state.Unit, written orders.Place) (mapdata.Place, error) {
	to, err := notation.Place(c.Map, written)
	switch {
	case err != nil:
		return to, err
	case !c.Room(u, to.Province):
		return to, fmt.Errorf("%s already holds a unit", c.Map.Province(to.Province).Code)
	case c.Mover(u).Flies:
		return mapdata.Place{Province: to.Province}, nil
	}
	ref, err := notation.Standing(c.Map, board.Ref{At: to, Kind: u.Kind})
	return ref.At, err
}

// Centre looks up a supply centre.
func Centre(m *mapdata.Map, name string) (mapdata.ID, error) {
	centre, err := m.Find(name)
	if err == nil && !m.Province(centre).Centre {
		err = fmt.Errorf("%s is not a supply centre", m.Province(centre).Code)
	}
	return centre, err
}

func cede(c *state.Change, words []string) (string, error) {
	last := len(words) - 1
	if last == 0 {
		return "", errEdit
	}
	centre, err := Centre(c.Map, strings.Join(words[:last], " "))
	if err != nil {
		return "", err
	}
	owner := board.Nobody
	if !slices.Contains([]string{"none", "neutral", "nobody"}, strings.ToLower(words[last])) {
		if owner, err = notation.Power(c.Roster(), words[last]); err != nil {
			return "", err
		}
	}
	// A centre that looked neutral goes on looking so, if it goes to a power whose gains are unseen (R11.4).
	secret := slices.IndexFunc(c.Secrets, func(s state.Secret) bool { return s.At == centre })
	switch hides := owner.Nature().Unseen; {
	case secret >= 0 && !hides:
		c.Secrets = slices.Delete(c.Secrets, secret, secret+1)
	case secret >= 0:
		c.Secrets[secret].Known |= state.Private(owner)
	case hides && c.Owners[centre] == board.Nobody:
		c.Secrets = append(c.Secrets, state.Secret{At: centre, Known: state.Private(owner)})
	}
	c.Give(centre, owner)
	return fmt.Sprintf("CENTRE %s %s", c.Map.Province(centre).Code, cmp.Or(c.Roster().Name(owner), "NONE")), nil
}

func teach(c *state.Change, words []string) (string, error) {
	p, err := notation.Power(c.Roster(), strings.TrimSuffix(words[0], ":"))
	if err != nil {
		return "", err
	}
	how, words := shift(words[1:])
	if how != "ADD" && how != "REMOVE" || len(words) == 0 {
		return "", errEdit
	}
	known, err := notation.Spell(strings.Join(words, " "))
	switch {
	case err != nil:
	case how == "ADD":
		err = Teach(&c.State, p, known)
	case slices.Contains(c.Standings[p].Spells, known):
		c.Spend(p, known)
	default:
		err = fmt.Errorf("%s does not have %s", c.Roster().Name(p), known)
	}
	return fmt.Sprintf("SPELL %s %s %s", p, how, known), err
}
