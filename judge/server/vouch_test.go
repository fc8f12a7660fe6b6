package server

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-msgauth/dkim"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
)

var signingKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func publishedKey(context.Context, string) ([]string, error) {
	return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(signingKey[ed25519.SeedSize:])}, nil
}

func sign(t *testing.T, domain string, raw []byte) []byte {
	var signed bytes.Buffer
	must(t, dkim.Sign(&signed, bytes.NewReader(raw), &dkim.SignOptions{Domain: domain, Selector: "mail", Signer: signingKey}))
	return signed.Bytes()
}

func TestOnlyASoundSignatureLetsAPlayerJustReply(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.options.LookupTXT = publishedKey
	r.startLedger()
	thread := r.say(yig, signOn).answered()
	reply := func(text string) []byte { return r.write(yig, "NOTE "+text, thread) }
	swap := func(raw []byte, from, to string) []byte { return bytes.Replace(raw, []byte(from), []byte(to), 1) }
	for _, raw := range [][]byte{
		reply("unsigned"),
		sign(t, "example.net", reply("signed by another domain")),
		sign(t, "example.org", swap(reply("sent to a rival"), "To: "+LocalAddress, "To: hastur@example.org")),
		swap(sign(t, "example.org", reply("as written")), "as written", "as altered"),
	} {
		r.post(raw)
		r.wantReply(yig, hosted.Refused)
	}
	r.post(append([]byte("From: "+yig+"\r\n"), sign(t, "example.org", r.write("hastur@example.org", "NOTE second From", thread))...))

	sound := sign(t, "example.org", reply("sound"))
	r.post(sound)
	r.post(sound)
	r.wantReply(yig, hosted.OK)
	r.wantLedger(yig + ": sound")
}

func TestASignatureConfirmsAnAddressAndOutlastsOneDNSFailure(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var asked atomic.Int32
	r.options.NoConfirm = false
	r.options.LookupTXT = func(ctx context.Context, name string) ([]string, error) {
		if asked.Add(1) == 1 {
			return nil, errors.New("timed out")
		}
		return publishedKey(ctx, name)
	}
	r.start()
	r.post(sign(t, "example.org", r.write(gm, "CREATE demo "+password+" ledger\nNOTE at once")))
	r.wantReply(gm, hosted.OK)
	code := confirmation.FindString(r.say(yig, "JOIN demo "+password+"\nNOTE held").text)
	r.wantLedger("GM " + gm + ": at once")
	r.say(yig, code)
	r.wantLedger("GM "+gm+": at once", yig+": held")
}

func TestAPostOfficeLoginVouchesOnlyThereAndOnlyForItself(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	thread := r.say(yig, signOn).answered()
	own := mail.NewSender(r.office.Account(yig))
	defer own.Close()
	must(t, own.Send(t.Context(), LocalAddress, r.write(yig, "NOTE in a real mailbox", thread)))
	r.wantReply(yig, hosted.Refused)
	r.stop()

	r.startWith(func(ctx context.Context, j *Judge) error { return j.ServeLocal(ctx, r.office) })
	r.send(yig, "NOTE under another login", thread, "X-Post-Office-Login: <"+yig+">")
	r.wantReply(yig, hosted.Refused)
	must(t, own.Send(t.Context(), LocalAddress, r.write(yig, "NOTE logged in", thread)))
	r.wantReply(yig, hosted.OK)
	r.wantLedger(yig + ": logged in")
}
