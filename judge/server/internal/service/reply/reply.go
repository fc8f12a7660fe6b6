// Package reply gathers what the service and its tables say of one message, and
// lays it out as one answer.
package reply

import (
	"cmp"
	"html"
	"reflect"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
)

// longestRepeated is the size in bytes of a part that one reply may hold twice.
const longestRepeated = 1000

// A Draft is the answer so far. Its Verdict is not used: see Say.
type Draft struct {
	hosted.Reply
	verdicts []verdict
}

type verdict struct{ table, text string }

// Say adds to the verdict, in the service's own words.
func (d *Draft) Say(text string) { d.verdicts = append(d.verdicts, verdict{text: text}) }

// SayOnly puts the service's words in place of the verdict so far.
func (d *Draft) SayOnly(text string) { d.verdicts = []verdict{{text: text}} }

// Gather takes a share of the reply out of a call. If the call was made under a
// sign-on to a table, its verdict outdates any that the table gave before.
func (d *Draft) Gather(table string, call *hosted.Call) {
	share := call.Reply
	call.Reply = hosted.Reply{}
	d.Subject, d.Phase, d.Note = cmp.Or(share.Subject, d.Subject), cmp.Or(share.Phase, d.Phase), cmp.Or(share.Note, d.Note)
	if share.Verdict != "" {
		d.verdicts = slices.DeleteFunc(d.verdicts, func(v verdict) bool { return v.text == share.Verdict || table != "" && v.table == table })
		d.verdicts = append(d.verdicts, verdict{table, share.Verdict})
	}
	d.Understood = append(d.Understood, share.Understood...)
	d.Warnings = append(d.Warnings, share.Warnings...)
	d.Faults = append(d.Faults, share.Faults...)
	for _, part := range share.Parts {
		// Fifty lines of RULES in someone else's name must not mail them fifty copies.
		bulky := len(part.Text) > longestRepeated || len(part.Pictures) > 0
		if !bulky || !slices.ContainsFunc(d.Parts, func(had hosted.Body) bool { return reflect.DeepEqual(had, part) }) {
			d.Parts = append(d.Parts, part)
		}
	}
	d.Changed = d.Changed || share.Changed
	d.TextOnly = d.TextOnly || share.TextOnly
}

// Body joins the summary and the parts that were asked for. Each fault that it shows goes through redact.
func (d *Draft) Body(redact func(hosted.Fault) hosted.Fault) hosted.Body {
	summary := d.summary(redact)
	var body hosted.Body
	texts := []string{summary.text()}
	for _, part := range d.Parts {
		if part.Text != "" {
			texts = append(texts, strings.TrimRight(part.Text, "\n")+"\n")
		}
		body.Files = append(body.Files, part.Files...)
		for _, picture := range part.Pictures {
			if !slices.ContainsFunc(body.Pictures, func(p hosted.Picture) bool { return p.ID == picture.ID }) {
				body.Pictures = append(body.Pictures, picture)
			}
		}
	}
	body.Text = strings.TrimLeft(strings.Join(texts, "\n"), "\n")
	if !d.TextOnly && slices.ContainsFunc(d.Parts, func(p hosted.Body) bool { return p.HTML != "" }) {
		fragments := []string{summary.html()}
		for _, part := range d.Parts {
			fragments = append(fragments, cmp.Or(part.HTML, `<pre style="white-space:pre-wrap;margin:0;padding:12px">`+html.EscapeString(part.Text)+"</pre>\n"))
		}
		body.HTML = strings.Join(fragments, "")
	}
	return body
}
