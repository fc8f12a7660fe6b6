package service

import (
	"cmp"
	"fmt"
	"html"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// gather moves a table's share of the reply into the whole.
func (v *visit) gather(call *hosted.Call) {
	all, share := &v.reply, call.Reply
	call.Reply = hosted.Reply{}
	all.Subject, all.Phase, all.Note = cmp.Or(share.Subject, all.Subject), cmp.Or(share.Phase, all.Phase), cmp.Or(share.Note, all.Note)
	if !strings.Contains(all.Verdict, share.Verdict) {
		all.Verdict = strings.TrimSpace(all.Verdict + "\n\n" + share.Verdict)
	}
	all.Understood = append(all.Understood, share.Understood...)
	all.Warnings = append(all.Warnings, share.Warnings...)
	all.Faults = append(all.Faults, share.Faults...)
	for _, part := range share.Parts {
		// Fifty lines of RULES in someone else's name must not mail them fifty copies.
		bulky := len(part.Text) > longestRepeated || len(part.Pictures) > 0
		if !bulky || !slices.ContainsFunc(all.Parts, func(had hosted.Body) bool { return reflect.DeepEqual(had, part) }) {
			all.Parts = append(all.Parts, part)
		}
	}
	all.Changed = all.Changed || share.Changed
	all.TextOnly = all.TextOnly || share.TextOnly
}

// answer posts the one reply, unless a stranger has had too many. It never
// repeats the sender's subject, where people put passwords.
func (v *visit) answer() {
	if !v.proved {
		switch left := v.spendReply(v.in.from); {
		case left < 0:
			v.log.Warn("reply withheld", "to", v.in.from, "reason", "too many this hour")
			return
		case left == 0:
			v.reply.Warn(fmt.Sprintf("That is the limit of %d replies an hour. For now I will answer only a message that signs on. "+
				"If someone is writing in your name, send your orders as a reply to one of my mails.", repliesAnHour))
		}
	}
	context := v.replyContext()
	m := store.Mail{
		To: v.in.from, Kind: hosted.KindReply, Table: cmp.Or(context.Table, v.looked), Phase: v.reply.Phase,
		Result: v.reply.Result(), InReplyTo: v.in.id, Body: v.body(),
	}
	if m.Subject = v.reply.Subject; m.Subject == "" {
		outcome := map[hosted.Result]string{hosted.OK: "Your message", hosted.Errors: "Your message had errors", hosted.Refused: "Nothing was done"}
		m.Subject = subject(cmp.Or(m.Table, "Cthulhoid"), outcome[m.Result])
	}
	v.stamp(&m, context)
	v.enqueue(m)
}

// replyContext is what an answer to the reply will be taken to be about.
func (v *visit) replyContext() store.Thread {
	context := store.Thread{Table: v.context.Table}
	switch len(v.tables) {
	case 0:
	case 1:
		context.Table = v.tables[0]
	default:
		return store.Thread{} // with two games in it, a reply must say which
	}
	context.Phase, context.Note = v.reply.Phase, v.reply.Note
	// Orders that were refused for want of a password are still meant for that phase.
	sameThread := context.Table == v.context.Table && v.context.To == v.in.from && v.context.Kind != hosted.KindPress
	if sameThread && context.Phase == "" && context.Note == "" {
		context.Phase, context.Note = v.context.Phase, v.context.Note
	}
	return context
}

// body joins the summary and the parts that were asked for.
func (v *visit) body() hosted.Body {
	summary := v.summary()
	body := hosted.Body{Text: summary.text()}
	rich := !v.reply.TextOnly && slices.ContainsFunc(v.reply.Parts, func(p hosted.Body) bool { return p.HTML != "" })
	var opening, inner string
	for i, part := range v.reply.Parts {
		if part.Text != "" {
			body.Text = strings.TrimLeft(body.Text+"\n"+strings.TrimRight(part.Text, "\n")+"\n", "\n")
		}
		body.Files = append(body.Files, part.Files...)
		for _, picture := range part.Pictures {
			// Two maps in one reply would share a name.
			if slices.ContainsFunc(body.Pictures, func(p hosted.Picture) bool { return p.ID == picture.ID }) {
				unique := fmt.Sprintf("%d-%s", i+1, picture.ID)
				part.HTML, picture.ID = strings.ReplaceAll(part.HTML, `"cid:`+picture.ID+`"`, `"cid:`+unique+`"`), unique
			}
			body.Pictures = append(body.Pictures, picture)
		}
		head, content := splitDocument(cmp.Or(part.HTML, preformatted(part.Text)))
		opening, inner = cmp.Or(opening, head), inner+content
	}
	if rich {
		body.HTML = cmp.Or(opening, `<!DOCTYPE html><html><body>`) + summary.html() + inner + "</body></html>\n"
	}
	return body
}

func preformatted(text string) string {
	return `<pre style="white-space:pre-wrap;margin:0;padding:12px">` + html.EscapeString(text) + "</pre>\n"
}

var document = regexp.MustCompile(`(?is)^(.*?<body\b[^>]*>)(.*)</body>`)

// splitDocument parts HTML at its body tag. A fragment has no opening.
func splitDocument(markup string) (opening, content string) {
	if parts := document.FindStringSubmatch(markup); parts != nil {
		return parts[1], parts[2]
	}
	return "", markup
}
