package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/present/menu"
	"cthulhoid/judge/internal/sandbox"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
)

// A sandboxRequest holds all that has been tried, since the judge keeps none of it.
type sandboxRequest struct {
	// Phase is the real one, from which the sandbox starts.
	Phase string
	// Turns hold lines of "Power: order". All but the last are played.
	Turns [][]string
	// After, if set, asks only for the choices that follow a Choice.
	After string
}

type sandboxJSON struct {
	Phase   string       `json:"phase"`
	Overlay draw.Overlay `json:"overlay"`
	// Orders are the last turn's lines that stand, and Problems say why any do not.
	Orders   []string   `json:"orders"`
	Problems []string   `json:"problems"`
	Sides    []sideJSON `json:"sides"`
	Played   *turnJSON  `json:"played,omitempty"`
}

type sideJSON struct {
	Power   string        `json:"power"`
	Choices []menu.Choice `json:"choices"`
}

func (s *site) sandbox(w http.ResponseWriter, r *http.Request) error {
	if !s.trials.allow(s.sender(r)) {
		return errTooFast
	}
	var request sandboxRequest
	if err := readJSON(r, &request, `{"phase": "Spring 1901 Movement", "turns": [["France: F Bre - Eng"]]}`); err != nil {
		return err
	}
	g, err := s.game(r, hosted.Query{})
	switch {
	case err != nil:
		return err
	case g.View.Phase.IsZero():
		return refusal{http.StatusConflict, "The game is not in play, so there is no phase to try."}
	case request.Phase != g.View.Phase.String():
		return refusal{http.StatusConflict, "The game has moved on to " + g.View.Phase.String() + ". Start the sandbox again."}
	}
	trial, err := sandbox.New(g.View)
	if err != nil {
		return err
	}
	played, problems, err := replay(trial, request.Turns)
	if err != nil {
		return err
	}
	if request.After != "" {
		choice, found := sandboxChoice(trial, request.After)
		if !found {
			return errNoChoice
		}
		return writeJSON(w, http.StatusOK, choice)
	}
	out := sandboxOf(trial)
	if out.Problems = listed(problems); played != nil {
		out.Played = turnOf(played)
	}
	return writeJSON(w, http.StatusOK, out)
}

// replay gives the report of the last turn that it plays, and the faults in the one after.
func replay(trial *sandbox.Trial, turns [][]string) (played *view.Report, problems []string, err error) {
	var budget hosted.Budget
	for i, lines := range turns {
		if budget.Work(sandbox.Cost(lines)) != nil {
			return nil, nil, refusal{http.StatusBadRequest, "That is as far as the sandbox goes. Go back, or start again."}
		}
		if i > 0 {
			played, problems = trial.Play(), nil
		}
		for _, line := range lines {
			// As on the real sheet, each tap may replace an earlier one.
			trial.NextMessage()
			for _, receipt := range trial.Read(line) {
				if receipt.Err != nil {
					problems = append(problems, fmt.Sprintf("%s: %v", strings.TrimSpace(receipt.Text), receipt.Err))
				}
			}
		}
	}
	return played, problems, nil
}

func sandboxOf(trial *sandbox.Trial) sandboxJSON {
	v := trial.View()
	out := sandboxJSON{Phase: v.Phase.String(), Orders: []string{}, Sides: []sideJSON{}}
	var sheets []*view.Sheet
	for _, p := range v.Roster().Powers() {
		sheet, name := trial.Sheet(p), v.Roster().Name(p)
		sheets, out.Orders = append(sheets, sheet), append(out.Orders, prefixed(name, sheet.Lines())...)
		// Every unit's choices would be too much to send, so a unit's follow when it is tapped.
		choices := menu.Of(sheet).Next
		for i := range choices {
			if c := &choices[i]; c.Next != nil {
				c.Next, c.After = nil, c.Label
			}
			sign(name, &choices[i])
		}
		if choices != nil {
			out.Sides = append(out.Sides, sideJSON{name, choices})
		}
	}
	out.Overlay = draw.OverlayOf(v.Map, sceneOf(v, sheets...))
	return out
}

func sandboxChoice(trial *sandbox.Trial, after string) (choice menu.Choice, found bool) {
	name, part, _ := strings.Cut(after, ": ")
	roster := trial.View().Roster()
	power, _ := roster.Parse(name)
	if !roster.Has(power) {
		return choice, false
	}
	sheet := trial.Sheet(power)
	if choice, found = menu.After(sheet, part); !found {
		units := menu.Of(sheet).Next
		i := slices.IndexFunc(units, func(c menu.Choice) bool { return c.Label == part })
		if i < 0 {
			return choice, false
		}
		choice = units[i]
	}
	sign(name, &choice)
	return choice, true
}

// sign puts a power's name before each line in a tree of choices.
func sign(name string, c *menu.Choice) {
	if c.Order != "" {
		c.Order = strings.Join(prefixed(name, strings.Split(c.Order, "\n")), "\n")
	}
	if c.After != "" {
		c.After = name + ": " + c.After
	}
	c.Given = prefixed(name, c.Given)
	for i := range c.Next {
		sign(name, &c.Next[i])
	}
}

func prefixed(name string, lines []string) (signed []string) {
	for _, line := range lines {
		signed = append(signed, name+": "+line)
	}
	return signed
}
