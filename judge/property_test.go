package judge_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// The properties below mean little unless the games reach every corner.
func TestRandomGamesDoEverything(t *testing.T) {
	seen := map[string]bool{}
	eachTurn(t, func(_ *testing.T, turn *judge.Turn, _ *rand.Rand) {
		report := turn.ReportFor(board.GM)
		for _, e := range report.Events {
			seen[string(e.What)], seen[string(e.Spell)] = true, true
		}
		for _, r := range report.Results {
			seen[string(r.Verdict)], seen[string(r.Route)] = true, true
		}
	})
	wanted := []string{
		"bounced", "repelled", "opposed", "own unit", "no route", "barred", "blocked", "cursed", "cut", "void", "convoyed", "changed", "built",
		"destroyed", "banished", "sealed", "dominated", "summoned", "exposed", "gate shown", "ended", "trapped", "routed", "eliminated", "air", "canal",
	}
	for _, lore := range board.Grimoire() {
		wanted = append(wanted, string(lore.Spell))
	}
	if missing := slices.DeleteFunc(wanted, func(what string) bool { return seen[what] }); len(missing) > 0 {
		t.Errorf("no game had %q", missing)
	}
}

func TestOrderOfOrdersDoesNotMatter(t *testing.T) {
	eachTurn(t, func(t *testing.T, turn *judge.Turn, rng *rand.Rand) {
		sequenced := func(u view.Unit) bool { return u.Kind == board.DoubleArmy || u.Power != u.Owner }
		if turn.Played().Step == board.Adjustment && slices.ContainsFunc(turn.Before().ViewFor(board.GM).Units, sequenced) {
			return // whether these may be removed depends on the removals before them (R1.5, R5.2)
		}
		shuffled := mail{}
		for _, p := range turn.Before().Rules().Variant.Powers() {
			lines := turn.Orders(p)
			rng.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			shuffled[p] = lines
		}
		again, _ := shuffled.play(turn.Before())
		if !bytes.Equal(must(again.After().Encode()), must(turn.After().Encode())) {
			t.Errorf("shuffled orders lead elsewhere: %v", shuffled)
		}
		if !reflect.DeepEqual(again.ReportFor(board.GM), turn.ReportFor(board.GM)) {
			t.Errorf("shuffled orders are reported differently: %v", shuffled)
		}
	})
}

func TestUnitsStandOnlyWhereTheyMay(t *testing.T) {
	eachTurn(t, func(t *testing.T, turn *judge.Turn, _ *rand.Rand) {
		v := turn.After().ViewFor(board.GM)
		for _, u := range v.Units {
			p := v.Map.Province(u.At.Province)
			deepOne := u.Owner == board.Cthulhu && u.Power == board.Cthulhu && u.Kind != board.OuterGod
			if len(v.UnitsAt(u.At.Province)) > 1 && p.Terrain != mapdata.HighSea && (p.Terrain != mapdata.Sea || !deepOne) {
				t.Errorf("%s's %s has company", u.Power, v.Name(u.Ref))
			}
			ashore := p.Terrain == mapdata.Land && (u.Kind.Walks() || v.Map.Coastal(u.At.Province))
			if !u.Flies && !ashore && (!p.Terrain.Water() || !u.Kind.Swims()) {
				t.Errorf("%s cannot stand there", v.Name(u.Ref))
			}
			if needsCoast := u.Kind == board.Fleet && !u.Flies && len(p.Coasts) > 0; needsCoast != (u.At.Coast != 0) {
				t.Errorf("%s has the wrong coast", v.Name(u.Ref))
			}
		}
	})
}

func countUnits(v *view.View) int { return len(v.Units) + len(v.Dislodged) }

func TestNoUnitComesOrGoesWithoutCause(t *testing.T) {
	gain := map[view.Happening]int{view.Placed: 1, view.Summoned: 1, view.Destroyed: -1, view.Stranded: -1, view.Trapped: -1, view.Routed: -1}
	eachTurn(t, func(t *testing.T, turn *judge.Turn, _ *rand.Rand) {
		report := turn.ReportFor(board.GM)
		want, fallen := countUnits(turn.Before().ViewFor(board.GM)), 0
		for _, r := range report.Results {
			want += map[board.Verdict]int{board.Built: 1, board.Disbanded: -1, board.Clashed: -1}[r.Verdict]
		}
		for _, e := range report.Events {
			if want += gain[e.What]; e.What == view.Ended && e.Spell == board.Call {
				want--
			}
			if e.What == view.Eliminated {
				fallen += owned(turn.Before().ViewFor(board.GM), e.Power) + 1 // it may have just called an Outer God
			}
		}
		if turn.Played().Step == board.Placement {
			want = len(report.After.Map.Centres()) // human armies take the rest
		}
		if got := countUnits(report.After); got > want || got < want-fallen {
			t.Errorf("%d units, and the report accounts for %d", got, want)
		}
	})
}

func owned(v *view.View, p board.Power) (n int) {
	for _, u := range v.Units {
		if u.Owner == p {
			n++
		}
	}
	return n + len(slices.DeleteFunc(slices.Clone(v.Dislodged), func(d view.Dislodged) bool { return d.Owner != p }))
}

func TestNoSpellComesOrGoesWithoutCause(t *testing.T) {
	eachTurn(t, func(t *testing.T, turn *judge.Turn, _ *rand.Rand) {
		if turn.Played().Step == board.Placement {
			return
		}
		report := turn.ReportFor(board.GM)
		for _, account := range turn.Before().ViewFor(board.GM).Accounts {
			want, casts := slices.Clone(account.Spells), 0
			for _, e := range report.Events {
				if e.Power == account.Power && e.What == view.Cast {
					want, casts = slices.DeleteFunc(want, func(s board.Spell) bool { return s == e.Spell }), casts+1
				} else if e.Power == account.Power && e.What == view.Eliminated {
					want = nil
				}
			}
			if got := report.After.Account(account.Power).Spells; !slices.Equal(got, want) || casts > 1 {
				t.Errorf("%s has %v after %d casts, and should have %v", account.Power, got, casts, want)
			}
		}
	})
}

func TestStoredTurnsReadBackAndVerify(t *testing.T) {
	eachTurn(t, func(t *testing.T, turn *judge.Turn, rng *rand.Rand) {
		m := turn.Before().Map()
		stored := must(judge.DecodeTurn(m, must(turn.Encode())))
		if err := stored.Verify(); err != nil {
			t.Error(err)
		}
		if !bytes.Equal(must(stored.Encode()), must(turn.Encode())) {
			t.Error("the turn changed in storage")
		}
		viewer := pick(rng, append(turn.Before().Rules().Variant.Powers(), board.GM, board.Observer)...)
		if told(stored, viewer) != told(turn, viewer) {
			t.Errorf("%s's report changed in storage", viewer)
		}
	})
}

func TestExportReplaysToTheSamePosition(t *testing.T) {
	replayed := 0
	for _, game := range randomGames() {
		start, end := game.turns[0].Before(), game.turns[len(game.turns)-1].After()
		if start.Map() == proving() {
			continue // set out by hand, which no mail game is
		}
		export := script.Game{Rules: start.Rules(), Map: start.Map(), Seed: start.Seed()}
		for _, turn := range game.turns {
			given := maps.Collect(func(yield func(board.Power, []string) bool) {
				for _, p := range start.Rules().Variant.Powers() {
					yield(p, turn.Orders(p))
				}
			})
			export.Turns = append(export.Turns, script.Turn{Phase: turn.Played(), Orders: given})
		}
		if got := must(script.Replay([]byte(export.Text()))); !bytes.Equal(must(got.Encode()), must(end.Encode())) {
			t.Errorf("the game of %s replays to another position", game.name)
		}
		replayed++
	}
	if replayed == 0 {
		t.Error("no game was replayed")
	}
}
