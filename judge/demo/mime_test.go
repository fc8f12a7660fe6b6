package demo_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"

	"cthulhoid/judge/server"
)

func TestEveryMessageOfAGameParsesInASecondParser(t *testing.T) {
	kinds := parseAll(t, filepath.Join(shortGame(t), "mail"))
	if sent := kinds[""]; kinds["report"] < 8*5 || sent == 0 || kinds["reply"] != sent {
		t.Errorf("want a year of reports and a reply to each message sent, got %v", kinds)
	}
}

func TestMailThatBotsNeverCauseParsesInASecondParser(t *testing.T) {
	const gm, player = "gm: SIGNON one secret\n", "player: SIGNON one secret\n"
	awkward := "Ïä! <b>&</b> =?utf-8?q?x?=\n.\n--\nFrom the deep " + strings.Repeat("ф", 400)
	messages := []string{
		"gm: HELP\nRULES", "gm: ", "gm: " + awkward, "gm: ROLL 3d6",
		"gm: CREATE one secret standard\nINVITE guest@example.org\nSET COMMENT Ïä! <b>", "player: JOIN one secret France",
		"watcher: OBSERVE one", gm + "START", "player: RESET PASSWORD one",
		player + "A Par – Bür\nA Mar - Spa\nPREVIEW\nMAP", player + "PRESS TO GM\n" + awkward, gm + "BROADCAST\n" + awkward,
		gm + "PREDICT\nEXPORT\nLOG", gm + "PROCESS", "watcher: HISTORY one\nSUMMARY one\nLIST", gm + "ROLLBACK", gm + "TERMINATE",
		"keeper: CREATE two secret coc",
	}
	judge, err := server.Open(t.TempDir(), server.Options{Address: "judge@example.org", NoConfirm: true, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer judge.Close()
	out := t.TempDir()
	if err := judge.Deliver(t.Context(), func(yield func([]byte, error) bool) {
		for i, message := range messages {
			from, text, _ := strings.Cut(message, ": ")
			if !yield(fmt.Appendf(nil, "From: %s@example.org\nTo: judge@example.org\nMessage-ID: <%d@example.org>\n"+
				"Subject: =?utf-8?q?=C3=8F=C3=A4!?=\nContent-Type: text/plain; charset=utf-8\n\n%s\n", from, i, text), nil) {
				return
			}
		}
	}, out); err != nil {
		t.Fatal(err)
	}
	if kinds := parseAll(t, out); kinds["reply"] != len(messages) || kinds["press"] < 2 || kinds["notice"] == 0 || kinds["report"] < 3*3 {
		t.Errorf("want a reply to each of %d messages, and mail of every other kind; got %v", len(messages), kinds)
	}
}

// parseAll counts a folder's messages by kind. The judge writes them with go-message, and enmime shares no code with that.
func parseAll(t *testing.T, dir string) map[string]int {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*.eml"))
	kinds, ids := map[string]int{}, map[string]bool{}
	for _, file := range files {
		raw := read(t, file)
		message, err := enmime.ReadEnvelope(bytes.NewReader(raw))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		faults := append(wireFaults(raw), contentFaults(message)...)
		if id := message.GetHeader("Message-ID"); id == "" || ids[id] {
			faults = append(faults, "no Message-ID of its own")
		}
		if len(faults) > 0 {
			t.Errorf("%s: %s", filepath.Base(file), strings.Join(faults, "; "))
		}
		ids[message.GetHeader("Message-ID")] = true
		kinds[message.GetHeader("X-Cthulhoid-Kind")]++
	}
	return kinds
}

func wireFaults(raw []byte) []string {
	for line := range bytes.Lines(raw) {
		if len(line) > 1000 || !bytes.HasSuffix(line, []byte("\r\n")) || bytes.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			return []string{"a line that not every server carries: " + string(line)}
		}
	}
	return nil
}

func contentFaults(message *enmime.Envelope) (faults []string) {
	for _, err := range message.Errors {
		faults = append(faults, err.Error())
	}
	if to, err := message.AddressList("To"); err != nil || len(to) != 1 {
		faults = append(faults, "not exactly one To")
	}
	if _, err := message.Date(); err != nil || message.Text == "" {
		faults = append(faults, "no Date, or no text")
	}
	if len(message.HTML) > 100_000 {
		faults = append(faults, "HTML over 100 KB")
	}
	shown := regexp.MustCompile(`"cid:([^"]+)"`).FindAllStringSubmatch(message.HTML, -1)
	if message.GetHeader("X-Cthulhoid-Kind") == "report" && len(shown) == 0 {
		faults = append(faults, "a report with no map")
	}
	for _, cid := range shown {
		part := message.Root.DepthMatchFirst(func(p *enmime.Part) bool { return p.ContentID == cid[1] })
		if part == nil {
			faults = append(faults, "no part for "+cid[0])
		} else if _, err := png.DecodeConfig(bytes.NewReader(part.Content)); err != nil || len(part.Content) > 300_000 {
			faults = append(faults, cid[0]+" is no PNG of at most 300 KB")
		}
	}
	return faults
}
