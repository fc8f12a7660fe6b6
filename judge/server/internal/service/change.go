package service

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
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

// lookedAt gives the table that a public look-up names, or "".
func (s *Service) lookedAt(line string) string {
	for _, kind := range s.kinds {
		if name := kind.LooksAt(line); name != "" {
			return strings.ToLower(name)
		}
	}
	return ""
}

func (c *change) newCall(records hosted.Records) *hosted.Call {
	return &hosted.Call{Now: c.now, Judge: c.options.Address, Random: c.options.Random, Records: records}
}
