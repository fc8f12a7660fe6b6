package server

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"mime/quotedprintable"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
)

// providers gives lists of signed fields that leave out what each left out in 2025 and 2026.
var providers = map[string]string{
	"outlook":  "From:Date:Subject:Message-ID:Content-Type:MIME-Version:X-MS-Exchange-SenderADCheck",
	"yahoo":    "Date:From:To:In-Reply-To:References:Subject:MIME-Version:Content-Type:From:Subject:Reply-To",
	"opendkim": "Date:From:To:Subject:References:In-Reply-To:From",
	"icloud":   "Content-Type:From:Mime-Version:Subject:Date:Message-Id:To",
	"proton":   "Date:To:From:Subject:Message-ID:In-Reply-To:References:Feedback-ID:From:To:Cc:Date:Subject:Reply-To",
	"gmail":    "to:subject:message-id:date:from:in-reply-to:references:mime-version:content-type:content-transfer-encoding:from:to:cc",
}

// encodings give the MIME fields and the body of a mail with some text.
var encodings = map[string]func(text string) string{
	"plain": func(text string) string {
		return "Content-Type: text/plain; charset=\"iso-8859-1\"\nContent-Transfer-Encoding: 7bit\n\n" + text
	},
	"printable": func(text string) string {
		var body strings.Builder
		w := quotedprintable.NewWriter(&body)
		fmt.Fprintf(w, "%s> %s\n", text, strings.Repeat("déjà vu ", 20))
		w.Close()
		return "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n" + strings.ReplaceAll(body.String(), "\r", "")
	},
	"base64": func(text string) string {
		return "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(text)) + "\n"
	},
	"flowed": func(text string) string {
		return "Content-Type: text/plain; charset=UTF-8; format=flowed; delsp=yes\nContent-Transfer-Encoding: 8bit\n\n" + text
	},
	"multipart": func(text string) string {
		return "Content-Type: multipart/alternative;\n boundary=\"--=_b1\"\n\nThis is a multi-part message in MIME format.\n" +
			"----=_b1\nContent-Type: text/plain; charset=UTF-8\n\n" + text + "\n----=_b1\nContent-Type: text/html\n\n<pre>" + html.EscapeString(text) + "</pre>\n----=_b1--\n"
	},
}

// promise is press with an order in it.
const promise = "You may show this to Germany:\nF Lon - Wal\nLeave the Channel empty in return."

// A note is a player's mail, before their provider signs it.
type note struct {
	from, provider, encoding string
	to, subject, text        string
	answers                  letter
	// relayed says that the mail which it answers had its Message-ID replaced.
	relayed bool
}

func (r *rig) signed(n note) []byte {
	r.serial++
	parent := n.answers.Get("Message-ID")
	if n.relayed {
		parent = fmt.Sprintf("<%d@relay.example.org>", r.serial)
	}
	text := fmt.Sprintf("From: %s\nTo: %s\nSubject: %s\nDate: %s\nMessage-ID: <%d@example.org>\nIn-Reply-To: %s\nReferences: %s %[6]s\nMIME-Version: 1.0\n",
		n.from, cmp.Or(n.to, LocalAddress), cmp.Or(n.subject, "RE: "+n.answers.Get("Subject")),
		r.now().Add(time.Duration(r.serial)*time.Second).Format(time.RFC1123Z), r.serial, parent, n.answers.Get("References"))
	text += encodings[cmp.Or(n.encoding, "plain")](n.text + "\n\nOn Tuesday, the judge wrote:\n> NOTE quoted\n")
	var raw bytes.Buffer
	must(r.t, dkim.Sign(&raw, strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n")), &dkim.SignOptions{
		Domain: "example.org", Selector: "mail", Signer: signingKey, HeaderKeys: strings.Split(providers[n.provider], ":"),
		HeaderCanonicalization: dkim.CanonicalizationRelaxed, BodyCanonicalization: dkim.CanonicalizationRelaxed,
	}))
	return raw.Bytes()
}

// rewritten changes a field, as anyone who has a copy of the mail can.
func rewritten(raw []byte, field, value string) []byte {
	return regexp.MustCompile(`(?m)^`+field+`: [^\r]*`).ReplaceAllLiteral(raw, []byte(field+": "+value))
}

func signingRig(t *testing.T) *rig {
	t.Parallel()
	r := newRig(t)
	r.options.LookupTXT = publishedKey
	return r
}

func TestAReplyNeedsNoPasswordFromAnyProviderAndActsOnce(t *testing.T) {
	r := signingRig(t)
	r.startLedger()
	last := r.say(yig, signOn)
	var want []string
	for provider := range providers {
		for encoding := range encodings {
			words := provider + " " + encoding
			raw := r.signed(note{from: yig, provider: provider, encoding: encoding, text: "NOTE " + words, answers: last})
			r.post(raw)
			r.post(raw)
			if !strings.Contains(strings.ToLower(providers[provider]), "message-id") {
				r.post(bytes.Replace(rewritten(raw, "Message-ID", "<again@example.org>"), []byte("Jan 2030"), []byte("Jan  2030"), 1))
			}
			r.wantReply(yig, hosted.OK)
			want = append(want, yig+": "+words)
		}
	}
	r.wantLedger(want...)
}

func TestMailToARivalNeverPassesAsOrders(t *testing.T) {
	r := signingRig(t)
	r.startLedger()
	old := r.say(yig, signOn)
	r.pass(hostedtest.Period)
	report, rivals := r.wantOne(yig, "report"), r.wantOne(gm, "report")
	subject := report.Get("Subject")
	for provider := range providers {
		subjects := []string{
			"FW: " + subject, "Fwd: RE: " + subject, "RE: FW: " + subject, "WG: " + subject, "Re: " + subject + " (fwd)", subject,
			"RE: [demo] report", "RE: " + old.Get("Subject"), "RE: " + rivals.Get("Subject"), "RE: our plans " + strings.TrimPrefix(subject, "[demo] report "),
		}
		if provider != "outlook" {
			subjects = []string{"FW: " + subject, "RE: " + subject}
		}
		for _, subject := range subjects {
			raw := r.signed(note{from: yig, provider: provider, to: gm, subject: subject, text: "SIGNON demo\nNOTE " + subject, answers: report})
			r.post(rewritten(raw, "To", LocalAddress))
			r.wantReply(yig, hosted.Refused)
			raw = r.signed(note{from: yig, provider: provider, to: gm, subject: subject, text: "NOTE " + subject, answers: report})
			r.post(append([]byte("Cc: "+LocalAddress+"\r\n"), raw...))
			r.wantReply(yig, hosted.Refused)
		}
	}
	r.wantLedger("deadline")
}

// startEnglandAndFrance serves a standard game called demo, in which yig is England and the GM is France.
func (r *rig) startEnglandAndFrance() (report letter) {
	r.start()
	r.say(gm, "CREATE demo "+password+" standard\nJOIN demo "+password+" France")
	r.say(yig, "JOIN demo "+password+" England\nSET FORMAT TEXT")
	r.say(gm, signOn+"SET FORMAT TEXT\nSTART")
	return r.wantOne(yig, "report")
}

func (r *rig) wantText(l letter, words string) {
	r.t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(l.text), " "), words) {
		r.t.Fatalf("want %q in:\n%s", words, l.text)
	}
}

func TestATagIsGoodForOnePhaseAndForRoutineCommands(t *testing.T) {
	r := signingRig(t)
	report := r.startEnglandAndFrance()
	reply := func(to letter, text string, result hosted.Result) letter {
		t.Helper()
		r.post(r.signed(note{from: yig, provider: "outlook", text: text, answers: to}))
		return r.wantReply(yig, result)
	}
	r.wantText(report, "SIGNON demo <password>")
	reply(report, "SIGNON demo <password>\nF Lon - Nth\nORDERS\nLIST\nPRESS TO France\nPeace?\nENDPRESS", hosted.OK)
	r.wantText(r.wantOne(gm, "press"), "Peace?")
	for _, command := range []string{"RESIGN", "SET DRAW", "SET PASSWORD stolen", "SET ADDRESS rival@example.org", "JOIN demo stolen"} {
		reply(report, command, hosted.Refused)
	}
	reply(report, signOn+"SET DRAW", hosted.OK)

	// The tag says what is answered, since anyone can change In-Reply-To.
	r.say(gm, signOn+"PRESS TO England\nWhere to?\nENDPRESS")
	r.post(rewritten(r.signed(note{from: yig, provider: "outlook", text: promise, answers: r.wantOne(yig, "press")}), "In-Reply-To", report.Get("Message-ID")))
	r.wantText(r.wantReply(yig, hosted.OK), "sent as press")

	r.say(gm, signOn+"PROCESS")
	next := r.wantOne(yig, "report")
	if strings.Contains(next.text, "SIGNON") {
		t.Errorf("a player who needed no password is asked for one:\n%s", next.text)
	}
	r.wantText(reply(report, "PRESS TO France\nToo late.\nENDPRESS", hosted.Refused), "not current")
	reply(next, "F Edi H", hosted.OK)
	r.say(gm, signOn+"SET PASSWORDS")
	reply(next, "F Edi H", hosted.Refused)
}

func TestBehindARelayThatRenamesMailAReplyIsStillToItsOwnMail(t *testing.T) {
	for _, subject := range []string{"", "Re: a subject of my own"} {
		t.Run(subject, func(t *testing.T) {
			r := signingRig(t)
			first := r.startEnglandAndFrance()
			reply := func(to letter, text string, result hosted.Result) letter {
				t.Helper()
				r.post(r.signed(note{from: yig, provider: "gmail", subject: subject, text: text, answers: to, relayed: true}))
				return r.wantReply(yig, result)
			}
			r.say(gm, signOn+"PROCESS\nPRESS TO England\nWhat will you do?\nENDPRESS")
			r.catchUp()
			mails := r.read(yig)
			report, press := mails[0], mails[len(mails)-1]
			reply(report, "F Lon H", hosted.OK)
			r.wantText(reply(first, "F Lon H", hosted.Refused), "no longer current")
			reply(press, promise, hosted.OK)
			r.wantText(r.wantOne(gm, "press"), "F Lon - Wal")

			// With only the thread's root left, the subject's tag settles it, or else nothing is done.
			press.Set("References", strings.Fields(press.Get("References"))[0])
			if subject == "" {
				r.wantText(reply(press, promise, hosted.OK), "sent as press")
			} else {
				r.wantText(reply(press, promise, hosted.Refused), "cannot tell which")
			}
		})
	}
}
