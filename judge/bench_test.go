package judge_test

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// movementPhase is a board and its orders, parsed and ready to play.
type movementPhase struct {
	rules  board.Rules
	m      *mapdata.Map
	layout judge.Layout
	orders board.PerPower[[]board.Order]
}

func readMovements(path string) (phases []movementPhase) {
	for _, block := range strings.Split(string(must(os.ReadFile(path))), "\nCASE ")[1:] {
		_, text, _ := strings.Cut(block, "\n")
		steps, _, _ := must(script.Parse([]byte(text), nil)).Play()
		for _, step := range steps {
			if step.Turn != nil && step.Phase.Step == board.Movement {
				phases = append(phases, unpack(step.Turn))
			}
		}
	}
	return phases
}

func unpack(turn *judge.Turn) movementPhase {
	v := turn.Before().ViewFor(board.GM)
	p := movementPhase{rules: v.Rules, m: v.Map, layout: judge.Layout{Phase: v.Phase, Centres: map[board.Power][]mapdata.ID{}}}
	for _, u := range v.Units {
		p.layout.Units = append(p.layout.Units, u.Ref)
	}
	slices.SortStableFunc(p.layout.Units, func(a, b board.Ref) int { return cmp.Compare(a.Power, b.Power) }) // as a script lists them
	for _, centre := range v.Map.Centres() {
		p.layout.Centres[v.Owners[centre]] = append(p.layout.Centres[v.Owners[centre]], centre)
	}
	for _, r := range turn.ReportFor(board.GM).Results {
		if !r.Unordered {
			p.orders[r.Order.Unit.Power] = append(p.orders[r.Order.Unit.Power], r.Order)
		}
	}
	return p
}

// BenchmarkMovement sets out a board, checks its orders and plays them. It takes
// the movement phases of the case file that CTHULHOID_BENCH_CASES names, in turn.
func BenchmarkMovement(b *testing.B) {
	phases := readMovements(cmp.Or(os.Getenv("CTHULHOID_BENCH_CASES"), "../testdata/rules/crowded.cases"))
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		p := &phases[n%len(phases)]
		position := must(judge.Arrange(p.rules, p.m, 0, p.layout))
		sheets := make([]*view.Sheet, 0, 7)
		for power := range p.orders {
			if len(p.orders[power]) == 0 {
				continue
			}
			sheet := position.ViewFor(board.Power(power)).NewSheet()
			for _, o := range p.orders[power] {
				must(sheet.Put(o))
			}
			sheets = append(sheets, sheet)
		}
		position.Play(sheets...)
	}
	b.ReportMetric(float64(len(phases)), "phases")
}
