package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/script"
)

var update = flag.Bool("update", false, "rewrite the golden reports in testdata")

// Each golden file is all the reports that one reader gets of a scripted game.
func TestGoldenReports(t *testing.T) {
	for _, c := range []struct {
		game   string
		reader board.Power
	}{{"cthulhoid", board.Yig}, {"cthulhoid", board.Observer}, {"standard", board.Austria}} {
		name := c.game + "-" + strings.ToLower(c.reader.String()) + ".txt"
		t.Run(name, func(t *testing.T) {
			turns := replay(t, filepath.Join("testdata", c.game+".script"))
			mails := []report.Body{report.Opening(mailing, turns[0].Before().ViewFor(c.reader))}
			for _, turn := range turns {
				mails = append(mails, report.Season(mailing, turn.ReportFor(c.reader)))
			}
			var got strings.Builder
			for _, mail := range append(mails, finalReport(t, mailing, turns, c.reader)) {
				got.WriteString("######## Subject: " + mail.Subject + "\n\n" + mail.Text + "\n")
			}
			golden(t, filepath.Join("testdata", name), got.String())
		})
	}
}

func replay(t *testing.T, path string) (turns []*judge.Turn) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	game, err := script.Parse(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	steps, _, err := game.Play()
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range steps {
		if step.Turn == nil {
			t.Fatalf("%s was not played", step.Phase)
		}
		turns = append(turns, step.Turn)
	}
	return turns
}

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs; if that is meant, run go test -update (-want +got):\n%s", path, diff)
	}
}
