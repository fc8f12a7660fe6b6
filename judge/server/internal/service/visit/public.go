package visit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/orders"
)

// verbAsk marks public questions that wait for their sender to confirm. Nobody types it.
const verbAsk = "ASK"

// public answers the lines that need no sign-on.
type public struct {
	tables *tables.Set
	reply  *answer
	thread string // the table whose mail the message answers
	looked string // the last table that was looked at
	// questions are the lines that were answered, and strays those that were no public command.
	questions, strays []hosted.Line
	lookUps, answers  int
}

// lookUp answers a line with a table's public view.
func (p *public) lookUp(name string, line hosted.Line, signedOn bool) error {
	exists := p.tables.Exists(name)
	if words := strings.Fields(line.Text); !exists && len(words) > 2 && words[0] != strings.ToUpper(words[0]) {
		return nil // prose, such as "History will judge us"
	}
	p.lookUps++
	switch {
	case p.lookUps == mostLookUps+1:
		p.reply.fail(line, fmt.Sprintf("one message may look at games at most %d times", mostLookUps))
		return nil
	case p.lookUps > mostLookUps:
		return nil
	case !exists:
		p.reply.fail(line, "there is no game by that name"+cmp.Or(p.tables.DidYouMean(name), "; LIST shows the games"))
		return nil
	}
	if err := p.tables.Budget.Overdrawn(); err != nil {
		p.reply.fail(line, err.Error())
		return nil
	}
	t, err := p.tables.Peek(name)
	if err != nil {
		return err
	}
	if err := t.Look(t.Call, line); err != nil {
		return fmt.Errorf("look at %s: %w", name, err)
	}
	if signedOn {
		t.Call.Reply.Subject = ""
	}
	t.Call.Reply.Phase, t.Call.Reply.Note, p.looked = "", "", name
	p.answered(line, t.Call)
	return nil
}

func (p *public) answered(line hosted.Line, call *hosted.Call) {
	p.questions, p.reply.asked = append(p.questions, line), true
	p.reply.Gather("", call)
}

// answer takes a line that is about no table.
func (p *public) answer(line hosted.Line) {
	if p.answers > mostAnswers {
		return
	}
	call := p.tables.NewCall()
	switch words := strings.Fields(line.Text); {
	case len(words) == 1 && keyword(words, 0) == "LIST":
		call.Reply.Accept("LIST")
		call.Reply.Show(hosted.Body{Text: p.tables.Listing()})
	case p.kindAnswers(call, line):
	case keyword(words, 0) == "HELP" && len(words) <= 3:
		call.Reply.Fail(line, "there is no help on that; HELP alone lists the topics")
	default:
		p.strays = append(p.strays, line)
		return
	}
	p.answers++
	if p.answers > mostAnswers {
		p.reply.fail(hosted.Line{Number: line.Number}, fmt.Sprintf("one message may hold at most %d such commands", mostAnswers))
		return
	}
	p.answered(line, call)
}

// kindAnswers lets the first kind of table that knows the line answer it. HELP on a command goes to a kind
// that has it, and on another topic to the kind that the sender is replying to.
func (p *public) kindAnswers(call *hosted.Call, line hosted.Line) bool {
	kinds := p.tables.Kinds
	if words := strings.Fields(line.Text); len(words) == 2 && keyword(words, 0) == "HELP" {
		prefer := func(is func(hosted.Kind) bool) {
			if i := slices.IndexFunc(kinds, is); i >= 0 {
				kinds = slices.Concat(kinds[i:i+1], kinds)
			}
		}
		own := p.tables.KindOf(p.thread)
		isTopic := func(spec command.Spec) bool { return spec.Name == keyword(words, 1) }
		prefer(func(k hosted.Kind) bool { return k.Name() == own })
		prefer(func(k hosted.Kind) bool { return slices.ContainsFunc(k.Commands(), isTopic) })
	}
	return slices.ContainsFunc(kinds, func(k hosted.Kind) bool { return k.Answer(call, line) })
}

// asksOtherKind reports whether a line is HELP on a topic that only another kind of table has.
func (p *public) asksOtherKind(line hosted.Line, own string) bool {
	if words := strings.Fields(line.Text); len(words) < 2 || keyword(words, 0) != "HELP" {
		return false
	}
	ownKnows := func(k hosted.Kind) bool { return k.Name() == own && k.Answer(p.tables.NewCall(), line) }
	return !slices.ContainsFunc(p.tables.Kinds, ownKnows) && p.kindAnswers(p.tables.NewCall(), line)
}

// holdBulk keeps a long answer from an address that may not have asked for it, until a code comes back.
func (p *public) holdBulk(who *sender) {
	if who.proved || !isBulky(p.reply.Parts) || who.confirmed() {
		return
	}
	p.reply.Parts, p.reply.Understood, p.reply.Changed = nil, nil, true
	if code, kept := who.keep("", store.Entry{Verb: verbAsk, Lines: p.questions}); kept {
		p.reply.Say(fmt.Sprintf("What you asked to see is long, so first show that this address is yours. Reply with this line:\n\n"+
			"CONFIRM %s\n\nThe code lasts %s. If you did not ask for this, ignore it, and you will hear no more.", code, accounts.EntryLife))
	}
}

func isBulky(parts []hosted.Body) bool {
	size := 0
	for _, part := range parts {
		if len(part.Pictures)+len(part.Files) > 0 {
			return true
		}
		size += len(part.Text) + len(part.HTML)
	}
	return size > longestUnasked
}

// resume answers the questions that holdBulk kept.
func (p *public) resume(questions []hosted.Line) error {
	for _, line := range questions {
		if name := p.tables.LookedAt(line.Text); name == "" {
			p.answer(line)
		} else if err := p.lookUp(name, line, false); err != nil {
			return err
		}
	}
	return nil
}

// faultStrays reports orders that stood where no sign-on covered them, which
// would otherwise be lost in silence. They are not repeated: any might be a password.
func (p *public) faultStrays() {
	if at := slices.IndexFunc(p.strays, func(l hosted.Line) bool { return isOrder(l.Text) }); at >= 0 && p.reply.asked {
		p.reply.fail(hosted.Line{Number: p.strays[at].Number}, "this order was not taken, since no \"SIGNON game password\" stands above it")
	}
}

var maplessReader = sync.OnceValue(func() *orders.Reader { return orders.NewReader(orders.Names{}) })

func isOrder(line string) bool {
	return slices.ContainsFunc(maplessReader().Line(line), func(item orders.Item) bool { return item.Err == nil })
}
