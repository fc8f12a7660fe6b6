package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

const (
	historyFile = "history.txt"
	// Gmail clips a mail at about 102 KB of HTML, and encoding it adds a tenth.
	htmlBudget = 88_000
)

// Final is a game's last report. The story holds every phase, oldest first;
// ending says how the game ended, unless a power won it.
func Final(c Context, v *view.View, story []*view.Report, ending string) Body {
	body := final(c, v, story, ending, 0)
	// A very long game's oldest years give way. The attachment still has them.
	for skip := 0; len(body.HTML) > htmlBudget && skip < len(story); {
		skip += len(story)/4 + 1
		body = final(c, v, story, ending, skip)
	}
	if len(story) > 0 {
		body.Attachments = []Attachment{{Name: historyFile, Text: history(c, v, story)}}
	}
	return body
}

func final(c Context, v *view.View, story []*view.Report, ending string, skip int) Body {
	w := newWriter(c, v)
	name := "The game is over"
	if v.Winner.Plays() {
		name = v.Winner.String() + " wins"
	}
	w.opening(name, w.epitaph(story, ending))
	if !c.TextOnly {
		w.add(picture{"Map of the final position", draw.Board(v), wide})
	}
	w.years(story)
	w.standing()
	if len(story) > 0 {
		last := story[len(story)-1]
		w.add(heading("The last turn: " + last.Played.String()))
		for _, p := range w.sides() {
			w.underPower(p, w.resultsOf(last, p))
		}
		w.add(heading("The whole story"), aside("Every order of the game is in the attached "+historyFile+"."))
		w.chronicle(story[min(skip, len(story)):])
	}
	return w.body(name)
}

// Summary is the course of a game so far, as its centres by year.
func Summary(c Context, v *view.View, story []*view.Report) Body {
	w := newWriter(c, v)
	w.opening("The game so far", nil)
	w.years(story)
	if v.Phase.Step != board.Placement {
		w.tally()
	}
	w.players()
	return w.body("Summary")
}

func (w *writer) epitaph(story []*view.Report, ending string) []item {
	var gist []item
	if ending != "" {
		gist = append(gist, item{says: ending})
	} else if winner := w.v.Winner; winner.Plays() {
		says := w.who(winner) + " won with " + wording.Count(w.v.Tally[winner], "centre")
		if len(story) > 0 {
			says += ", in " + seasonName(story[len(story)-1].Played)
		}
		gist = append(gist, item{tone: w.bearing(view.Event{What: view.Won, Power: winner}), says: sentence(says)})
	}
	if mine := w.v.Tally[w.me]; mine > 0 && w.me != w.v.Winner {
		ahead := len(filter(w.powers(), func(p board.Power) bool { return w.v.Tally[p] > mine || p == w.v.Winner }))
		gist = append(gist, item{says: fmt.Sprintf("You ended with %s, in place %d of %d.", wording.Count(mine, "centre"), ahead+1, len(w.powers()))})
	}
	if w.v.Rules.Variant == board.Cthulhoid {
		gist = append(gist, item{says: "Nothing is hidden any more."})
	}
	return gist
}

// years adds the chart and the table of centres by year.
func (w *writer) years(story []*view.Report) {
	var (
		years   []int
		tallies []board.PerPower[int]
	)
	for i, r := range story {
		year, counted := countedYear(r)
		if !counted && i > 0 {
			continue
		}
		if !counted {
			year = r.Played.Next().Year - 1 // the year before the first movement
		}
		years, tallies = append(years, year), append(tallies, r.After.Tally)
	}
	if len(years) < 2 {
		return
	}
	w.add(heading("Centres by year"))
	if !w.TextOnly {
		w.add(picture{"Chart of each power's centres by year", draw.Centres(years, tallies, w.v.Rules.Variant), narrow})
	}
	t := table{head: append([]string{"Year"}, each(w.powers(), func(p board.Power) string { return p.String()[:3] })...)}
	for i, year := range years {
		figures := each(w.powers(), func(p board.Power) string { return strconv.Itoa(tallies[i][p]) })
		t.rows = append(t.rows, row{cells: append([]string{strconv.Itoa(year)}, figures...)})
	}
	if _, counted := countedYear(story[0]); !counted {
		t.rows[0].cells[0] = "Start"
	}
	w.add(t)
}

// minor happenings are left out of the chronicle.
var minor = []view.Happening{view.Counted, view.Chosen, view.Drawn, view.Displaced, view.Discovered, view.NotCast, view.Ended, view.Routed, view.Trapped}

// chronicle tells each season's spells, conquests and downfalls.
func (w *writer) chronicle(story []*view.Report) {
	told := ""
	for _, r := range story {
		events := w.events(filter(r.Events, func(e view.Event) bool { return !slices.Contains(minor, e.What) }))
		if len(events) == 0 {
			continue
		}
		if season := seasonName(r.Played); season != told {
			w.add(subheading{name: season})
			told = season
		}
		w.add(events)
	}
}

// history is every order and event of a game.
func history(c Context, v *view.View, story []*view.Report) string {
	c.TextOnly = true
	var all strings.Builder
	for _, r := range story {
		w := newWriter(c, v)
		w.me = board.Observer // it is the same for every reader
		w.add(title{main: r.Played.String()})
		w.played(r)
		all.WriteString(w.text() + "\n")
	}
	return all.String()
}
