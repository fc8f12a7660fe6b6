package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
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
		name = w.name(v.Winner) + " wins"
	}
	w.opening(name, w.epitaph(story, ending))
	if !c.TextOnly {
		w.Add(doc.Picture{Name: "map", Alt: "Map of the final position", Scene: draw.Board(v), Width: doc.Wide})
	}
	w.years(story)
	w.standing()
	if len(story) > 0 {
		last := story[len(story)-1]
		w.Add(doc.Heading("The last turn: " + last.Played.String()))
		for _, p := range w.sides() {
			w.underPower(p, w.resultsOf(last, p))
		}
		w.Add(doc.Heading("The whole story"), doc.Aside("Every order of the game is in the attached "+historyFile+"."))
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

func (w *writer) epitaph(story []*view.Report, ending string) []doc.Item {
	var gist []doc.Item
	if ending != "" {
		gist = append(gist, doc.Item{Says: ending})
	} else if winner := w.v.Winner; winner.Plays() {
		says := w.who(winner) + " won with " + wording.Count(w.v.Centres(winner), "centre")
		if len(story) > 0 {
			says += ", in " + seasonName(story[len(story)-1].Played)
		}
		gist = append(gist, doc.Item{Tone: w.bearing(view.Event{What: view.Won, Power: winner}), Says: wording.Sentence(says)})
	}
	if mine := w.v.Centres(w.me); mine > 0 && w.me != w.v.Winner {
		ahead := len(filter(w.powers(), func(p board.Power) bool { return w.v.Centres(p) > mine || p == w.v.Winner }))
		gist = append(gist, doc.Item{Says: fmt.Sprintf("You ended with %s, in place %d of %d.", wording.Count(mine, "centre"), ahead+1, len(w.powers()))})
	}
	if w.rules.Secrets {
		gist = append(gist, doc.Item{Says: "Nothing is hidden any more."})
	}
	return gist
}

// years adds the chart and the table of centres by year.
func (w *writer) years(story []*view.Report) {
	var (
		years []int
		views []*view.View
	)
	for i, r := range story {
		year, counted := countedYear(r)
		if !counted && i > 0 {
			continue
		}
		if !counted {
			year = r.Played.Next().Year - 1 // the year before the first movement
		}
		years, views = append(years, year), append(views, r.After)
	}
	if len(years) < 2 {
		return
	}
	w.Add(doc.Heading("Centres by year"))
	if !w.TextOnly {
		w.Add(doc.Picture{Name: "chart", Alt: "Chart of each power's centres by year", Scene: draw.Centres(years, views), Width: doc.Narrow})
	}
	labels := each(years, strconv.Itoa)
	if _, counted := countedYear(story[0]); !counted {
		labels[0] = "Start"
	}
	const mostColumns = 7 // that a phone has room for
	tables := (len(w.powers()) + mostColumns - 1) / mostColumns
	for powers := range slices.Chunk(w.powers(), (len(w.powers())+tables-1)/tables) {
		t := doc.Table{Head: append([]string{"Year"}, each(powers, w.columnName)...)}
		for i, label := range labels {
			figures := each(powers, func(p board.Power) string { return strconv.Itoa(views[i].Centres(p)) })
			t.Rows = append(t.Rows, doc.Row{Cells: append([]string{label}, figures...)})
		}
		w.Add(t)
	}
}

// columnName is the start of a power's name, or the initials of its badge if another name starts alike.
func (w *writer) columnName(p board.Power) string {
	short := func(p board.Power) string { return wording.Clip(w.name(p), 3) }
	if slices.ContainsFunc(w.powers(), func(other board.Power) bool { return other != p && short(other) == short(p) }) {
		return draw.BadgeOf(w.v.Map, p).Initials
	}
	return short(p)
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
			w.Add(doc.Subheading{Name: season})
			told = season
		}
		w.Add(events)
	}
}

// history is every order and event of a game.
func history(c Context, v *view.View, story []*view.Report) string {
	c.TextOnly = true
	var all strings.Builder
	for _, r := range story {
		w := newWriter(c, v)
		w.me = board.Observer // it is the same for every reader
		w.Add(doc.Title{Main: r.Played.String()})
		w.played(r)
		all.WriteString(w.Text() + "\n")
	}
	return all.String()
}
