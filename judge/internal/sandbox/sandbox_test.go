package sandbox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/sandbox"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(variant board.Variant, seed uint64) *judge.Position {
	m, _ := mapdata.Builtin(variant.MapName())
	return must(judge.Start(variant.Rules(), m, seed))
}

// eachTurn plays seeded games of random orders, in which every spell is cast.
func eachTurn(visit func(*judge.Turn)) {
	for seed := range uint64(6) {
		position := start([]board.Variant{board.Cthulhoid, board.Cthulhoid, board.Standard}[seed%3], seed)
		for range 20 {
			var sheets []*view.Sheet
			for _, p := range position.Roster().Powers() {
				sheets = append(sheets, bot.Random(position.ViewFor(p), seed))
			}
			turn := position.Play(sheets...)
			visit(turn)
			position = turn.After()
		}
	}
}

func TestAViewOfEverythingPlaysAsTheGameDid(t *testing.T) {
	eachTurn(func(turn *judge.Turn) {
		if turn.Played().Step == board.Placement {
			return // the game's own seed decides it
		}
		v := turn.Before().ViewFor(board.GM)
		trial := must(sandbox.New(v))
		for _, p := range v.Roster().Powers() {
			for _, line := range turn.Orders(p) {
				trial.Read(v.Roster().Name(p) + ": " + line)
			}
		}
		want, got := turn.After().ViewFor(board.GM), trial.Play().After
		if diff := cmp.Diff(report.SnapshotOf(turn.Played(), want), report.SnapshotOf(turn.Played(), got)); diff != "" {
			t.Fatalf("%s (-game +trial):\n%s", turn.Played(), diff)
		}
	})
}

func TestAPlayerImaginesJustWhatTheySeeAndMayGiveTheSameOrders(t *testing.T) {
	eachTurn(func(turn *judge.Turn) {
		for _, p := range turn.Before().Roster().Powers() {
			v := turn.Before().ViewFor(p)
			trial := must(sandbox.New(v))
			if diff := cmp.Diff(report.SnapshotOf(v.Phase, v), report.SnapshotOf(v.Phase, trial.View())); diff != "" {
				t.Fatalf("%s in %s (-view +trial):\n%s", p, v.Phase, diff)
			}
			for _, line := range turn.Orders(p) {
				if err := trial.Read(line)[0].Err; err != nil {
					t.Fatalf("%s in %s: %q is refused: %v", p, v.Phase, line, err)
				}
			}
			trial.Play()
		}
	})
}

func TestLinesGoToThePowerThatTheyName(t *testing.T) {
	trial := must(sandbox.New(start(board.Standard, 1).ViewFor(board.England)))
	var got []string
	for line := range strings.Lines("F Lon - Eng\nfrench : F Bre - Eng\nGermany:\nA Mun - Bur\n\nF Edi - Nth\nFrnace: A Par - Bur\nA Par - Bur\n") {
		for _, r := range trial.Read(strings.TrimSpace(line)) {
			got = append(got, fmt.Sprintf("%s %q %t", r.Power, r.Understood, r.Err == nil))
		}
	}
	want := []string{
		`England "F Lon - Eng" true`, `France "F Bre - Eng" true`, `Germany "A Mun - Bur" true`, `England "F Edi - Nth" true`,
		`England "" false`, `England "" false`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if text := report.Text(trial.Play()); !strings.Contains(text, "bounced, 1 against 1") {
		t.Errorf("no bounce in:\n%s", text)
	}
}

func TestAnObserverMustSayWhoseOrderItIs(t *testing.T) {
	trial := must(sandbox.New(start(board.Standard, 1).ViewFor(board.Observer)))
	if err := trial.Read("F Lon - Eng")[0].Err; err == nil || !strings.Contains(err.Error(), "say whose order") {
		t.Errorf("got %v", err)
	}
}
