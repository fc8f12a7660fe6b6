package accounts

import (
	"crypto/rand"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// A Purpose is what a token of the page is for. Tokens are kept with the codes,
// so they are revoked and swept with them, but none can pass for another kind.
type Purpose string

// A link is mailed, and is exchanged once for a session.
const (
	Link    Purpose = "link"
	Session Purpose = "session"
)

// How long tokens last.
const (
	LinkLife    = time.Hour
	SessionLife = 90 * 24 * time.Hour
)

// mostSessions is how many browsers may be signed in to one seat.
const mostSessions = 20

func (c Codes) tokenKey(purpose Purpose, token string) (address, key string) {
	encoded, _, _ := strings.Cut(token, ".")
	decoded, _ := base64.RawURLEncoding.DecodeString(encoded) // a bad one names no stored key
	return string(decoded), store.Key(string(decoded), c.Digest.Of(string(purpose), token))
}

// IssueToken stores a token for an address, and gives it. Only its digest is kept.
func (c Codes) IssueToken(purpose Purpose, address string, code store.Code) string {
	code.Expires = c.Now.Add(LinkLife)
	if purpose == Session {
		code.Expires, code.Session = c.Now.Add(SessionLife), true
		c.makeRoom(address, code.Table)
	}
	token := base64.RawURLEncoding.EncodeToString([]byte(address)) + "." + rand.Text()
	_, key := c.tokenKey(purpose, token)
	store.Codes.Put(c.Tx, key, code)
	return token
}

// makeRoom ends a seat's oldest session if it has as many as it may.
func (c Codes) makeRoom(address, table string) {
	var keys []string
	expires := map[string]time.Time{}
	for key, code := range store.Codes.All(c.Tx, store.Key(address, "")) {
		if code.Session && code.Table == table {
			keys, expires[key] = append(keys, key), code.Expires
		}
	}
	if len(keys) >= mostSessions {
		store.Codes.Delete(c.Tx, slices.MinFunc(keys, func(a, b string) int { return expires[a].Compare(expires[b]) }))
	}
}

// LiveToken gives the holder of a token for a table, or "" if it is not good.
func (c Codes) LiveToken(purpose Purpose, table, token string) (address string, code store.Code) {
	address, key := c.tokenKey(purpose, token)
	code, found := store.Codes.Get(c.Tx, key)
	if !found || code.Table != table || !c.Now.Before(code.Expires) {
		return "", store.Code{}
	}
	return address, code
}

// SpendToken ends a token.
func (c Codes) SpendToken(purpose Purpose, token string) {
	if _, key := c.tokenKey(purpose, token); store.Codes.Has(c.Tx, key) {
		store.Codes.Delete(c.Tx, key)
	}
}
