package service

import (
	"context"

	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// A Voucher gives what, other than a password, shows that a message is from the address in its From, or nil.
type Voucher func(ctx context.Context, arrival mail.Arrival, from string) *mail.Signature

// place finds the judge's mail that a message answers, and weighs its signature.
//
// A signature that names no recipient is as good on mail to a rival, so it counts
// only with the tag in its subject, and then nothing else may say what is answered.
func (c *change) place(in *Incoming) {
	byID, _ := c.outbox.Thread(in.answers)
	byTag, tagged := c.outbox.Tagged(in.subject, in.From)
	signed := in.signature != nil
	in.Vouched = signed && in.signature.Addressed
	onlySubjectIsSure := signed && (!in.Vouched || !in.signature.CoversThread)
	in.Thread = byID
	if tagged && (byID.Key == "" || byID.RootOnly || onlySubjectIsSure) {
		in.Thread = byTag
	}
	in.Tagged = signed && !in.Vouched && tagged && outbox.IsReply(in.subject)
}

// checkUnseen knows a repeat by its Message-ID or, if anyone could have changed that, by what is signed.
func (in *Incoming) checkUnseen(c *change) error {
	if store.Seen.Has(c.tx, in.key) || in.signature != nil && !in.signature.CoversID && store.Seen.Has(c.tx, c.signedKey(in)) {
		return errSeen
	}
	return nil
}

func (c *change) markSeen(in *Incoming) {
	store.Seen.Put(c.tx, in.key, nil)
	if in.signature != nil && in.signature.Fingerprint != "" {
		store.Seen.Put(c.tx, c.signedKey(in), nil)
	}
}

func (c *change) signedKey(in *Incoming) string {
	return c.outbox.Digest.Of("signed", in.signature.Fingerprint)
}
