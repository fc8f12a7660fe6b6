package reply

import (
	"reflect"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
)

func asItIs(f hosted.Fault) hosted.Fault { return f }

func TestPartsFollowTheSummaryAndTextStaysText(t *testing.T) {
	page := hosted.Body{Text: "A map.", HTML: `<img src="cid:map">`, Pictures: []hosted.Picture{{ID: "map"}}}
	d := Draft{Reply: hosted.Reply{Parts: []hosted.Body{page, {Text: "a & b"}, page}}}
	d.Say("<All> in.")
	body := d.Body(asItIs)
	if !strings.Contains(body.HTML, "<p>&lt;All&gt; in.</p>") || !strings.HasSuffix(body.HTML, "a &amp; b</pre>\n"+page.HTML) {
		t.Errorf("the HTML is %s", body.HTML)
	}
	if len(body.Pictures) != 1 || body.Text != "<All> in.\n\nA map.\n\na & b\n\nA map.\n" {
		t.Errorf("got %+v", body)
	}
}

func TestAReplyRepeatsShortPartsButNotBulkyOnes(t *testing.T) {
	roll, rules := hosted.Body{Text: "You roll 3."}, hosted.Body{Text: strings.Repeat("A rule. ", longestRepeated)}
	var d Draft
	for range 2 {
		d.Gather("", &hosted.Call{Reply: hosted.Reply{Parts: []hosted.Body{roll, rules}}})
	}
	if want := []hosted.Body{roll, rules, roll}; !reflect.DeepEqual(d.Parts, want) {
		t.Errorf("the reply has %d parts", len(d.Parts))
	}
}

func TestATablesLastVerdictStands(t *testing.T) {
	var d Draft
	for _, v := range []verdict{{"one", "Not ready."}, {"two", "Not ready. Paused."}, {"one", "Ready."}} {
		d.Gather(v.table, &hosted.Call{Reply: hosted.Reply{Verdict: v.text}})
	}
	if got := d.Body(asItIs).Text; got != "Not ready. Paused.\n\nReady.\n" {
		t.Errorf("got %q", got)
	}
}
