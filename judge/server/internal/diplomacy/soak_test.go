package diplomacy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/hosted"
)

// meter counts the bytes that a call reads and writes.
type meter struct {
	hosted.Records
	bytes int
}

func (m *meter) Get(key string) []byte {
	value := m.Records.Get(key)
	m.bytes += len(value)
	return value
}

func (m *meter) Put(key string, value []byte) {
	m.bytes += len(value)
	m.Records.Put(key, value)
}

func TestATurnCostsNoMoreLateThanEarly(t *testing.T) {
	r := hidden(t)
	var costs []int
	for r.game().state.Phase.Year < 1945 {
		r.now = r.now.Add(hour)
		if r.game().state.Phase.Step == board.Movement {
			r.ok("yig", "A Paz H\nBROADCAST\nStill here.")
		}
		r.do(func(table hosted.Table, c *hosted.Call) error {
			m := &meter{Records: c.Records}
			c.Records = m
			err := table.Handle(c, hosted.Message{From: address("gm"), Roles: hosted.Master, Lines: []hosted.Line{{Number: 1, Text: "PROCESS"}}})
			costs = append(costs, m.bytes+len(r.head))
			return err
		})
	}
	// What is written bounds what is stored, so this also keeps storage in step with the phases.
	if early, late := slices.Max(costs[:6]), slices.Max(costs[len(costs)-6:]); late > early+early/20 {
		t.Errorf("a turn reads and writes %d bytes at first, and %d after %d phases", early, late, len(costs))
	}
	r.ok("gm", "PROCESS\nPROCESS")
	r.has(r.last("yig"), "Glaaki wins")
	r.ok("gm", "ROLLBACK")
	r.wantPhase("Autumn 1945 Movement")
}

// TestRandomMail lets anyone send anything at any time. No call may fail, the clock must
// advance, and the history must verify and replay, which the rig checks.
func TestRandomMail(t *testing.T) {
	lines := []string{"ROLLBACK", "PROCESS", "PROCESS", "BECOME GM", "REPLACE C BOT", "REPLACE T extra@example.org", "EJECT I", "APPROVE ALL",
		"SET MOVES NEXT 1 GRACE 0 DELAY 0", "SET BUILDS REMIND 0", "SET NMR", "SET AUTO", "RESUME", "RESUME", "SET DEADLINE +1h", "HISTORY", "PHASE Winter 1930"}
	for _, spec := range testCommands.All() {
		lines = append(lines, spec.Example)
	}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		variant := board.Variant(choose(seed%2 == 0, "cthulhoid", "standard"))
		people := strings.Fields(strings.ToLower(strings.Join(notation.PowerNames(variant.Roster(nil), variant.Powers()), " ")))
		r := started(t, variant, strings.Join(people, " "), "PROMOTE "+address(people[0]))
		people = append(people, "gm", "gm", "gm", "gm", "extra")
		for range 250 {
			who := people[random.IntN(len(people))]
			var text []string
			for range 1 + random.IntN(3) {
				text = append(text, lines[random.IntN(len(lines))])
			}
			g := r.game()
			if power := g.members.powerOf(address(who)); power != board.Nobody && g.state.Stage == playing {
				text = append(bot.Random(g.archive.position.ViewFor(power), random.Uint64()).Lines(), text...)
			} else if who == "extra" && random.IntN(2) == 0 {
				_ = r.enter(who, hosted.Takeover, variant.Powers()[random.IntN(7)].String()) // it may be refused
			}
			r.say(who, strings.Join(text, "\n"))
			r.pass(time.Duration(random.IntN(12)) * hour)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, spec := range testCommands.All() {
		f.Add(spec.Example, true)
		f.Add("BECOME Yig\nA Paz H\n"+spec.Example, false)
	}
	origin := hidden(f)
	origin.ok("gm", "PROCESS")
	f.Fuzz(func(t *testing.T, text string, fromPlayer bool) {
		r := origin.fork(t)
		r.say(choose(fromPlayer, "yig", "gm"), strings.ToValidUTF8(text, ""))
		must(t, r.game().archive.Verify(r.call()))
	})
}

func BenchmarkOrders(b *testing.B) {
	r := hidden(b)
	r.now = r.now.Add(hour)
	for b.Loop() {
		r.ok("yig", "2A/F Bog - Lim\nA Paz S 2A/F Bog - Lim\nF Ama H")
	}
}

func BenchmarkTurn(b *testing.B) {
	origin := hidden(b)
	for b.Loop() {
		origin.fork(b).ok("gm", "PROCESS")
	}
}
