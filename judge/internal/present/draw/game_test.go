package draw

import (
	"encoding/json"
	"reflect"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// botGame has bots play so many phases, and gives their turns.
func botGame(t testing.TB, variant board.Variant, phases int) (turns []*judge.Turn) {
	t.Helper()
	const seed = 7
	p, err := judge.Start(variant.Rules(), builtin(variant.MapName()), seed)
	if err != nil {
		t.Fatal(err)
	}
	for len(turns) < phases && !p.Phase().IsZero() {
		var sheets []*view.Sheet
		for _, power := range variant.Powers() {
			sheets = append(sheets, bot.Orders(p.ViewFor(power), seed))
		}
		turn := p.Play(sheets...)
		turns, p = append(turns, turn), turn.After()
	}
	return turns
}

func lastMovement(turns []*judge.Turn) (last *judge.Turn) {
	for _, turn := range turns {
		if turn.Played().Step == board.Movement {
			last = turn
		}
	}
	return last
}

func closeUp(t testing.TB, s Scene) Scene {
	t.Helper()
	near, ok := s.CloseUp()
	if !ok {
		t.Fatalf("%s has no close-up", s.Viewer)
	}
	return near
}

var viewers = map[board.Variant]board.Power{board.Standard: board.Germany, board.Cthulhoid: board.Nyogtha}

func TestGamesArePainted(t *testing.T) {
	for variant, viewer := range viewers {
		turns := botGame(t, variant, 28)
		late := lastMovement(turns)
		before := late.Before().ViewFor(viewer)
		var (
			years []int
			views []*view.View
		)
		for _, turn := range turns {
			if turn.Played().Step == board.Adjustment {
				years, views = append(years, turn.Played().Year), append(views, turn.After().ViewFor(viewer))
			}
		}
		for name, scene := range map[string]Scene{
			"start":    Board(turns[0].Before().ViewFor(viewer)),
			"opening":  Moves(lastMovement(turns[:2]).ReportFor(viewer)),
			"crowded":  Moves(late.ReportFor(viewer)),
			"close-up": closeUp(t, Moves(late.ReportFor(viewer))),
			"preview":  closeUp(t, Preview(before, bot.Orders(before, 1).Orders())),
			"chart":    Centres(years, views),
		} {
			t.Run(string(variant)+"/"+name, func(t *testing.T) { checkDrawn(t, before.Map, scene) })
		}
	}
}

func TestAReportsPicturesAreSmall(t *testing.T) {
	for variant, most := range map[board.Variant]int{board.Standard: 165_000, board.Cthulhoid: 230_000} {
		r := lastMovement(botGame(t, variant, 28)).ReportFor(viewers[variant])
		whole, _ := Paint(r.After.Map, Moves(r))
		near, _ := Paint(r.After.Map, closeUp(t, Moves(r)))
		if size := len(whole) + len(near); len(whole) == 0 || len(near) == 0 || size > most {
			t.Errorf("a crowded %s report's pictures take %d bytes, want at most %d", variant, size, most)
		}
	}
}

type placed struct {
	power board.Power
	at    mapdata.ID
}

// standing counts the units that a scene draws as still on the board.
func (s Scene) standing() map[placed]int {
	units := map[placed]int{}
	for _, side := range s.Sides {
		for _, at := range side.Armies {
			units[placed{side.Power, at}]++
		}
		for _, u := range side.Units {
			if !u.has(lost) && !u.has(dislodged) {
				units[placed{side.Power, u.At}]++
			}
		}
	}
	return units
}

func TestASceneHasTheViewsUnitsAndSurvivesTheOutbox(t *testing.T) {
	for variant := range viewers {
		for _, turn := range botGame(t, variant, 20) {
			for _, viewer := range append(variant.Powers(), board.Observer, board.GM) {
				r := turn.ReportFor(viewer)
				scene := Moves(r)
				want, got := map[placed]int{}, scene.standing()
				for _, u := range r.After.Units {
					want[placed{u.Power, u.At.Province}]++
				}
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, as %s sees it: drew %v, want %v", r.Played, viewer, got, want)
				}
				if thawed := throughJSON(t, scene); !reflect.DeepEqual(thawed, scene) {
					t.Fatalf("%s, as %s sees it: stored %+v, read %+v", r.Played, viewer, scene, thawed)
				}
			}
		}
	}
}

func throughJSON(t *testing.T, s Scene) (thawed Scene) {
	t.Helper()
	data, err := json.Marshal(s)
	if err == nil {
		err = json.Unmarshal(data, &thawed)
	}
	if err != nil {
		t.Fatal(err)
	}
	return thawed
}
