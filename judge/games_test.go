package judge_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// mail is what each power wrote for one phase, legal or not.
type mail map[board.Power][]string

type playedGame struct {
	name  string
	turns []*judge.Turn
	mails []mail
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtin(name string) *mapdata.Map {
	m, _ := mapdata.Builtin(name)
	return m
}

var proving = sync.OnceValue(func() *mapdata.Map {
	return must(mapdata.Load(must(os.ReadFile("../testdata/proving.toml"))))
})

// gameScale multiplies the number of random games, for a longer search than the suite can afford.
func gameScale() (scale uint64) {
	if _, err := fmt.Sscan(os.Getenv("CTHULHOID_TEST_SCALE"), &scale); err != nil {
		return 1
	}
	return scale
}

// randomGames are seeded games of random orders, some of them illegal. Most are
// on the proving ground, which is crowded enough for everything to meet everything.
var randomGames = sync.OnceValue(func() (games []playedGame) {
	for seed := range 24 * gameScale() {
		rng := rand.New(rand.NewPCG(seed, 0))
		rules := board.Cthulhoid.Rules()
		if seed%12 == 0 {
			rules = board.Standard.Rules()
		}
		rules.Rulebook = pick(rng, 1971, 2023)
		start := crowd(rules, seed, rng)
		games = append(games, playOut(fmt.Sprint("seed ", seed), start, rng))
	}
	return games
})

func crowd(rules board.Rules, seed uint64, rng *rand.Rand) *judge.Position {
	if seed%6 == 0 {
		return must(judge.Start(rules, builtin(rules.Variant.MapName()), seed))
	}
	m, powers := proving(), rules.Variant.Powers()
	layout := judge.Layout{
		Phase:   board.Phase{Year: 1940, Season: board.Spring, Step: board.Movement},
		Centres: map[board.Power][]mapdata.ID{}, Spells: map[board.Power][]board.Spell{},
	}
	for i, n := range rng.Perm(len(m.Centres()))[:11] {
		layout.Centres[powers[i%7]] = append(layout.Centres[powers[i%7]], m.Centres()[n])
	}
	for _, p := range powers {
		for _, lore := range board.Grimoire() {
			layout.Spells[p] = append(layout.Spells[p], lore.Spell)
		}
	}
	position := must(judge.Arrange(rules, m, seed, layout))
	for i := range 50 {
		p := powers[i%7]
		kind := pick(rng, p.Nature().Builds...)
		if i < 7 {
			kind = p.Nature().Leader
		}
		position = tryAmend(position, fmt.Sprintf("EDIT ADD %s %s %s", p, kind, m.Province(pick(rng, m.IDs()...)).Code))
	}
	return position
}

func tryAmend(p *judge.Position, line string) *judge.Position {
	if amended, _, err := p.Amend(line); err == nil {
		return amended
	}
	return p
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func playOut(name string, position *judge.Position, rng *rand.Rand) playedGame {
	const mostPhases = 25
	game := playedGame{name: name}
	for !position.Phase().IsZero() && len(game.turns) < mostPhases {
		sent := mail{}
		for _, p := range position.Rules().Variant.Powers() {
			v := position.ViewFor(p)
			sent[p] = append(bot.Random(v, rng.Uint64()).Lines(), wildOrder(v, rng), wildOrder(v, rng))
		}
		turn, _ := sent.play(position)
		game.turns, game.mails = append(game.turns, turn), append(game.mails, sent)
		position = turn.After()
	}
	return game
}

// wildOrder is well formed, and most likely illegal.
func wildOrder(v *view.View, rng *rand.Rand) string {
	m := v.Map
	at := pick(rng, m.IDs()...)
	if mine := v.Mine(); len(mine) > 0 && rng.IntN(5) > 0 {
		at = pick(rng, mine...).At.Province
	}
	near := pick(rng, m.Neighbours(at)...)
	here, next, far := m.Province(at).Code, m.Province(near).Code, m.Province(pick(rng, m.Neighbours(near)...)).Code
	kind, power := pick(rng, "", "", "A ", "F ", "F#2 ", "2A/F "), pick(rng, v.Rules.Variant.Powers()...)
	return pick(rng,
		fmt.Sprintf("%s%s - %s", kind, here, far),
		fmt.Sprintf("%s%s - %s - %s", kind, here, next, far),
		fmt.Sprintf("%s - %s via convoy", here, far),
		fmt.Sprintf("%s S %s%s", here, kind, next),
		fmt.Sprintf("%s S %s%s - %s", here, kind, far, next),
		fmt.Sprintf("%s S %s F %s - %s", here, power, far, next),
		fmt.Sprintf("%s C %s%s - %s", here, kind, next, far),
		fmt.Sprintf("%s casts %s %s", here, pick(rng, board.Grimoire()...).Spell, next),
		fmt.Sprintf("A %s - F %s", here, here),
		fmt.Sprintf("Build %s%s", kind, next),
		fmt.Sprintf("Remove %s", here),
		fmt.Sprintf("Permit %s Suez", power),
	)
}

// play gives the turn, and what each power was told of its own lines.
func (sent mail) play(position *judge.Position) (*judge.Turn, map[board.Power]string) {
	var sheets []*view.Sheet
	replies := map[board.Power]string{}
	for power, lines := range sent {
		sheet := position.ViewFor(power).NewSheet()
		for _, line := range lines {
			replies[power] += fmt.Sprintln(sheet.Read(line))
		}
		replies[power] += fmt.Sprintln(sheet.Missing())
		sheets = append(sheets, sheet)
	}
	return position.Play(sheets...), replies
}

func eachTurn(t *testing.T, check func(t *testing.T, turn *judge.Turn, rng *rand.Rand)) {
	for n, game := range randomGames() {
		rng := rand.New(rand.NewPCG(uint64(n), 1))
		for _, turn := range game.turns {
			if check(t, turn, rng); t.Failed() {
				t.Fatalf("in the game of %s, %s:\n%s", game.name, turn.Played(), must(turn.Encode()))
			}
		}
	}
}
