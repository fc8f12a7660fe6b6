package prose_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"cthulhoid/mail"
)

const samples = "../../../../testdata/mail"

var (
	words = regexp.MustCompile(`[a-z]+7?`)
	meant = []string{"signon edemo tentacle7", "f lon nth", "f edi nwg", "a lvp yor"}
)

// acting gives the commands that a message holds, as bare words.
func acting(m *mail.Message) []string {
	var commands []string
	for _, line := range slices.Concat(m.Lines, m.Footer) {
		if reader.IsCommand(line) {
			commands = append(commands, strings.Join(words.FindAllString(strings.ToLower(line), -1), " "))
		}
	}
	return commands
}

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(samples, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheSampleMessages(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(readFile(t, "expected.tsv"))), "\n")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		t.Run(cells[0], func(t *testing.T) {
			m, err := reader.Mail().Read(readFile(t, cells[0]))
			if m.Automatic != (cells[1] == "silent") {
				t.Errorf("Automatic is %v", m.Automatic)
			}
			if slices.Equal(acting(m), meant) != (cells[1] == "orders") || cells[1] == "orders" && m.From != "england@example.org" {
				t.Errorf("%s\nfrom %q, read %q, %v", cells[2], m.From, m.Lines, err)
			}
			if cells[1] != "orders" && len(acting(m)) > 0 && !strings.Contains(cells[2], "wrong password") {
				t.Errorf("%q would act", acting(m))
			}
		})
	}
}

// FuzzRead checks that any bytes give a refusal or clean lines within the limits.
func FuzzRead(f *testing.F) {
	files, _ := filepath.Glob(filepath.Join(samples, "*.eml"))
	for _, file := range files {
		f.Add(readFile(f, filepath.Base(file)))
	}
	for _, layout := range layouts() {
		f.Add(layout)
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		m, err := reader.Mail().Read(raw)
		lines := slices.Concat(m.Lines, m.Footer)
		if (err != nil || m.Automatic) && len(lines) > 0 || len(m.Lines) > 2000 {
			t.Fatalf("%d lines with error %v and Automatic %v", len(lines), err, m.Automatic)
		}
		for _, text := range append(lines, m.Subject, m.ID) {
			if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
				t.Fatalf("%q is not clean text", text)
			}
		}
		if m.From == "" {
			return
		}
		answer := mail.Draft{From: "judge@localhost", To: m.From, Subject: m.Subject, ID: "1@localhost", InReplyTo: m.ID, References: m.Answers}
		if _, err := answer.Bytes(); err != nil {
			t.Fatalf("it cannot be answered: %v", err)
		}
	})
}
