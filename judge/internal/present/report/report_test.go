package report_test

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/view"
)

func TestEveryReportOfWholeGames(t *testing.T) {
	for seed := range seeds() {
		for _, variant := range []board.Variant{board.Cthulhoid, board.Standard} {
			turns := playOut(t, variant, seed, 80)
			for _, reader := range append(variant.Powers(), board.Observer, board.GM) {
				t.Run(fmt.Sprint(variant, "/", seed, "/", reader), func(t *testing.T) {
					first := turns[0].Before().ViewFor(reader)
					checkMail(t, report.Opening(mailing, first), first)
					for _, turn := range turns {
						r := turn.ReportFor(reader)
						body := report.Season(mailing, r)
						checkMail(t, body, r.After)
						checkResults(t, body, r)
					}
					checkForm(t, finalReport(t, mailing, turns, reader))
				})
			}
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// blunder matches what a missing name or a wrong format leaves behind.
var blunder = regexp.MustCompile(`%!|unknown place|Nobody|\(\)| [,.;]|[^s]'s[,.]|^'s| 's|\.\.| 0 against|against 0`)

func checkForm(t *testing.T, body report.Body) {
	t.Helper()
	for line := range strings.SplitSeq(body.Text, "\n") {
		if utf8.RuneCountInString(line) > 72 || strings.HasSuffix(line, " ") || blunder.MatchString(line) {
			t.Fatalf("%s has the line %q", body.Subject, line)
		}
	}
	if len(body.HTML) > 90_000 || len(body.Pictures) == 0 {
		t.Fatalf("%s has %d bytes of HTML and %d pictures", body.Subject, len(body.HTML), len(body.Pictures))
	}
	for _, picture := range body.Pictures {
		if strings.Count(body.HTML, `"cid:`+picture.ID+`"`) != 1 {
			t.Fatalf("%s does not show %s once", body.Subject, picture.Alt)
		}
	}
}

// checkMail also sends back the lines to copy, which must be a full set of legal orders.
func checkMail(t *testing.T, body report.Body, v *view.View) {
	t.Helper()
	checkForm(t, body)
	if v.Phase.IsZero() {
		return
	}
	if !strings.Contains(oneLine(body.Text), "Deadline: Fri 7 Mar 2031, 13:00 EST") {
		t.Fatalf("no deadline in the reader's zone:\n%s", body.Text)
	}
	sheet := v.NewSheet()
	for _, line := range toCopy(body) {
		for _, receipt := range sheet.Read(line) {
			if receipt.Err != nil || receipt.Warning != "" {
				t.Fatalf("%s offers %q, which draws: %v %s", body.Subject, line, receipt.Err, receipt.Warning)
			}
		}
	}
	if warnings := sheet.Warnings(); warnings != nil {
		t.Fatalf("the lines to copy draw %q:\n%s", warnings, body.Text)
	}
	checkQuotedExamples(t, body, v)
	if missing := sheet.Missing(); len(missing) > 0 {
		t.Fatalf("the lines to copy leave out %v:\n%s", missing, body.Text)
	}
}

var quotation = regexp.MustCompile(`"([^"]+)"`)

// checkQuotedExamples files each order that the prose quotes.
func checkQuotedExamples(t *testing.T, body report.Body, v *view.View) {
	t.Helper()
	for _, quoted := range quotation.FindAllStringSubmatch(oneLine(body.Text), -1) {
		example := quoted[1]
		if strings.Contains(example, "UNIT") || strings.Contains(example, "PLACE") {
			continue
		}
		sheet := v.NewSheet()
		receipts := sheet.Read(example)
		if len(receipts) != 1 || receipts[0].Err != nil || receipts[0].Warning != "" || sheet.Warnings() != nil {
			t.Fatalf("%s gives the example %q, which draws %+v %q", body.Subject, example, receipts, sheet.Warnings())
		}
	}
}

func toCopy(body report.Body) []string {
	if !strings.Contains(body.Text, "Copy the lines below") {
		return nil
	}
	paragraphs := strings.Split(strings.TrimSpace(body.Text), "\n\n")
	return strings.Split(paragraphs[len(paragraphs)-1], "\n")
}

func checkResults(t *testing.T, body report.Body, r *view.Report) {
	t.Helper()
	text := oneLine(body.Text)
	for _, result := range r.Results {
		want := r.After.Format(result.Order) + " "
		if result.Verdict.Failed() || result.Dislodged {
			want = "! " + want
		}
		wants := []string{want}
		if battles := []board.Verdict{board.Bounced, board.Repelled, board.Opposed}; slices.Contains(battles, result.Verdict) && !result.Against.Unit.IsZero() {
			wants = append(wants, fmt.Sprintf("%d against %d", result.Ours.Strength(), result.Against.Strength()))
		}
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Fatalf("no %q for %+v in\n%s", want, result, body.Text)
			}
		}
	}
	// With nothing hidden, the figures must account for every result.
	if r.After.Viewer == board.GM && (strings.Contains(text, "something unseen took part") || strings.Contains(text, "an unseen unit")) {
		t.Fatalf("the strengths do not add up:\n%s", body.Text)
	}
}

func TestAFleetThatEntersASeaBehindAnotherClaimsNoVictory(t *testing.T) {
	turns := replay(t, "testdata/stack.script")
	text := oneLine(report.Text(turns[0].ReportFor(board.Observer)))
	for _, want := range []string{"F#1 SCS - ECS moved and dislodged Yig's F ECS, 2 against 1", "F#2 SCS - ECS moved behind F#1 SCS, which won"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestEveryWithholderAndEverySealedUnitIsNamed(t *testing.T) {
	turns := replay(t, "testdata/canal.script")
	text := oneLine(report.Text(turns[0].ReportFor(board.Observer)))
	for _, want := range []string{
		"F EMS - RED barred at the canal: Nyogtha's A Cai and Glaaki's A Sin gave no permit",
		"F CAR - SEP barred at the canal: Glaaki's A Bog gave no permit",
		"sealed Cthulhu's F#1 GOM", "sealed Cthulhu's F#2 GOM",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestTheButtonsHoldTheOrdersAndThePage(t *testing.T) {
	c := mailing
	c.Judge, c.Page, c.NeedsPassword, c.Pending = "judge+x@example.org", "https://example.org/g/arkham", true, []string{"F Lon - Nth"}
	body := report.Opening(c, start(t, board.Standard, 1).ViewFor(board.England))
	page, err := html.Parse(strings.NewReader(body.HTML))
	if err != nil {
		t.Fatal(err)
	}
	var links []string
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && node.Data == "a" {
			links = append(links, node.Attr[0].Val)
		}
	}
	if len(links) != 2 || links[1] != c.Page || !strings.Contains(body.Text, c.Page) {
		t.Fatalf("the links are %q", links)
	}
	mailto, err := url.Parse(links[0])
	if err != nil {
		t.Fatal(err)
	}
	want := "SIGNON arkham <password>\r\nPHASE Spring 1901 Movement\r\nF Edi H\r\nA Lvp H\r\nF Lon - Nth\r\n"
	if got := mailto.Query().Get("body"); got != want || mailto.Opaque != "judge%2Bx@example.org" || strings.Contains(links[0], "+") {
		t.Errorf("%s holds %q, want %q", links[0], got, want)
	}
	if toCopy(body)[0] != "SIGNON arkham <password>" {
		t.Errorf("the lines to copy are %q", toCopy(body))
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `<b id="x">&amp;</b>`
	awkward := markup + "\r\nA Paz - Ama\x1b[2J\u202e" + strings.Repeat("w", 200)
	c := mailing
	c.Game, c.Comment, c.Notes = markup, awkward, []string{awkward}
	c.Players = map[board.Power]string{board.Yig: awkward}
	body := report.Opening(c, start(t, board.Cthulhoid, 1).ViewFor(board.Yig))

	page, err := html.Parse(strings.NewReader(doc.Page(body.Subject, body.HTML)))
	if err != nil {
		t.Fatal(err)
	}
	shown := 0
	for node := range page.Descendants() {
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "id" }) {
			t.Errorf("a user's text became the element %s", node.Data)
		}
		if node.Type == html.TextNode {
			shown += strings.Count(node.Data, markup)
		}
	}
	if shown != 5 {
		t.Errorf("want the text in the page's title, the seat, the note, the comment and the players; got it %d times", shown)
	}
	for line := range strings.SplitSeq(body.Subject+"\n"+body.Text, "\n") {
		if strings.ContainsAny(line, "\r\x1b\u202e") || strings.HasPrefix(line, "A Paz") || utf8.RuneCountInString(line) > 72 {
			t.Errorf("the text has the line %q", line)
		}
	}
}

func TestCopyingUndoesNoOrderAlreadySent(t *testing.T) {
	c := mailing
	c.Pending = []string{"A Par - Bur"}
	lines := toCopy(report.Position(c, start(t, board.Standard, 1).ViewFor(board.France)))
	if slices.Sort(lines); !slices.Equal(lines, []string{"A Mar H", "A Par - Bur", "F Bre H"}) {
		t.Errorf("got %q", lines)
	}
}

func TestAPlayerWhoseOrdersAreInIsNotAskedAgain(t *testing.T) {
	c := mailing
	for _, order := range []string{"A Par - Bur", "A Mar H", "F Bre - MAO"} {
		c.Pending = append(c.Pending, order)
		text := report.Position(c, start(t, board.Standard, 1).ViewFor(board.France)).Text
		if strings.Contains(text, "Reply with orders") == (len(c.Pending) == 3) {
			t.Errorf("with %q on file:\n%s", c.Pending, text)
		}
	}
}

func TestAReaderOfTextGetsTheSameWordsAndNothingElse(t *testing.T) {
	r := playOut(t, board.Standard, 1, 1)[0].ReportFor(board.Italy)
	c := mailing
	c.TextOnly = true
	plain, rich := report.Season(c, r), report.Season(mailing, r)
	if plain.Text != rich.Text || plain.HTML != "" || len(plain.Pictures) > 0 {
		t.Errorf("got %d bytes of HTML, %d pictures and\n%s", len(plain.HTML), len(plain.Pictures), plain.Text)
	}
}

func TestALongGamesLastReportFitsAndLosesNoTurn(t *testing.T) {
	turns := slices.Repeat(playOut(t, board.Standard, 2, 40), 12)
	body := finalReport(t, mailing, turns, board.Russia)
	checkForm(t, body)
	if told := strings.Count(body.Attachments[0].Text, "=\n"); told != len(turns) {
		t.Errorf("the history has %d of %d turns", told, len(turns))
	}
}

func BenchmarkSeason(b *testing.B) {
	var crowded *view.Report
	for _, turn := range playOut(b, board.Cthulhoid, 1, 25) {
		if turn.Played().Step == board.Movement {
			crowded = turn.ReportFor(board.Yig)
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		report.Season(mailing, crowded)
	}
}
