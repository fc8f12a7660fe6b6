package service

import (
	"cmp"
	"fmt"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
)

var plainSubjects = map[hosted.Result]string{hosted.OK: "Your message", hosted.Errors: "Your message had errors", hosted.Refused: "Nothing was done"}

// mailAnswer posts the one reply, unless a stranger has had too many. It never
// repeats the sender's subject, where people put passwords.
func (c *change) mailAnswer(in *Incoming, a *visit.Answer) {
	if !a.Proved {
		left := c.tallies.RepliesLeft(in.From)
		if left <= 0 {
			c.log.Warn("reply withheld", "to", in.From, "reason", "too many this hour")
			return
		}
		c.tallies.CountReply(in.From)
		if left == 1 {
			a.Reply.Warn(fmt.Sprintf("That is the limit of %d replies an hour. For now I will answer only a message that signs on. "+
				"If someone is writing in your name, send your orders as a reply to one of my mails.", accounts.RepliesAnHour))
		}
	}
	result := a.Reply.Result()
	c.outbox.Reply(store.Mail{
		To: in.From, Kind: hosted.KindReply, Table: a.Table, Phase: a.Reply.Phase, Result: result, InReplyTo: in.id, Body: a.Body(),
		Subject: cmp.Or(a.Reply.Subject, outbox.Subject(cmp.Or(a.Table, "Cthulhoid"), plainSubjects[result])),
	}, a.Context)
}
