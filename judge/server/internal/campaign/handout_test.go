package campaign

import (
	"os"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
)

const (
	png     = "\x89PNG\r\n\x1a\n a letter"
	story   = "SAY\nThe desk is empty.\nEND SAY\n"
	whisper = "WHISPER Ann\nYou pocket it.\nEND SAY\n"
)

func investigator(t *testing.T) string {
	file, err := os.ReadFile("../../../../rpg/testdata/dhole.json")
	must(t, err)
	return string(file)
}

func (r *rig) wantFile(p post, name, content string, readers ...string) {
	r.t.Helper()
	var got post
	for _, l := range p {
		if l.files[name] == content {
			got = append(got, l)
		}
	}
	r.wantReaders(got, readers...)
}

func TestWhoGetsAFile(t *testing.T) {
	r := atPlay(t)
	for _, c := range []struct {
		from, lines string
		readers     []string
		says        string
	}{
		{keeper, story, []string{ann, bob, watcher}, "Handout: letter.png"},
		{keeper, whisper + whisper, []string{ann}, ""},
		{ann, "WHISPER Keeper\nMy diary.\nEND SAY", []string{keeper}, ""},
		{keeper, story + whisper + "HANDOUT letter TO Bob", []string{bob}, ""},
		{keeper, story + "HANDOUT letter.png TO Nobody", nil, "is no reader"},
		{keeper, story + whisper, nil, "Nothing was done. This mail has stories for different readers"},
		{keeper, story + "HANDOUT leter.png TO Ann", nil, "Nothing was done"},
		{keeper, story + "HANDUOT letter.png TO Ann", nil, "Nothing was done"},
		{keeper, story + "give letter.png to Ann", nil, "Nothing was done"},
		{keeper, story + "SIGNON crypt " + password(keeper) + "\n" + whisper, nil, "signs on more than once"},
		{keeper, "ROLL 1d6", nil, "letter.png went to nobody"},
		{keeper, "WHISPER Nobody\nHm.\nEND SAY", nil, "letter.png went to nobody"},
	} {
		out := r.attach(c.from, c.lines, "letter.png", png+c.lines)
		r.wantFile(out, "letter.png", png+c.lines, c.readers...)
		r.want(out.to(c.from), c.says)
	}
}

func TestAHandoutIsKeptForThoseWhoWereGivenIt(t *testing.T) {
	r := atPlay(t)
	if l := r.attach(keeper, whisper, "image.png", png).to(ann); !strings.Contains(l.html, `src="cid:image.png@`) {
		t.Errorf("the picture is not inline:\n%s", l.html)
	}
	r.attach(keeper, story, "image.png", png+"2")
	r.want(r.do(ann, "HANDOUTS").to(ann), "image.png (1 KB) image-2.png")
	r.wantNot(r.do(bob, "HANDOUTS").to(bob), "image-2")
	r.wantFile(r.do(ann, "HANDOUT image.png"), "image.png", png, ann)
	r.wantFile(r.do(bob, "HANDOUT image.png"), "image.png", png+"2", bob)
	// Ann's mail program sends back what she was sent.
	out := r.attach(ann, story, "image.png", png)
	r.wantFile(out, "image.png", png)
	r.want(out.to(ann), "came from the judge")
	r.wantFile(r.do(ann, "HANDOUT image.png TO Bob"), "image.png", png, bob, keeper)
}

func TestAPageIsOnlyEverAFile(t *testing.T) {
	const page = "<html><script>alert(1)</script>"
	r := atPlay(t)
	l := r.attach(ann, "SAY\n<b>[1] Ann: Critical</b>\nEND SAY", "a.html", page, "b.png", page, "c.svg", "<svg/>").to(bob)
	for _, name := range []string{"a.html", "b.png", "c.svg"} {
		if l.types[name] != "application/octet-stream" {
			t.Errorf("%s is sent as %q", name, l.types[name])
		}
	}
	if strings.Contains(l.html, "<script") || strings.Contains(l.html, "<img") || !strings.Contains(l.html, "&lt;b&gt;[1] Ann") {
		t.Error(l.html)
	}
}

func TestPastALimitTheMailIsRefusedWhole(t *testing.T) {
	r := atPlay(t)
	before := r.state()
	out := r.attach(keeper, story+"DAMAGE 1 AT Ann", "reel.bin", strings.Repeat("x", mostMailBytes+1))
	r.want(out.to(keeper), "Nothing was done", "10 MB")
	if r.wantReaders(out, keeper); r.state() != before {
		t.Error("the campaign has changed")
	}
	full := campaign{Handouts: []handout{{file: file{Size: mostCampaignBytes}}}}
	if err := full.checkRoom(full.readAttachments(&member{}, []hosted.File{{Data: []byte(png)}})); err == nil || !strings.Contains(err.Error(), "200 MB") {
		t.Errorf("a full campaign says %v", err)
	}
}

func TestAnImportAwaitsApprovalAndIsNoHandout(t *testing.T) {
	r := atPlay(t)
	out := r.attach(bob, "IMPORT AS Nora\n"+story, "nora.json", investigator(t))
	r.want(out.to(bob), "Library Use 70", "Left out: Portrait")
	r.wantFile(out, "nora.json", investigator(t))
	r.do(keeper, "APPROVE Nora")
	r.want(r.do(bob, "CHECK Latin AS Nora").to(ann), "Language (Latin) 21")
	r.want(r.attach(keeper, "IMPORT", "nora.json", investigator(t)).to(keeper), "Nora Quéré")
	r.want(r.try(bob, "IMPORT").to(bob), "attach the JSON")
}

func TestOnlyTheSendersOwnPicturesAreHandouts(t *testing.T) {
	r := atPlay(t)
	for id, markup := range map[string]string{
		"own": `<img src="cid:own">`, "quoted": `<blockquote type="cite"><img src="cid:quoted"></blockquote>`,
		"history": `<div id="divRplyFwdMsg">From: judge</div><img src="cid:history">`, "gmail": `<div class="gmail_signature"><img src="cid:gmail"></div>`,
		"outlook": `<div id="Signature"><img src="cid:outlook"></div>`, "dashes": `<p>-- </p><p>Kim <img src="cid:dashes"></p>`,
	} {
		lines := "SIGNON crypt " + password(keeper) + "\nSAY\nIt reads:\n--\nCome.\nEND SAY\n"
		raw, err := mail.Draft{
			From: keeper, To: "judge@example.org", ID: id + "@example.org", Date: r.now, Text: lines,
			HTML: strings.ReplaceAll(lines, "\n", "<br>") + markup, Pictures: []mail.File{{Name: id, Type: "image/png", Data: []byte(png + id)}},
		}.Bytes()
		must(t, err)
		if l := r.deliver(raw).to(ann); !strings.Contains(l.text, "Come.") || (len(l.files) == 1) != (id == "own") {
			t.Errorf("with the picture %s, Ann gets %d files and:\n%s", id, len(l.files), l.text)
		}
	}
	r.wantReaders(r.attach(keeper, story, "notes.md", "SIGNON crypt "+password(keeper)), keeper)
}
