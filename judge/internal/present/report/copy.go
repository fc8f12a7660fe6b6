package report

import (
	"net/url"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/view"
)

// PasswordHere stands for the password in a line to copy. The judge takes it for nobody's.
const PasswordHere = "<password>"

// example is a whole set of orders for the coming phase, which draws no warning.
func (w *writer) example() (lines []string) {
	switch w.v.Phase.Step {
	case board.Placement:
		lines = w.v.Example()
	case board.Movement:
		lines = w.holds()
	case board.Retreat:
		lines = w.exampleRetreats()
	case board.Adjustment:
		lines = w.exampleAdjustments()
	}
	if len(w.Pending) > 0 {
		return w.sheet(lines, w.Pending).Lines() // so that copying undoes none of them
	}
	return lines
}

func (w *writer) signOn() []string {
	if !w.NeedsPassword {
		return nil
	}
	return []string{"SIGNON " + w.Game + " " + PasswordHere}
}

func (w *writer) toCopy() {
	how := "Copy the lines below to the top of your reply, and change them as you like."
	if len(w.Pending) > 0 {
		how += " They include the orders that you have already sent."
	}
	if w.NeedsPassword {
		how += " Put your password in the first."
	}
	w.Add(doc.Paragraph(how), doc.Copyable(slices.Concat(w.signOn(), w.example())))
}

func (w *writer) buttons() {
	var buttons doc.Buttons
	page := "Open the map"
	if w.due() != "" {
		page = "Order on the map"
		if w.Judge != "" {
			buttons = append(buttons, doc.Button{Label: "Write your orders", URL: w.mailto()})
		}
	}
	if w.Page != "" {
		buttons = append(buttons, doc.Button{Label: page, URL: w.Page})
	}
	if len(buttons) > 0 {
		w.Add(buttons)
	}
}

// mailto opens a mail of orders, ready to edit (RFC 6068). It is in no thread, so it names its phase.
func (w *writer) mailto() string {
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	phase := w.v.Phase.String()
	subject := strings.TrimSpace("Re: [" + w.Game + "] Orders for " + phase + " " + w.Tag)
	body := strings.Join(slices.Concat(w.signOn(), []string{"PHASE " + phase}, w.example()), "\r\n") + "\r\n"
	return "mailto:" + strings.Replace(escape(w.Judge), "%40", "@", 1) + "?subject=" + escape(subject) + "&body=" + escape(body)
}

// sheet holds the orders that stand after some messages.
func (w *writer) sheet(messages ...[]string) *view.Sheet {
	sheet := w.v.NewSheet()
	for _, lines := range messages {
		for _, line := range lines {
			sheet.Read(line)
		}
		sheet.NextMessage()
	}
	return sheet
}
