package diplomacy

import (
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/sandbox"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"errors"
	"slices"
	"strings"
)

var trialCommands = group("Orders", (*session).orderEntry, []row[*orderEntry]{
	{(*orderEntry).try, command.Spec{Name: "TRY", Who: command.Member, When: command.Playing, Most: 5, Costly: true, End: []string{"END TRY"},
		Example: "TRY\nEngland: F Lon - Eng\nFrance: F Bre - Eng\nEND TRY",
		Help:    "Plays the lines below, up to END TRY, on the board as you see it, and sends the report. They are your own orders, on top of those on file, or guesses at others', after the power's name and a colon. Nothing is filed."}},
	{(*orderEntry).strayEndTry, command.Spec{Name: "END TRY", Who: command.Member, When: command.Playing, Example: "TRY\nFrance: A Par - Bur\nEND TRY",
		Help: "Ends a trial. Without it, the rest of the message is only tried."}},
})

func (e *orderEntry) try(st syntax.Statement) error {
	lines := append([]hosted.Line{{Number: st.Line.Number, Text: st.Args}}, st.Body...)
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	if err := e.sender.call.Budget.Work(sandbox.Cost(texts)); err != nil {
		return err
	}
	trial, err := sandbox.New(e.archive.position.ViewFor(e.sender.viewer()))
	if err != nil {
		return hosted.Blame(err)
	}
	if e.sender.seat() != nil {
		overlay(trial.Sheet(e.sender.power), e.sheet().Lines())
	}
	// Its lines are not logged, and its errors make nobody late.
	reply := e.sender.reply
	reply.Accept("TRY")
	for _, line := range lines {
		for _, receipt := range trial.Read(line.Text) {
			if receipt.Err == nil {
				reply.Accept("(only tried) " + e.state.name(receipt.Power) + ": " + receipt.Understood)
			} else if !line.Footer && (!st.Open || !errors.Is(receipt.Err, sandbox.ErrNoOrder)) {
				reply.Fail(line, "left out of the trial: "+receipt.Err.Error())
			}
		}
	}
	if st.Open {
		reply.Warn("The trial had no END TRY, so all that stood below TRY was only tried, and none of it was filed.")
	}
	c := e.mailer.pastContext(e.sender.message.From)
	c.Notes = []string{"This is only a trial, on the board as you see it. Nothing has been played, and none of its orders is on file."}
	return e.sender.show(report.Past(c, trial.Play()))
}

func (e *orderEntry) strayEndTry(syntax.Statement) error {
	return hosted.Mistake("no TRY stands above this on a line of its own, so nothing was tried")
}

// barHalfTrial keeps orders that were meant for a trial, whose opening was not understood, from being filed.
func (e *orderEntry) barHalfTrial() {
	if !slices.ContainsFunc(e.sender.message.Lines, func(l hosted.Line) bool { return strings.Contains(strings.ToLower(l.Text), "try") }) {
		return // most messages need not be read twice
	}
	for st := range (prose.Reader{Commands: e.commands}).Read(e.sender.message.Lines) {
		if st.Spec != nil && st.Spec.Name == "END TRY" {
			e.bar(hosted.Refuse("not taken, since line %d ends a trial, and I cannot tell where that begins; write TRY alone on a line", st.Line.Number))
			return
		}
	}
}
