package common

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// readied is what a firearm in hand adds to DEX.
const readied = 50

var errNoFight = errors.New("no fight or chase is under way; start one with COMBAT or CHASE, between sheets")

// readFighter reads a name, with its score unless a sheet has that.
func readFighter(x *play.Scene, p syntax.Phrase) (f table.Fighter, err error) {
	trait := "DEX"
	if x.System == table.OneTwoThree {
		trait = "Initiative"
	}
	p, ready := p.Take("READY")
	p, _ = p.Take("DEX", "INITIATIVE")
	name, score := p, syntax.Phrase{}
	if n := x.NameLength(p); n > 0 && (len(p) == n || p[n].IsNumber()) {
		name, score = p[:n], p[n:]
	} else if len(p) > 0 && p[len(p)-1].IsNumber() {
		name, score = p[:len(p)-1], p[len(p)-1:]
	}
	if err := table.CheckName(name.String()); err != nil {
		return f, fmt.Errorf("cannot read %q; write a name and its %s, as in COMBAT Ann 60, Bob 40", p, trait)
	}
	s := x.Named(name.String())
	if at := slices.IndexFunc(name, syntax.Token.IsNumber); s == nil && at >= 0 && slices.ContainsFunc(name[at:], syntax.Token.IsWord) {
		return f, fmt.Errorf("%q reads as more than one fighter; put a comma after %q", p, name[:at+1])
	}
	if len(score) == 0 && len(x.Sheets()) > 0 {
		if s, err = x.Find(name.String()); err != nil {
			return f, err
		}
	}
	var known bool
	f.Name = play.Called(s, name.String())
	f.Score, known = s.Lookup(trait)
	if len(score) > 0 || !known {
		f.Score, err = score.Number(f.Name+"'s "+trait, 0, table.MaxSkill)
	}
	if ready != "" && x.System == table.OneTwoThree {
		return f, errors.New("READY belongs to Call of Cthulhu; here, ADD name FIRST gives a free opening action")
	}
	if ready != "" {
		f.Score += readied
	}
	return f, err
}

// join puts a fighter behind all who are as quick, and returns the place.
func join(fight *table.Fight, f table.Fighter) (int, error) {
	at := 0
	for i, other := range fight.Fighters {
		if syntax.Fold(other.Name) == syntax.Fold(f.Name) {
			return 0, fmt.Errorf("%s is in the fight already; give each fighter a name of their own", f.Name)
		}
		if other.Score >= f.Score {
			at = i + 1
		}
	}
	fight.Fighters = slices.Insert(fight.Fighters, at, f)
	return at, nil
}

func planCombat(x *play.Scene) (play.Action, error) {
	switch {
	case len(x.Rest) == 0 && x.Table.Fight != nil:
		return showOrder(x, x.Table.Fight)
	case len(x.Rest.Split(",")) == 0, len(x.Rest.Split(",")) > table.MaxSheets:
		return nil, fmt.Errorf("name 1 to %d fighters, as in COMBAT Ann 60, Bob 40 READY", table.MaxSheets)
	}
	fight := &table.Fight{Round: 1}
	for _, p := range x.Rest.Split(",") {
		f, err := readFighter(x, p)
		if err == nil {
			_, err = join(fight, f)
		}
		if x.Player && len(x.Touched) > 0 {
			err = errors.New("only the Keeper starts a fight between sheets")
		}
		if err != nil {
			return nil, err
		}
	}
	if len(x.Touched) > 0 {
		if x.Table.Fight != nil {
			return nil, errors.New("a fight is under way; ADD to it, or END it first")
		}
		x.Table.Fight = fight
	}
	return showOrder(x, fight)
}

func showOrder(x *play.Scene, fight *table.Fight) (play.Action, error) {
	order := []string{}
	for i, f := range fight.Fighters {
		order = append(order, f.Name)
		if s := x.Named(f.Name); fight == x.Table.Fight && !s.Open() {
			x.Veiled = true
		}
		x.Say("%d. %s (%d)", i+1, f.Name, f.Score)
		x.Hint("%d. %s", i+1, f.Name)
	}
	if fight != x.Table.Fight {
		return play.Done(play.Keys{"order": order})
	}
	keys := announce(x)
	keys["order"] = order
	return play.Done(keys)
}

// announce says whose turn it is.
func announce(x *play.Scene) play.Keys {
	t := x.Table
	if t.Chase == nil {
		x.Tell("Round %d: %s to act.", t.Fight.Round, t.Up())
		return play.Keys{"round": t.Fight.Round, "turn": t.Up()}
	}
	x.Tell("Round %d: %s to move.", t.Chase.Round, t.Up())
	x.Named(t.Up())
	x.Place(t.Chase.Runners[t.Chase.Turn])
	return play.Keys{"round": t.Chase.Round, "turn": t.Up()}
}

func underWay(x *play.Scene, words int) error {
	switch {
	case x.Table.Up() == "":
		return errNoFight
	case len(x.Rest) > words:
		return fmt.Errorf("%q has no place here; write just %s", x.Rest, x.Verb)
	}
	return nil
}

func planNext(x *play.Scene) (play.Action, error) {
	if err := underWay(x, 0); err != nil {
		return nil, err
	}
	if up := x.Table.Up(); x.Player && !slices.Contains(x.Owns, up) {
		return nil, fmt.Errorf("it is %s's turn, which only they or the Keeper can end", up)
	}
	advance(x.Table)
	return play.Done(passOverFallen(x))
}

// passOverFallen moves on to someone who can act, unless nobody can.
func passOverFallen(x *play.Scene) play.Keys {
	t := x.Table
	var passed []string
	for s := t.Named(t.Up()); s != nil && !t.Able(s) && !slices.Contains(passed, s.Name); s = t.Named(t.Up()) {
		x.Fate(s, t.State(s))
		if t.State(s) == table.Dying && t.System == table.CoC && s.Open() {
			x.Tell("%s must CHECK CON this round, or die.", s.Name)
		}
		passed = append(passed, s.Name)
		advance(t)
	}
	return announce(x)
}

func advance(t *table.Table) {
	switch {
	case t.Chase != nil:
		t.Chase.Turn++
	case t.Fight.Opening != "":
		t.Fight.Opening = ""
	default:
		t.Fight.Turn++
	}
	wrap(t)
}

// wrap starts a new round once the last has had their turn. A chase's rounds are also its fight's.
func wrap(t *table.Table) {
	chase, fight, fresh := t.Chase, t.Fight, false
	if chase != nil && chase.Turn >= len(chase.Runners) {
		chase.Turn, chase.Round, fresh = 0, chase.Round+1, true
		for i, r := range chase.Runners {
			chase.Runners[i].Left = chase.Actions(r) + min(r.Left, 0)
		}
	}
	if fight != nil && fight.Turn >= len(fight.Fighters) {
		fight.Turn, fight.Round, fresh = 0, fight.Round+1, true
	}
	for i := 0; fresh && fight != nil && i < len(fight.Fighters); i++ {
		fight.Fighters[i].Defences = 0
	}
}

func planAdd(x *play.Scene) (play.Action, error) {
	fight := x.Table.Fight
	if fight == nil {
		return nil, errors.New("no fight is under way; start one with COMBAT, between sheets")
	}
	p, first := x.Rest.Take("FIRST")
	if f := x.Table.Fighter(p.String()); f != nil && first != "" {
		fight.Opening = f.Name
		return showOrder(x, fight)
	}
	f, err := readFighter(x, p)
	if err != nil {
		return nil, err
	}
	at, err := join(fight, f)
	if err != nil {
		return nil, err
	}
	if at <= fight.Turn {
		fight.Turn++
	}
	if first != "" {
		fight.Opening = f.Name
	}
	return showOrder(x, fight)
}

func planDrop(x *play.Scene) (play.Action, error) {
	if err := underWay(x, len(x.Rest)); err != nil {
		return nil, err
	}
	names := x.Table.InPlay()
	matches := syntax.Match(x.Rest.String(), names)
	if len(matches) != 1 {
		return nil, fmt.Errorf("DROP takes one of %s", syntax.List(names, "or"))
	}
	x.Table.Drop(matches[0])
	x.Tell("%s drops out.", matches[0])
	if len(x.Table.InPlay()) == 0 {
		x.Tell("Nobody is left, so it is over.")
		return play.Done(play.Keys{})
	}
	wrap(x.Table)
	return play.Done(passOverFallen(x))
}

func planEnd(x *play.Scene) (play.Action, error) {
	t := x.Table
	which := x.Rest.First()
	if which == "COMBAT" || which == "FIGHT" || which == "CHASE" {
		x.Rest = x.Rest[1:]
	}
	switch err := underWay(x, 0); {
	case err != nil:
		return nil, err
	case t.Chase != nil && (which == "" || which == "CHASE"):
		t.Chase = nil
		x.Tell("The chase is over.")
		return play.Done(play.Keys{"ended": "chase"})
	case t.Fight == nil || which == "CHASE":
		return nil, fmt.Errorf("no such thing is under way; write just %s", x.Verb)
	}
	t.Fight = nil
	x.Tell("The fight is over.")
	for _, s := range x.Sheets() {
		if n := s.Get("Temporary"); t.System == table.OneTwoThree && n > 0 { // T2
			x.Write(x.Touch(s), func() {
				s.Add("Wounds", -n)
				s.Set("Temporary", 0)
			})
			x.About(s, "%s shakes off %s.", s.Name, play.Count(n, "temporary wound"))
		}
	}
	return play.Done(play.Keys{"ended": "fight"})
}
