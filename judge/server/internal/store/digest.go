package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Key joins parts that hold no NUL. With a last part of "" it is a prefix.
func Key(parts ...string) string { return strings.Join(parts, "\x00") }

// A Digester is a store's Secret. It names things in a way that tells nothing to anyone without it.
type Digester []byte

// Of names a list of parts.
func (d Digester) Of(parts ...string) string { return d.OfBytes([]byte(Key(parts...))) }

// OfBytes names some data.
func (d Digester) OfBytes(data []byte) string {
	mac := hmac.New(sha256.New, d)
	mac.Write(data)
	return hex.EncodeToString(mac.Sum(nil)[:14])
}
