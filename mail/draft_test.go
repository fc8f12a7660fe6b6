package mail_test

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/mail"
)

func draft() mail.Draft {
	return mail.Draft{From: judge, To: "player@example.org", ID: "1@example.org", Subject: "demo", Text: "Hello\n",
		Date: time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)}
}

// parsed reads a draft with the standard library, which shares no code with the writer.
func parsed(t *testing.T, d mail.Draft) (*netmail.Message, []byte) {
	t.Helper()
	raw, err := d.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(raw) {
		if len(line) > 1000 || bytes.ContainsFunc(bytes.TrimSuffix(line, []byte("\r\n")), func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
			t.Errorf("a server may refuse the line %q", line)
		}
	}
	m, err := netmail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	return m, raw
}

func outline(t *testing.T, contentType string, body io.Reader) string {
	t.Helper()
	kind, params, err := mime.ParseMediaType(contentType)
	if err != nil {
		t.Fatal(err)
	}
	if params["boundary"] == "" {
		return kind
	}
	var inner []string
	for parts := multipart.NewReader(body, params["boundary"]); ; {
		part, err := parts.NextPart()
		if err == io.EOF {
			return kind + "(" + strings.Join(inner, " ") + ")"
		} else if err != nil {
			t.Fatal(err)
		}
		inner = append(inner, outline(t, part.Header.Get("Content-Type"), part)+part.Header.Get("Content-Id"))
	}
}

func TestPicturesSitBesideTheirPage(t *testing.T) {
	d := draft()
	d.Pictures = []mail.File{{Name: "map@judge", Type: "image/png", Data: bytes.Repeat([]byte{0x89, 0}, 2000)}}
	d.Files = []mail.File{{Name: "récit.txt", Type: "text/plain", Data: []byte("é")}}
	for html, want := range map[string]string{
		"":                          "multipart/mixed(text/plain image/png text/plain)",
		`<img src="cid:map@judge">`: "multipart/mixed(multipart/alternative(text/plain multipart/related(text/html image/png<map@judge>)) text/plain)",
	} {
		d.HTML = html
		m, raw := parsed(t, d)
		if got := outline(t, m.Header.Get("Content-Type"), m.Body); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if _, again := parsed(t, d); !bytes.Equal(raw, again) {
			t.Error("a second try would send other bytes")
		}
		read, err := mail.Read(raw, nil)
		if err != nil || len(read.Files) != 2 || !bytes.Equal(read.Files[0].Data, d.Pictures[0].Data) || read.Files[1].Name != "récit.txt" {
			t.Errorf("read back %d files, %v", len(read.Files), err)
		}
	}
}

func TestAContentIDIsGivenADomainAndIsThisMailsAlone(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range []string{"1@example.org", "2@example.org"} {
		d := draft()
		d.ID, d.HTML, d.Pictures = id, `<img src="cid:map">`, []mail.File{{Name: "map", Type: "image/png"}}
		_, raw := parsed(t, d)
		cid := regexp.MustCompile(`Content-Id: <(map\.\w+@example\.org)>`).FindSubmatch(raw)
		if cid == nil || !bytes.Contains(raw, []byte(`"cid:`+string(cid[1])+`"`)) || seen[string(cid[1])] {
			t.Fatalf("got\n%s", raw)
		}
		seen[string(cid[1])] = true
	}
}

func TestAReplyAsksRobotsNotToAnswer(t *testing.T) {
	d := draft()
	d.AutoSubmitted, d.InReplyTo, d.References = mail.AutoReplied, "b@example.org", []string{"a@example.org", "b@example.org"}
	m, raw := parsed(t, d)
	for field, want := range map[string]string{"Auto-Submitted": "auto-replied", "X-Auto-Response-Suppress": "All",
		"In-Reply-To": "<b@example.org>", "References": "<a@example.org> <b@example.org>", "Message-Id": "<1@example.org>"} {
		if got := m.Header.Get(field); got != want {
			t.Errorf("%s is %q, want %q", field, got, want)
		}
	}
	if read, _ := mail.Read(raw, nil); !read.Automatic {
		t.Error("two judges would answer each other for ever")
	}
}

func TestTextStaysText(t *testing.T) {
	const sly = "é\r\nBcc: rival@example.org\r\n\r\n=?utf-8?q?=0A?="
	d := draft()
	d.Subject, d.FromName, d.InReplyTo, d.Header = sly+strings.Repeat("語", 500), sly, sly, map[string]string{"X-Game": sly}
	d.Text, d.Files = ".\n"+strings.Repeat("é", 2000)+"\n--=_mixed\n", []mail.File{{Name: sly, Type: sly}}
	m, raw := parsed(t, d)
	subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	if m.Header.Get("Bcc") != "" || err != nil || !strings.HasPrefix(subject, "é Bcc:") || strings.Contains(subject, "\n") {
		t.Errorf("got the header %q, %v", m.Header, err)
	}
	if read, err := mail.Read(raw, nil); err != nil || !slices.Equal(read.Lines, strings.Fields(d.Text)) {
		t.Errorf("read back %.20q, %v", read.Lines, err)
	}
	d.To = "a@example.org\r\nBcc: b@example.org"
	_, err = d.Bytes()
	wantError(t, err, "not a mail address")
}
