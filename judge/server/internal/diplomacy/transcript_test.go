package diplomacy

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// An entry of the transcript is a line at the margin, and the indented lines below it.
type entry struct {
	line int
	head []string
	body []string
}

func readTranscript(t *testing.T, path string) (entries []entry) {
	data, err := os.ReadFile(path)
	must(t, err)
	for i, line := range strings.Split(string(data), "\n") {
		switch text := strings.TrimSpace(line); {
		case text == "" || line[0] == '#':
		case line[0] == ' ':
			entries[len(entries)-1].body = append(entries[len(entries)-1].body, text)
		default:
			entries = append(entries, entry{line: i + 1, head: strings.Fields(strings.NewReplacer(",", "", "'s", "").Replace(text))})
		}
	}
	return entries
}

var confirmLine = regexp.MustCompile(`CONFIRM [A-Z0-9]{8,}`)

func TestTranscript(t *testing.T) {
	t.Parallel()
	p := openPost(t, t.TempDir(), epoch)
	seen := map[string]int{} // each person's mail before the last message or wait
	for _, e := range readTranscript(t, "../../../../testdata/transcripts/cthulhoid.txt") {
		if e.head[0] == "TO" {
			e.check(t, p.mailbox[e.head[1]][seen[e.head[1]]:])
			continue
		}
		for who, mails := range p.mailbox {
			seen[who] = len(mails)
		}
		if e.head[0] == "FROM" {
			p.send(e.draft(p))
			continue
		}
		at, err := time.Parse("AT Mon 2 Jan 2006 15:04 UTC", strings.Join(e.head, " "))
		must(t, err)
		p.runTo(at)
	}
}

func (e entry) draft(p *post) draft {
	d := draft{from: e.head[1], text: strings.Join(e.body, "\n")}
	for i, word := range e.head {
		switch word {
		case "unsigned":
			d.unsigned = true
		case "attaching":
			d.attached = shortMap()
		case "answering":
			d.answers = p.newest(d.from, e.head[i+2])
		}
	}
	if rest, found := strings.CutPrefix(d.text, "CONFIRM (code)"); found {
		d.text = confirmLine.FindString(p.newest(d.from, "").text) + rest
	}
	return d
}

// check wants a mail of the entry's kind and result that has each of its lines, and lacks each that starts with "(no)".
func (e entry) check(t *testing.T, mails []received) {
	var had []string
	for _, m := range mails {
		text := m.header.Get("Subject") + "\n" + m.text
		had = append(had, text)
		fits := strings.TrimSpace(m.kind()+" "+m.result()) == strings.Join(e.head[2:], " ")
		for _, line := range e.body {
			phrase, absent := strings.CutPrefix(line, "(no) ")
			fits = fits && strings.Contains(flat(text), flat(phrase)) != absent
		}
		if fits {
			return
		}
	}
	t.Fatalf("line %d: no mail fits %s. There were:\n%s", e.line, e.head, strings.Join(had, "\n-----\n"))
}
