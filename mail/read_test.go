package mail_test

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mail"
)

const heading = "From: player@example.org\nTo: judge@example.org\n"

func crlf(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", "\r\n")) }

func isMove(line string) bool { return strings.HasPrefix(line, "MOVE") }

func mustRead(t *testing.T, text string) *mail.Message {
	t.Helper()
	m, err := mail.Read(crlf(text), isMove)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func TestTheHeaderIsRead(t *testing.T) {
	m := mustRead(t, `From: =?x-odd?Q?Player=2C_A?= <Player@Example.ORG>
Reply-To: other@example.org
Subject: =?iso-8859-1?Q?caf=E9=0D=0ABcc:_x?=
Message-ID: <new@example.org> (a comment)
In-Reply-To: <third@example.org>
References: <first@example.org>
 <second@example.org> <third@example.org>

hello`)
	got := []string{m.From, m.Subject, m.ID, strings.Join(m.Answers, " ")}
	want := []string{"player@example.org", "café Bcc: x", "new@example.org", "third@example.org second@example.org first@example.org"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMessageNeedsOneSender(t *testing.T) {
	for header, cause := range map[string]string{
		"To: judge@example.org":                    "no From",
		"From: a@example.org\nFrom: b@example.org": "more than one From",
		"From: a@example.org, b@example.org":       "more than one From",
		"From: a@example.org <b@example.org>":      "not a mail address",
		"From: somebody":                           "not a mail address",
	} {
		m, err := mail.Read(crlf(header+"\n\nMOVE"), nil)
		if wantError(t, err, cause); m.From != "" || m.Lines != nil {
			t.Errorf("%q gave %+v", header, m)
		}
	}
	if m := mustRead(t, "From: Player, A. [home] <a@example.org>\n\nMOVE"); m.From != "a@example.org" {
		t.Errorf("an unquoted name gave %q", m.From)
	}
}

func TestWhatIsLeftOutIsOwnedUpTo(t *testing.T) {
	m := mustRead(t, heading+"\nMOVE one\n> MOVE two\n\nRegards\nA. Player\nSent from my iPhone\n")
	if !slices.Equal(m.Lines, []string{"MOVE one"}) || !slices.Equal(m.Footer, []string{"Regards", "A. Player"}) || !m.Quoted || m.Forwarded {
		t.Errorf("got %+v", m)
	}
	if m := mustRead(t, heading+"\n---------- Forwarded message ---------\nMOVE"); m.Lines != nil || !m.Forwarded {
		t.Errorf("got %+v", m)
	}
}

func TestTheDigestTellsMessagesButNotDeliveriesApart(t *testing.T) {
	const message = heading + "Message-ID: <1@example.org>\n\nMOVE one\n"
	digest := mustRead(t, message).Digest
	if mustRead(t, "Received: by a relay\n"+message+" \n").Digest != digest {
		t.Error("a second delivery differs")
	}
	for _, change := range [][2]string{{"<1@", "<2@"}, {"one", "two"}, {"player@", "rival@"}} {
		if mustRead(t, strings.Replace(message, change[0], change[1], 1)).Digest == digest {
			t.Errorf("%q makes no difference", change)
		}
	}
}

func TestRobotsAreKnown(t *testing.T) {
	for field, want := range map[string]bool{
		"Auto-Submitted: auto-replied":                   true,
		"Auto-Submitted: (why) Auto-Generated; id=1":     true,
		"Return-Path: < >":                               true,
		"Precedence: Bulk":                               true,
		"List-Id: <club.example.org>":                    true,
		"X-Autoreply: yes":                               true,
		"Content-Type: multipart/report; boundary=b":     true,
		"Subject: Automatic reply: demo":                 true,
		"From: MAILER-DAEMON":                            true,
		"From: owner-club@example.org":                   true,
		"From: club-request@example.org":                 true,
		"Auto-Submitted: no (sent by hand)":              false,
		"X-Auto-Response-Suppress: All":                  false,
		"Precedence: first-class":                        false,
		"Disposition-Notification-To: me@example.org":    false,
		"Subject: I am out of the office, so my orders:": false,
	} {
		header := heading
		if strings.HasPrefix(field, "From") {
			header = ""
		}
		if m := mustRead(t, header+field+"\n\nMOVE"); m.Automatic != want || (m.Lines == nil) != want {
			t.Errorf("%s: Automatic is %v, with %q", field, m.Automatic, m.Lines)
		}
	}
}

func TestBouncesSayWhatFailed(t *testing.T) {
	const report = `From: MAILER-DAEMON@example.org
Content-Type: multipart/report; boundary=b

--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; Lost@example.org
Action: failed
Diagnostic-Code: smtp; 550 no such
 user
--b
Content-Type: text/rfc822-headers

Message-ID: <7@example.org>
--b--`
	lost := &mail.Bounce{Recipient: "lost@example.org", Reason: "550 no such user", ID: "7@example.org"}
	for text, want := range map[string]*mail.Bounce{
		report: lost,
		strings.Replace(report, "failed", "delayed", 1):                                                         nil,
		"From: MAILER-DAEMON@example.org\n\n<lost@example.org>:\n550 no such user\nMessage-ID: <7@example.org>": lost,
		heading + "Auto-Submitted: auto-replied\n\nI am away until 550 AD.":                                     nil,
	} {
		if got := mustRead(t, text).Bounce; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v from\n%s", got, want, text)
		}
	}
}

func TestEncryptedMailIsRefused(t *testing.T) {
	for _, rest := range []string{
		"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nVersion: 1\n--b--",
		"Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nMIAG",
		"\n-----BEGIN PGP MESSAGE-----\n\nhF4D",
	} {
		_, err := mail.Read(crlf(heading+rest), nil)
		wantError(t, err, "encrypted")
	}
}

func nested(depth int) string {
	var text strings.Builder
	for i := range depth {
		fmt.Fprintf(&text, "Content-Type: multipart/mixed; boundary=b%d.\n\n--b%[1]d.\n", i)
	}
	return text.String() + "\nMOVE\n"
}

func TestAMessageMayReachEachLimit(t *testing.T) {
	attached := heading + "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nMOVE\n--b\nContent-Type: image/png\n\n"
	for name, text := range map[string]string{
		"lines":                 heading + "\n" + strings.Repeat("MOVE\n", 2000),
		"bytes":                 heading + "\nMOVE" + strings.Repeat("x", 256<<10-4),
		"depth":                 heading + nested(20),
		"a long quote":          heading + "\nMOVE\n" + strings.Repeat("> "+strings.Repeat("x", 70)+"\n", 10_000),
		"a picture in the page": heading + page + `MOVE<img src="data:image/png;base64,` + strings.Repeat("AAAA", 1<<20) + `">`,
		"size":                  attached + strings.Repeat("x", mail.MaxSize-len(crlf(attached))),
	} {
		if m, err := mail.Read(crlf(text), isMove); err != nil || !isMove(m.Lines[0]) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPicturePastedIntoThePageIsAFile(t *testing.T) {
	img := `<img src="data:image/png;base64,bWFw">`
	m, err := mail.Read(crlf(heading+page+"MOVE"+img+`<blockquote type="cite">`+img+"</blockquote>"), isMove)
	if err != nil || len(m.Files) != 2 {
		t.Fatalf("got %+v, %v", m, err)
	}
	if own, quoted := m.Files[0], m.Files[1]; string(own.Data) != "map" || own.Type != "image/png" || own.Incidental || !quoted.Incidental {
		t.Errorf("got %+v", m.Files)
	}
}

const page = "Content-Type: text/html\n\n"

// excesses are messages past a limit, each made only when it is needed.
var excesses = []struct {
	name, start, repeated string
	times                 int
	cause                 string
}{
	{"size", "\n", "x", mail.MaxSize, "25 MB"},
	{"one line too many", "\n", "MOVE\n", 2001, "2,000 lines"},
	{"one byte too many", "\n", "x", 256<<10 + 1, "256 KB"},
	{"empty lines", "\n", "\n", 12 << 20, "2,000 lines"},
	{"one level too deep", nested(21), "", 0, "20 levels"},
	{"deep and large", nested(1000), "x", 20 << 20, "20 levels"},
	{"parts", "Content-Type: multipart/mixed; boundary=b\n\n", "--b\n\n", 3 << 20, "too many MIME parts"},
	{"fields", "", "X-Field: x\n", 1 << 20, "header is too long"},
	{"one field", "Subject: ", "x", 20 << 20, "header is too long"},
	{"parts' fields", "Content-Type: multipart/mixed; boundary=b\n\n", "--b\n" + strings.Repeat("X-Field: x\n", 1900) + "\n", 499, "header is too long"},
	{"stray lines", "Content-Type: multipart/mixed; boundary=b\n\n", "--b\nX-Field: x\n" + strings.Repeat("yyyyyyyyyyyyyyyyyyyyyyy\n", 1900), 499, "too long"},
	{"one tag", page + "<p ", "a\t", 1 << 19, "too long"},
	{"tags", page, "<b>", 1 << 19, "too long"},
	{"breaks", page, "x<br>", 1 << 18, "too long"},
	{"entities", page, "&amp;", 1 << 20, "too long"},
	{"attributes", page, "<p a b c d e f g h>", 20_000, "too long"},
	{"classes", page, `<p class="` + strings.Repeat("a ", 1000) + `">`, 1000, "too long"},
	{"near-attributions", "\n", "2029: a@b " + strings.Repeat("-- wrot 1.2 ", 38) + "\n", 4000, "256 KB"},
	{"attached texts", "Content-Type: multipart/mixed; boundary=b\n\n",
		"--b\nContent-Disposition: attachment\n\n" + strings.Repeat("On: 2029 a@b -- wrot 1.2 -- wrot 1.2 -- wrot 1.2 -- wrot 1.2 -- wrot\n", 1500), 100, "256 KB"},
	{"shifted runs", "Content-Type: text/html; charset=utf-7\n\n", "+AHg-", 1 << 20, "too long"},
}

func TestAMessagePastALimitIsRefusedInLittleMemory(t *testing.T) {
	// The race detector makes sync.Pool drop regexp's buffers, which would swamp the count.
	build, _ := debug.ReadBuildInfo()
	counted := !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	for _, e := range excesses {
		t.Run(e.name, func(t *testing.T) {
			raw := append(crlf(heading+e.start), bytes.Repeat(crlf(e.repeated), e.times)...)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			m, err := mail.Read(raw, isMove)
			runtime.ReadMemStats(&after)
			if wantError(t, err, e.cause); m.From != "player@example.org" || m.Lines != nil {
				t.Errorf("from %q, with %d lines", m.From, len(m.Lines))
			}
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; counted && used > 128 {
				t.Errorf("it took %d MB", used)
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, e := range excesses {
		b.Run(e.name, func(b *testing.B) {
			raw := append(crlf(heading+e.start), bytes.Repeat(crlf(e.repeated), e.times)...)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := mail.Read(raw, isMove); err == nil {
					b.Fatal("it was not refused")
				}
			}
		})
	}
}
