package service

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/auth"
	"cthulhoid/judge/internal/desk"
	"cthulhoid/judge/internal/store"
)

// A change is one transaction, which messages, deadlines and the operator's commands work in.
type change struct {
	*Service
	tx  *store.Tx
	now time.Time
	// committed is what to do once the change is on disk.
	committed []func()
}

func (c *change) afterCommit(do func()) { c.committed = append(c.committed, do) }

// join makes a key of parts that hold no NUL. With a last part of "" it is a prefix.
func join(parts ...string) string { return strings.Join(parts, "\x00") }

// digest names something in a way that tells nothing to anyone without the database.
func (s *Service) digest(parts ...string) string { return s.digestBytes([]byte(join(parts...))) }

func (s *Service) digestBytes(data []byte) string {
	mac := hmac.New(sha256.New, s.store.Secret())
	mac.Write(data)
	return hex.EncodeToString(mac.Sum(nil)[:14])
}

// resolve finds the table that a sign-on means: the one so named, or else the
// one whose name follows an initial. It gives "" if there is neither.
func (c *change) resolve(typed string) (name string, initial rune) {
	switch {
	case !tableName.MatchString(typed):
		return "", 0
	case store.Tables.Has(c.tx, typed):
		return typed, 0
	case len(typed) > 1 && typed[0] >= 'a' && store.Tables.Has(c.tx, typed[1:]):
		return typed[1:], rune(typed[0] - 'a' + 'A')
	}
	return "", 0
}

// confirmed reports whether an address may be sent a table's mail.
func (c *change) confirmed(address string) bool {
	if c.options.NoConfirm {
		c.confirm(address)
	}
	return store.Known.Has(c.tx, address)
}

// confirm notes that an address wants the judge's mail, and posts what was held for it.
func (c *change) confirm(address string) {
	if store.Known.Has(c.tx, address) {
		return
	}
	store.Known.Put(c.tx, address, nil)
	for key, held := range store.Parked.All(c.tx, join(address, "")) {
		store.Parked.Delete(c.tx, key)
		c.enqueue(held)
	}
}

// issue stores a code for an address, and gives it for mailing.
func (c *change) issue(address string, code store.Code, life time.Duration) string {
	text := auth.NewCode()
	code.Expires = c.now.Add(life)
	store.Codes.Put(c.tx, c.codeKey(address, text), code)
	return text
}

func (c *change) codeKey(address, typed string) string {
	return join(address, c.digest("code", auth.CleanCode(typed)))
}

// redeemable gives the live code that an address has sent back.
func (c *change) redeemable(address, typed string) (store.Code, bool) {
	code, found := store.Codes.Get(c.tx, c.codeKey(address, typed))
	return code, found && c.now.Before(code.Expires)
}

// revoke ends the codes that would sign an address on to a table.
func (c *change) revoke(address, table string) {
	for key, code := range store.Codes.All(c.tx, join(address, "")) {
		if code.Table == table && code.Entry == nil && code.Leaves == "" {
			store.Codes.Delete(c.tx, key)
		}
	}
}

// tally gives the last hour's unproved traffic in an address's name.
func (c *change) tally(key string) store.Tally {
	tally, _ := store.Tallies.Get(c.tx, key)
	old := func(at int64) bool { return at <= c.now.Add(-time.Hour).Unix() }
	return store.Tally{Replies: slices.DeleteFunc(tally.Replies, old), Guesses: slices.DeleteFunc(tally.Guesses, old)}
}

// spendReply counts one mail to an address that may not have asked for it, and
// gives how many more this hour allows. Below zero, this one may not go.
func (c *change) spendReply(address string) (left int) {
	tally := c.tally(address)
	if len(tally.Replies) >= repliesAnHour {
		return -1
	}
	tally.Replies = append(tally.Replies, c.now.Unix())
	store.Tallies.Put(c.tx, address, tally)
	return repliesAnHour - len(tally.Replies)
}

// lookedAt gives the table that a public look-up names, or "".
func (s *Service) lookedAt(line string) string {
	for _, kind := range s.kinds {
		if name := kind.LooksAt(line); name != "" {
			return strings.ToLower(name)
		}
	}
	return ""
}

func (c *change) newCall(records desk.Records) *desk.Call {
	return &desk.Call{Now: c.now, Judge: c.options.Address, Random: c.options.Random, Records: records}
}
