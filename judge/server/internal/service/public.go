package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/orders"
	"cthulhoid/orders/typed"
)

// lookUp answers a line with a table's public view.
func (v *visit) lookUp(name string, line hosted.Line) error {
	exists := store.Tables.Has(v.tx, name)
	if !exists && len(strings.Fields(line.Text)) > 2 && !isShouted(line.Text) {
		return nil // prose, such as "History will judge us"
	}
	if v.lookUps++; v.lookUps > mostLookUps {
		if v.lookUps == mostLookUps+1 {
			v.fail(line, fmt.Sprintf("one message may look at games at most %d times", mostLookUps))
		}
		return nil
	}
	if !exists {
		v.fail(line, "there is no game by that name"+cmp.Or(v.didYouMean(name), "; LIST shows the games"))
		return nil
	}
	v.asked = true
	t, err := v.peek(name)
	if err != nil {
		return err
	}
	if err := t.Look(t.call, line); err != nil {
		return fmt.Errorf("look at %s: %w", name, err)
	}
	if v.seat != nil {
		t.call.Reply.Subject = ""
	}
	t.call.Reply.Phase, t.call.Reply.Note = "", ""
	v.looked, v.questions = name, append(v.questions, line)
	v.gather(t.call)
	return nil
}

func isShouted(line string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return first == strings.ToUpper(first)
}

// answerInPublic takes a line from a sender who has not signed on.
func (v *visit) answerInPublic(line hosted.Line) {
	if v.answers > mostAnswers {
		return
	}
	call := v.newCall(nil)
	words := strings.Fields(line.Text)
	switch {
	case len(words) == 1 && keyword(words, 0) == "LIST":
		call.Reply.Accept("LIST")
		call.Reply.Show(hosted.Body{Text: v.listing()})
	case slices.ContainsFunc(v.kinds, func(k hosted.Kind) bool { return k.Answer(call, line) }):
	case keyword(words, 0) == "HELP" && len(words) <= 3:
		call.Reply.Fail(line, "there is no help on that; HELP alone lists the topics")
	default:
		v.strays = append(v.strays, line)
		return
	}
	v.asked = true
	if v.answers++; v.answers > mostAnswers {
		v.fail(hosted.Line{Number: line.Number}, fmt.Sprintf("one message may hold at most %d such commands", mostAnswers))
		return
	}
	v.questions = append(v.questions, line)
	v.gather(call)
}

// asksOtherKind reports whether a line is HELP on a topic that only another kind of table has.
func (v *visit) asksOtherKind(line hosted.Line) bool {
	if words := strings.Fields(line.Text); len(words) < 2 || keyword(words, 0) != "HELP" {
		return false
	}
	known := false
	for _, kind := range v.kinds {
		answers := kind.Answer(v.newCall(nil), line)
		if answers && kind.Name() == v.seat.table.record.Kind {
			return false
		}
		known = known || answers
	}
	return known
}

// holdBulk keeps a long answer from an address that may not have asked for it, until a code comes back.
func (v *visit) holdBulk() {
	if v.proved || !isBulky(v.reply.Parts) || v.confirmed(v.in.from) {
		return
	}
	v.reply.Parts, v.reply.Understood, v.reply.Changed = nil, nil, true
	// Past the cap the code would not be mailed, so nothing is kept for it.
	if v.outOfReplies(v.in.from) {
		return
	}
	code := v.issue(v.in.from, store.Code{Entry: &store.Entry{Verb: verbAsk, Lines: v.questions}}, entryCodeLife)
	v.reply.Verdict = strings.TrimSpace(fmt.Sprintf("%s\n\nWhat you asked to see is long, so first show that this address is yours. Reply with this line:\n\n"+
		"CONFIRM %s\n\nThe code lasts %s. If you did not ask for this, ignore it, and you will hear no more.", v.reply.Verdict, code, span(entryCodeLife)))
}

func isBulky(parts []hosted.Body) bool {
	size := 0
	for _, part := range parts {
		if size += len(part.Text) + len(part.HTML); len(part.Pictures)+len(part.Files) > 0 {
			return true
		}
	}
	return size > longestUnasked
}

// answerHeld answers the questions that holdBulk kept.
func (v *visit) answerHeld(questions []hosted.Line) error {
	for _, line := range questions {
		if name := v.lookedAt(line.Text); name == "" {
			v.answerInPublic(line)
		} else if err := v.lookUp(name, line); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) listing() string {
	var text strings.Builder
	count := 0
	for name := range store.Listings.Keys(c.tx, "") {
		if count++; count <= mostListed {
			listing, _ := store.Listings.Get(c.tx, name)
			text.WriteString(hang(name+": ", listing))
		}
	}
	switch {
	case count == 0:
		return "No games are listed. To start one, send \"CREATE name password\".\n"
	case count > mostListed:
		fmt.Fprintf(&text, "... and %d more.\n", count-mostListed)
	}
	return text.String() + "\n\"LIST name\" says more about one of them.\n"
}

// didYouMean suggests a listed table for a name that is none, or gives "".
func (c *change) didYouMean(name string) string {
	if !tableName.MatchString(name) {
		return ""
	}
	if near := typed.Nearest(name, slices.Collect(store.Listings.Keys(c.tx, ""))); len(near) > 0 {
		return "; did you mean " + strings.Join(near, " or ") + "?"
	}
	return ""
}

const firstSteps = `

New here? To try a game against six bots, send these lines, with a name and a password of your own:

    CREATE mygame mypassword
    JOIN mygame mypassword
    START

LIST shows the games that you can join, and HELP all that I can do`

// whyNothing explains a message in which no command was found.
func (v *visit) whyNothing() string {
	switch {
	case v.in.forwarded:
		return "I found no command of your own in this message. Forwarded text never acts: write your commands above it"
	case !slices.ContainsFunc(v.steps, isWritten) && v.in.quoted:
		return "I found nothing of your own in this message. Quoted text never acts: write your commands above it"
	case !slices.ContainsFunc(v.steps, isWritten):
		return "this message is empty. Commands go in its body, not in its subject." + firstSteps
	case len(v.tables) > 0:
		return "I found no order or command in this message. Send HELP to see what I can do"
	case store.Seats.Has(v.tx, join(v.in.from, v.context.Table)):
		return fmt.Sprintf("I could not tell that this message is from you, so it needs your password. Send it again with \"SIGNON %s password\" as its first line", v.context.Table)
	}
	return "I found no command that I can act on. To give orders, start with \"SIGNON game password\"." + firstSteps
}

// faultStrays reports orders that stood where no sign-on covered them, which
// would otherwise be lost in silence. They are not repeated: any might be a password.
func (v *visit) faultStrays() {
	if at := slices.IndexFunc(v.strays, func(l hosted.Line) bool { return isOrder(l.Text) }); at >= 0 && v.asked {
		v.fail(hosted.Line{Number: v.strays[at].Number}, "this order was not taken, since no \"SIGNON game password\" stands above it")
	}
}

var maplessReader = sync.OnceValue(func() *orders.Reader { return orders.NewReader(orders.Names{}) })

func isOrder(line string) bool {
	return slices.ContainsFunc(maplessReader().Line(line), func(item orders.Item) bool { return item.Err == nil })
}
