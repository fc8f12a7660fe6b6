package service

import (
	"cmp"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

const unknownReason = "a mail system sent it back"

// takeBounce tells the tables concerned that mail has come back.
func (c *change) takeBounce(b *mail.Bounce) error {
	sent, ours := c.outbox.Thread(append([]string{b.ID}, strings.Fields(b.References)...))
	if b.Blocked {
		c.takeBack(sent, ours, b.Reason)
		return nil
	}
	if ours {
		return c.bounced(sent, cmp.Or(b.Reason, unknownReason))
	}
	// Some mail systems do not say which mail it was. Anyone could have written
	// such a report, so its words are not passed on.
	for table := range store.Tables.Keys(c.tx, "") {
		first, found := c.outbox.First(table, b.Recipient)
		if !found {
			continue
		}
		if err := c.bounced(first, unknownReason); err != nil {
			return err
		}
	}
	return nil
}

// takeBack queues a mail again that the judge's own provider would not pass on.
func (c *change) takeBack(sent store.Thread, ours bool, reason string) {
	if ours {
		if m, kept := c.outbox.TakeBack(sent); kept {
			c.blocked(m, reason)
			return
		}
	}
	c.afterCommit(func() {
		c.log.Warn("a bounce blames the judge's account, but names no mail that is kept", "reason", reason)
	})
}

// blocked keeps a mail that failed because of the judge's own account, or at last gives it up.
func (c *change) blocked(m store.Mail, reason string) {
	kept := c.outbox.Block(m, reason)
	c.afterCommit(func() { c.log.Error("mail blocked", "to", m.To, "game", m.Table, "kept", kept, "reason", reason) })
	if !kept {
		c.refused(m, reason)
	}
}

// refused tells a table of a mail that has been given up on.
func (c *change) refused(m store.Mail, reason string) {
	sent, _ := c.outbox.Thread([]string{m.ID})
	sent.Table, sent.To = m.Table, m.To
	c.tell(m.Table, func() error { return c.bounced(sent, reason) })
}

// bounced tells a table that its mail failed: once for an invitation, and at
// most once a day for a member, since the notice may bounce in its turn.
func (c *change) bounced(sent store.Thread, reason string) error {
	record, _ := store.Tables.Get(c.tx, sent.Table)
	account, member := record.Accounts[sent.To]
	if member && c.now.Sub(account.Bounced) < 24*time.Hour || !member && (!sent.Invitation || sent.Bounced) {
		return nil
	}
	return c.tables.Alter(sent.Table, func(t *tables.Table) error {
		if member {
			account.Bounced = c.now
			t.Record.Accounts[sent.To] = account
		} else {
			sent.Bounced = true
			store.Threads.Put(c.tx, sent.Key, sent)
		}
		return t.Seats().Bounced(t.Call, sent.To, wording.Clip(strings.Join(strings.Fields(reason), " "), 200))
	})
}
