package server

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func needBrowser(t *testing.T) {
	if os.Getenv("CTHULHOID_TEST_BROWSER") != "1" {
		t.Skip("set CTHULHOID_TEST_BROWSER=1 to drive the page in the chromium on PATH")
	}
}

// give taps out an order, each step after the question that leads to it, and waits until it is listed.
// A step that starts with "@" is a province on the map.
func (p *phone) give(list, line string, steps ...string) {
	p.t.Helper()
	for _, step := range steps {
		before := await[string](p, "the chooser", `return document.getElementById("chooser").innerText + document.getElementById("chooser").hidden`)
		if province, onMap := strings.CutPrefix(step, "@"); onMap {
			p.tapMap(province)
		} else {
			p.tap(step)
		}
		await[bool](p, "the choices after "+step, `const e = document.getElementById("chooser"); return e.innerText + e.hidden !== `+quoted(before)+` || null`)
	}
	p.sees(list, line)
}

func (p *phone) order(line string, steps ...string) {
	p.t.Helper()
	p.give("#orders-list", line, steps...)
	p.sees("#saved", "Saved")
}

func quoted(text string) string { return "`" + text + "`" }

func TestAYearIsPlayedByTapsOnAPhone(t *testing.T) {
	needBrowser(t)
	r := newRig(t)
	r.startPage(false)
	r.startWorld()
	p := newPhone(t)
	process := func(next, lines string) {
		t.Helper()
		r.say(gm, signOn+lines+"PROCESS")
		p.sees("#phase", next)
	}

	p.do(chromedp.Navigate(r.site()))
	p.tap("demo")
	p.sees("#seat", "The public view")
	p.tap("Sign in")
	p.tap("The address")
	p.write(yig)
	p.tap("Your password")
	p.write(password)
	p.tap("Sign in")
	p.sees("#seat", "You are Yig")

	p.sees("#orders-list", "Set-up 1")
	wide := p.span()
	if p.touch([4]float64{150, 250, 100, 250}, [4]float64{230, 250, 280, 250}); p.span() > wide/2 {
		t.Errorf("a pinch took the map from %.0f across to %.0f", wide, p.span())
	}
	p.order("Setup 1: 2A/F Bog, A Paz, A Lim", "Set-up 1", "@Bogota", "@La Paz", "@Lima", "A Lim")
	p.order("Setup 2: 2A/F Cai, F Alg, A Fez", "Set-up 2", "2A/F Cai", "F Alg", "A Fez")
	p.order("Setup 3: 2A/F Del", "Set-up 3", "2A/F Del", "A Bom", "F Cal")
	p.order("Spells: sds, gate, woo", "Spells", "Summon Dimensional", "Create Gate", "Wave of Oblivion")
	p.sees("#orders-title", "All orders are in")
	process("Spring 1930 Movement", "")

	p.sees("#orders-list", "A Paz")
	p.order("A Paz - Ama", "@La Paz", "@Amazon")
	p.order("2A/F Bog S A Paz - Ama", "@Bogota", "Support", "@La Paz", "@Amazon")
	p.order("2A/F Bog casts sds Ven", "@Bogota", "Cast", "Summon Dimensional", "@Venezuela")

	// With the judge away, an order is marked as unsaved, and is saved when it is back.
	r.stop()
	p.give("#orders-list", "Not saved yet", "@Lima", "Hold")
	p.sees("#saved", "Not saved")
	r.startPage(false)
	p.sees("#orders-title", "All orders are in")

	p.tap("Sandbox")
	p.sees("#sandbox-sides", "A Paz - Ama")
	p.tap("Withdraw Yig: 2A/F Bog S")
	p.tap("Hastur")
	p.give("#sandbox-sides", "B War - Ber", "B War", "Move", "Ber")
	p.tap("Play it")
	p.sees("#sandbox-played", "A Paz - Ama repelled, 1 against 1")
	p.sees("#sandbox-title", "Autumn 1930 Movement")
	p.tap("Go back")
	p.sees("#sandbox-title", "Spring 1930 Movement")

	p.tap("Press")
	p.tap("Hastur")
	p.tap("To Hastur")
	p.write("<i>Leave</i> me the Andes")
	p.tap("Send")
	p.sees("#letters", "<i>Leave</i> me the Andes")
	if text := r.wantOne(at("Hastur"), "press").text; !strings.Contains(text, "me the Andes") {
		t.Errorf("Hastur got:\n%s", text)
	}

	p.tap("Orders")
	process("Spring 1930 Retreat", "EDIT ADD Cthulhu F SEP\nEDIT ADD Cthulhu F Ata\nBECOME Cthulhu\nF SEP - Lim\nF Ata S F SEP - Lim\nBECOME GM\n")
	p.tap("History")
	p.sees("#history-body", "moved to Amazon")
	p.tapMap("Lima")
	p.sees("#caption", "dislodged by")
	p.tap("Orders")
	p.sees("#orders-list", "A Lim")
	p.order("A Lim - Paz", "@Lima", "@La Paz")
	process("Autumn 1930 Movement", "")

	p.sees("#orders-list", "A Ama")
	p.order("2A/F Bog - Ven", "@Bogota", "@Venezuela")
	process("Winter 1930 Adjustment", "")
	p.sees("#orders-list", "Waive")
	p.order("Build F Bog", "@Bogota", "F Bog")
	p.tap("Withdraw Build F Bog")
	p.sees("#orders-title", "Your orders")
	p.order("Build A Bog", "@Bogota", "A Bog")
	process("Spring 1931 Movement", "")
	r.signIn(yig).get("/g/demo/view.json").want(http.StatusOK, `"A Bog"`, `"2A/F Ven"`, `"A Paz"`, `"Yig":["gate","woo"]`)
	r.verify()
}

func TestANewcomerPlaysBotsAndAnswersTheirMail(t *testing.T) {
	needBrowser(t)
	r := newRig(t)
	r.startPage(true)
	p := newPhone(t)
	p.do(chromedp.Navigate(r.site()))
	p.tap("Play against bots")
	p.tap("Choose for me")
	p.tap("Play the phase")
	p.tap("On to Spring 1930 Movement")
	p.sees("#orders-title", "Your orders")

	r.catchUp()
	must(t, r.sender.Send(t.Context(), "you@localhost", message(0, "rival@example.org",
		`<p>Hello</p><script>parent.document.title = "taken"</script>`, "Subject: <b>Bold</b>", "Content-Type: text/html")))
	p.tap("Mail")
	p.tap("<b>Bold</b>")
	title := await[string](p, "the mail", `return document.querySelector("iframe").contentDocument.body.innerText.includes("Hello") ? document.title : null`)
	if title == "taken" {
		t.Error("a mail's script ran")
	}
	p.tap("‹ Inbox")
	p.tap("[bots1] Pre-1930 results")
	await[bool](p, "the report's map", `return document.querySelector("iframe").contentDocument.querySelector("img").naturalWidth > 0 || null`)
	p.tap("Reply")
	p.write("SET COMMENT sent by mail")
	p.tap("Send")
	p.sees("#inbox", "Write to the judge")
	p.tap("Orders")
	p.sees("#orders-notes", "sent by mail")

	p.tap("Command")
	p.tap("Any mail command")
	p.write("MAP")
	p.tap("Send")
	await[bool](p, "the answer's map", `return document.querySelector("#answers canvas")?.width > 0 || null`)
}
