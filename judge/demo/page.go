package demo

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

var (
	//go:embed page/index.html
	indexTemplate string
	//go:embed page/style.css
	style template.CSS
	//go:embed page/script.js
	pageScript template.JS
)

// A page gathers what index.html shows. Its JSON is described at the top of script.js.
type page struct {
	folder  *folder
	Viewers []pageViewer `json:"viewers"`
	Turns   []pageTurn   `json:"turns"`
}

type pageViewer struct {
	Name     board.Power `json:"name"`
	Initials string      `json:"initials"`
	Colour   string      `json:"colour"`
	Text     string      `json:"text"`
}

type pageTurn struct {
	Title  string                   `json:"title"`
	Script string                   `json:"script"` // loads the turn's letters
	Tally  map[board.Power]int      `json:"tally"`
	Views  map[board.Power]pageView `json:"views"`
}

type pageView struct {
	Subject string `json:"subject"`
	Mail    string `json:"mail"`
	Map     string `json:"map"`
	Sight   string `json:"sight"`
}

type pageLetter struct {
	Report string `json:"report"`
	Orders string `json:"orders"`
}

// An exchange is a report and the orders that were sent in reply.
type exchange struct {
	reader board.Power
	report *letter
	orders []string
}

func (p *page) addTurn(title string, known views, exchanges []exchange) error {
	number := len(p.Turns)
	turn := pageTurn{
		Title: title, Script: fmt.Sprintf("%s/turn-%02d.js", pageDir, number),
		Tally: map[board.Power]int{}, Views: map[board.Power]pageView{},
	}
	letters := map[board.Power]pageLetter{}
	for _, e := range exchanges {
		html, worldMap, err := p.unpack(e.report)
		if err != nil {
			return err
		}
		if e.reader.Plays() {
			turn.Tally[e.reader] = known[e.reader].Tally[e.reader]
		}
		turn.Views[e.reader] = pageView{e.report.subject, e.report.file, worldMap, sight(known[e.reader], known[board.GM])}
		letters[e.reader] = pageLetter{html, strings.Join(e.orders, "\n")}
	}
	data, err := json.Marshal(letters)
	if err != nil {
		return err
	}
	p.Turns = append(p.Turns, turn)
	return p.folder.write(turn.Script, fmt.Appendf(nil, "receive(%d, %s);\n", number, data))
}

// unpack saves a letter's pictures, and returns its HTML with links to them, and the file of its map.
func (p *page) unpack(l *letter) (html, worldMap string, err error) {
	html = l.html
	for id, png := range l.pictures {
		sum := sha256.Sum256(png)
		name := fmt.Sprintf("%s/%x.png", pageDir, sum[:8])
		if err := p.folder.write(name, png); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", "", err
		}
		if strings.HasPrefix(id, "map-") {
			worldMap = name
		}
		html = strings.ReplaceAll(html, `"cid:`+id+`"`, `"`+name+`"`)
	}
	if worldMap == "" {
		return "", "", fmt.Errorf("the report %s has no map", l.file)
	}
	return html, worldMap, nil
}

// sight says what is hidden from a viewer, by comparison with the GM's view.
func sight(v, truth *view.View) string {
	switch {
	case v.Phase.IsZero():
		return "The game is over, and nothing is hidden any more."
	case v.Phase.Step == board.Placement:
		return "Each power now chooses, in secret, where to start and which spells to know."
	case v.Viewer == board.GM:
		return "The GM sees every unit and every spell."
	}
	var hidden board.PerPower[int]
	for _, u := range truth.Units {
		hidden[u.Power]++
	}
	for _, u := range v.Units {
		hidden[u.Power]--
	}
	var counts []string
	for _, p := range board.Cthulhoid.Powers() {
		if hidden[p] > 0 {
			counts = append(counts, fmt.Sprintf("%d of %s's", hidden[p], p))
		}
	}
	if len(counts) == 0 {
		return fmt.Sprintf("%s sees every unit on the board.", v.Viewer)
	}
	return fmt.Sprintf("Units hidden from %s: %s. The GM's view shows them.", v.Viewer, strings.Join(counts, ", "))
}

func (p *page) writeIndex(blurb string) error {
	world, _ := mapdata.Builtin(board.Cthulhoid.MapName())
	for _, who := range viewers() {
		badge := draw.BadgeOf(world, who)
		p.Viewers = append(p.Viewers, pageViewer{who, badge.Initials, badge.Colour, badge.Text})
	}
	index, err := template.New(indexFile).Parse(indexTemplate)
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := index.Execute(&html, map[string]any{"Blurb": blurb, "Style": style, "Script": pageScript, "Game": p}); err != nil {
		return err
	}
	return p.folder.write(indexFile, html.Bytes())
}
