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
	sent, ours := c.outbox.Thread([]string{b.ID})
	if b.Blocked {
		c.takeBack(sent, ours, b.Reason)
		return nil
	}
	if ours {
		return c.bounced(sent.Table, sent.To, cmp.Or(b.Reason, unknownReason))
	}
	// Some mail systems do not say which mail it was. Anyone could have written
	// such a report, so its words are not passed on.
	address := strings.ToLower(b.Recipient)
	for key := range store.Seats.Keys(c.tx, store.Key(address, "")) {
		if err := c.bounced(strings.TrimPrefix(key, store.Key(address, "")), address, unknownReason); err != nil {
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
		c.tell(m.Table, func() error { return c.bounced(m.Table, m.To, reason) })
	}
}

// bounced tells a table that its mail to a member failed, at most once a day:
// the notice may bounce in its turn.
func (c *change) bounced(table, address, reason string) error {
	record, _ := store.Tables.Get(c.tx, table)
	account, member := record.Accounts[address]
	if !member || c.now.Sub(account.Bounced) < 24*time.Hour {
		return nil
	}
	return c.tables.Alter(table, func(t *tables.Table) error {
		account.Bounced = c.now
		t.Record.Accounts[address] = account
		return t.Seats().Bounced(t.Call, address, wording.Clip(strings.Join(strings.Fields(reason), " "), 200))
	})
}
