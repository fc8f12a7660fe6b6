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
	if sent, ours := c.outbox.Thread([]string{b.ID}); ours {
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
