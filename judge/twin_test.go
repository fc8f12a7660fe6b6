package judge_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// A teller gives all that a viewer learns from a turn.
type teller func(turn *judge.Turn, viewer board.Power) string

// told is the report's text, and every field that a picture or a bot could be made from.
func told(turn *judge.Turn, viewer board.Power) string {
	r := turn.ReportFor(viewer)
	before, after := *turn.Before().ViewFor(viewer), *r.After
	before.Map, after.Map = nil, nil
	return strings.ReplaceAll(fmt.Sprintf("%s%+v\n%+v\n%+v\n%+v", report.Text(r), r.Results, r.Events, before, after), "} {", "}\n{")
}

// twin is a turn played again with some secrets changed: a rival has another
// unseen unit, the ghost, with an order of its own, and other spells and permits.
type twin struct {
	original, turn *judge.Turn
	replies        [2]string
	viewer         board.Power
	ghost          board.Ref
	ends           mapdata.ID
}

func makeTwin(position *judge.Position, sent mail, rng *rand.Rand) (tw twin, ok bool) {
	m, powers := position.Map(), position.Rules().Variant.Powers()
	tw.viewer = pick(rng, append(powers, board.Observer)...)
	rival := pick(rng, board.Ithaqua, pick(rng, powers...))
	at := pick(rng, m.IDs()...)
	tw.ghost = board.Ref{Power: rival, Kind: pick(rng, rival.Nature().Starts...), At: mapdata.Place{Province: at}}
	code := m.Province(at).Code
	haunted, _, err := position.Amend(fmt.Sprintf("EDIT ADD %s %s %s", rival, tw.ghost.Kind, code))
	if err != nil || rival == tw.viewer || position.ViewFor(rival).Tally[rival] == 0 || !anotherUnseen(position) || !onlyUnseen(haunted, tw.ghost) {
		return tw, false
	}
	spell := pick(rng, board.Grimoire()...).Spell
	if !strings.Contains(strings.Join(sent[rival], " "), string(spell)) {
		haunted = tryAmend(haunted, fmt.Sprintf("EDIT SPELL %s %s %s", rival, pick(rng, "ADD", "REMOVE"), spell))
	}

	// Both twins have the same public orders, and some of them reach for the ghost.
	v := haunted.ViewFor(rival)
	ghost := v.UnitsAt(at)[slices.IndexFunc(v.UnitsAt(at), func(u view.Unit) bool { return u.Power == rival })]
	tw.ends = pick(rng, append(v.Steps(ghost), ghost.At)...).Province
	sent = maps.Clone(sent)
	for _, u := range v.Units {
		if from, to := v.Name(u.Ref), m.Province(tw.ends).Code; u.Power != rival && m.Adjacent(u.At.Province, at) && rng.IntN(2) == 0 {
			order := pick(rng, from+" S "+code, from+" - "+code, from+" S "+code+" - "+to, from+" C "+code+" - "+to)
			sent[u.Power] = append(slices.Clip(sent[u.Power]), order)
		}
	}
	delete(sent, board.Humans)
	sent[rival] = played(position, rival, sent[rival])
	if !slices.Equal(played(haunted, rival, sent[rival]), sent[rival]) {
		return tw, false // the ghost changes what its power's other orders mean
	}
	original, replies := sent.play(position)
	own := []string{v.Name(ghost.Ref) + " - " + m.Province(tw.ends).Code}
	if rng.IntN(3) == 0 {
		own, tw.ends = slices.DeleteFunc(bot.Random(v, rng.Uint64()).Lines(), func(l string) bool { return !strings.HasPrefix(l, v.Name(ghost.Ref)+" S ") }), at
	}
	sent[rival] = append(own, sent[rival]...)
	turn, otherReplies := sent.play(haunted)
	tw.original, tw.turn, tw.replies = original, turn, [2]string{replies[tw.viewer], otherReplies[tw.viewer]}
	return tw, tw.secret()
}

// played keeps the lines that are legal, in their plainest spelling.
func played(position *judge.Position, power board.Power, lines []string) []string {
	sheet := position.ViewFor(power).NewSheet()
	for _, line := range lines {
		sheet.Read(line)
	}
	return sheet.Lines()
}

// anotherUnseen is needed since a Winter's being played says that some unit is unseen (R1.4).
func anotherUnseen(p *judge.Position) bool {
	return slices.ContainsFunc(p.ViewFor(board.GM).Units, func(u view.Unit) bool { return u.Unseen })
}

// onlyUnseen reports whether the ghost is unseen, and alone of its power in its province.
func onlyUnseen(p *judge.Position, ghost board.Ref) bool {
	here := slices.DeleteFunc(slices.Clone(p.ViewFor(board.GM).UnitsAt(ghost.At.Province)), func(u view.Unit) bool { return u.Power != ghost.Power })
	return len(here) == 1 && here[0].Unseen
}

// secret reports whether the rules let the ghost go unnoticed: it did not appear
// or use a gate, and changed neither the true fate of another unit nor the count of centres.
func (tw twin) secret() bool {
	isGhost := func(ref board.Ref) bool {
		return ref.Power == tw.ghost.Power && ref.Kind == tw.ghost.Kind && (ref.At.Province == tw.ghost.At.Province || ref.At.Province == tw.ends)
	}
	public := tw.turn.ReportFor(board.Observer)
	if slices.ContainsFunc(public.Results, func(r view.Result) bool { return isGhost(r.Order.Unit) }) ||
		slices.ContainsFunc(public.Events, func(e view.Event) bool { return isGhost(e.Unit) }) ||
		slices.ContainsFunc(public.After.Units, func(u view.Unit) bool { return isGhost(u.Ref) }) {
		return false
	}
	truth := func(turn *judge.Turn) string {
		v := turn.After().ViewFor(board.GM)
		units := slices.DeleteFunc(slices.Clone(v.Units), func(u view.Unit) bool { return turn == tw.turn && isGhost(u.Ref) })
		all := turn.ReportFor(board.GM)
		gateUses := slices.DeleteFunc(all.Events, func(e view.Event) bool { return e.What != view.GateSensed })
		var moves []board.Order
		for _, r := range all.Results {
			if r.Verdict == board.Moved && (turn == tw.original || r.Order.Unit.At.Province != tw.ghost.At.Province || !isGhost(r.Order.Unit)) {
				moves = append(moves, r.Order)
			}
		}
		return fmt.Sprint(v.Phase, units, v.Dislodged, v.Tally, gateUses, moves)
	}
	return truth(tw.original) == truth(tw.turn)
}

// firstLeak plays twins of the random games, and describes the first pair that a viewer can tell apart.
func firstLeak(tell teller) (leak string, compared int) {
	for n, game := range randomGames() {
		rng := rand.New(rand.NewPCG(uint64(n), 2))
		for i, turn := range game.turns {
			if turn.Played().Step != board.Movement || turn.Before().Rules().Variant == board.Standard || turn.After().Phase().IsZero() {
				continue
			}
			for range 12 {
				tw, ok := makeTwin(turn.Before(), game.mails[i], rng)
				if !ok || tw.turn.After().Phase().IsZero() {
					continue
				}
				compared++
				if diff := difference(tw.replies[0]+tell(tw.original, tw.viewer), tw.replies[1]+tell(tw.turn, tw.viewer)); diff != "" {
					v := turn.Before().ViewFor(board.GM)
					return fmt.Sprintf("%s, %s: %s can tell that %s has %s:\n%s\n%s",
						game.name, turn.Played(), tw.viewer, tw.ghost.Power, v.Name(tw.ghost), diff, report.Text(tw.turn.ReportFor(board.GM))), compared
				}
			}
		}
	}
	return "", compared
}

func difference(a, b string) string {
	if a == b {
		return ""
	}
	left, right := strings.Split(a+"\n", "\n"), strings.Split(b+"\n", "\n")
	i := 0
	for i < min(len(left), len(right))-1 && left[i] == right[i] {
		i++
	}
	return "- " + left[i] + "\n+ " + right[i]
}

func TestTwinGamesGiveAViewerTheSameBytes(t *testing.T) {
	leak, compared := firstLeak(told)
	if leak != "" {
		t.Fatal(leak)
	}
	if t.Logf("compared %d pairs", compared); compared < 100 {
		t.Error("that is too few")
	}
}

func TestTwinGamesCatchAPlantedLeak(t *testing.T) {
	for name, leak := range map[string]func(truth *view.Report, viewer board.Power) any{
		"the true number of units": func(truth *view.Report, _ board.Power) any { return len(truth.After.Units) },
		"rivals' spells":           func(truth *view.Report, _ board.Power) any { return truth.After.Account(board.Ithaqua).Spells },
		"whether a support was void": func(truth *view.Report, viewer board.Power) any {
			return len(slices.DeleteFunc(truth.Results, func(r view.Result) bool { return r.Order.Unit.Power != viewer || r.Verdict != board.Void }))
		},
	} {
		leaky := func(turn *judge.Turn, viewer board.Power) string {
			return fmt.Sprint(told(turn, viewer), leak(turn.ReportFor(board.GM), viewer))
		}
		if found, _ := firstLeak(leaky); found == "" {
			t.Errorf("a report that gives away %s went unnoticed", name)
		}
	}
}
