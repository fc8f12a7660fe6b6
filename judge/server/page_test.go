package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

const spring = "Spring 1901 Movement"

func europePage(t *testing.T, local bool) (*rig, *visitor) {
	r := newRig(t)
	r.startPage(local)
	r.startEurope()
	return r, r.signIn(at("England"))
}

func TestOrdersFromThePageAndByMailAreOneSheet(t *testing.T) {
	r, england := europePage(t, false)
	england.post("/g/demo/say", object{"text": "F Lon - Nth", "phase": spring}).wantResult(hosted.OK, "F Lon - Nth")
	r.say(at("England"), signOn+"F Edi - Nth")
	england.get("/g/demo/view.json").want(http.StatusOK, `"orders":["F Lon - Nth","F Edi - Nth"]`, `"missing":["A Lvp"]`, `"warnings":["`,
		`"turn":""`, `"next":"`+spring, `"units":{`, `"dislodged":{}`, `"centres":{`, `"tally":{`, `"spells":{}`, `"refused":[]`, `"winner":""`)
	england.say("A Lvp - Yor\nF Lon - Mos").wantResult(hosted.Errors, "cannot reach")

	r.say(gm, signOn+"PROCESS")
	england.post("/g/demo/say", object{"text": "A Yor - Lvp", "phase": spring}).wantResult(hosted.Refused, "it is now Autumn 1901 Movement")
	england.post("/g/demo/say", object{"text": "A Yor - Lvp", "phase": "soon"}).wantResult(hosted.Refused, "no phase")
	england.get("/g/demo/view.json").want(http.StatusOK, `"orders":[]`, `"turn":"`+spring)
	england.get("/g/demo/turn.json?n=1").want(http.StatusOK, "bounced, 1 against 1")
	england.get("/g/demo/turn.json?n=2").want(http.StatusNotFound)
	r.verify()
}

func TestManyTapsAreConfirmedByOneMailAfterAQuietMinute(t *testing.T) {
	r, england := europePage(t, false)
	r.read(at("England"))
	for _, order := range []string{"F Lon - Nth", "F Edi - Nwg", "A Lvp - Yor"} {
		england.say(order).wantResult(hosted.OK)
		r.pass(50 * time.Second)
		if r.catchUp(); len(r.read(at("England"))) > 0 {
			t.Fatal("a mail came before the minute was up")
		}
	}
	r.stop()
	r.startPage(false)
	r.pass(10 * time.Second)
	if text := r.wantOne(at("England"), "notice").text; !strings.Contains(text, "F Lon - Nth\n") || !strings.Contains(text, "All orders are in") {
		t.Errorf("the confirmation is:\n%s", text)
	}
	england.say("ORDERS").wantResult(hosted.OK)
	r.pass(time.Hour)
	if r.catchUp(); len(r.read(at("England"))) > 0 {
		t.Error("a second mail came")
	}
}

func TestOrdersThatShareACommitEachGetTheirOwnAnswer(t *testing.T) {
	r, england := europePage(t, false)
	answers := make([]response, 60)
	var all sync.WaitGroup
	for n := range answers {
		all.Go(func() { answers[n] = england.say([]string{"F Lon - Nth", "F Edi - Nwg", "A Lvp - Mos"}[n%3]) })
	}
	all.Wait()
	for n, answer := range answers {
		answer.wantResult([]hosted.Result{hosted.OK, hosted.OK, hosted.Refused}[n%3], []string{"F Lon - Nth", "F Edi - Nwg", "A Lvp - Mos"}[n%3])
	}
	r.stop()
	r.startPage(false)
	england.get("/g/demo/view.json").want(http.StatusOK, `"missing":["A Lvp"]`)
}

func TestAMessageThatIsSentAgainActsOnce(t *testing.T) {
	r, england := europePage(t, false)
	for range 2 {
		england.post("/g/demo/press", object{"to": "France", "text": "<b>Belgium</b> is mine", "id": "1"}).wantResult(hosted.OK)
	}
	r.wantOne(at("France"), "press")
	england.post("/g/demo/press", object{"to": "France", "text": "Who, me?", "grey": true}).wantResult(hosted.OK)
	france := r.signIn(at("France")).get("/g/demo/press.json")
	var letters []hosted.Press
	must(t, json.Unmarshal([]byte(france.body), &letters))
	letters = slices.DeleteFunc(letters, func(p hosted.Press) bool { return strings.Contains(p.Text, "I propose") }) // from bots
	if len(letters) != 2 || letters[0].With != "England" || letters[1].With != "Grey" || strings.Contains(letters[1].Heading, "England") {
		t.Errorf("France has %+v", letters)
	}
	r.visit().get("/g/demo/press.json").want(http.StatusOK).lacks("Belgium")
}

func TestPressFromThePageIsNeverReadForOrders(t *testing.T) {
	r, england := europePage(t, false)
	for _, ending := range []string{"ENDPRESS", "end press", "SIGNOFF", "END", ""} {
		england.post("/g/demo/press", object{"to": "France", "text": "I will order\n" + ending + "\nF Lon - Eng"}).want(http.StatusOK)
		england.get("/g/demo/view.json").want(http.StatusOK, `"orders":[]`)
	}
	england.post("/g/demo/press", object{"to": "France", "text": "one\nENDPRESS\ntwo"}).wantResult(hosted.Refused, "Line 2 would end the press")
	r.verify()
}

func TestAForwardedReportOpensNothingPrivate(t *testing.T) {
	r, england := europePage(t, false)
	england.say("F Lon - Nth").wantResult(hosted.OK)
	r.say(gm, signOn+"PROCESS")
	england.say("F Nth - Nwy").wantResult(hosted.OK)
	links := regexp.MustCompile(regexp.QuoteMeta(r.site())+`[^\s"]*[^\s".]`).FindAllString(r.read(at("England"))[1].text, -1)
	if len(links) == 0 {
		t.Fatal("the report has no link")
	}
	rival := r.visit()
	for _, link := range links {
		if page := rival.get(strings.TrimPrefix(link, r.site())).want(http.StatusOK); link != r.site()+"/g/demo" || len(page.Cookies()) > 0 {
			t.Errorf("%s is more than the game's address, or sets %v", link, page.Cookies())
		}
	}
	rival.wantSignedOut()
	if rival.get("/g/demo/board.json").body == england.get("/g/demo/board.json").body {
		t.Error("a visitor has England's board")
	}
}

func TestASessionEnds(t *testing.T) {
	for name, mail := range map[string][2]string{
		"replaced":     {gm, "REPLACE England new@example.org"},
		"ejected":      {gm, "EJECT England"},
		"resigned":     {at("England"), "RESIGN"},
		"new password": {at("England"), "SET PASSWORD another-one"},
		"new address":  {at("England"), "SET ADDRESS new@example.org"},
	} {
		for _, local := range []bool{false, true} {
			t.Run(fmt.Sprint(name, local), func(t *testing.T) {
				r, england := europePage(t, local)
				france := r.signIn(at("France"))
				england.say("F Lon - Nth").wantResult(hosted.OK)
				r.say(mail[0], signOn+mail[1])
				england.wantSignedOut()
				france.say("A Par - Bur").wantResult(hosted.OK)
			})
		}
	}
	r, england := europePage(t, false)
	stolen := r.visit()
	stolen.client.Jar.SetCookies(england.get("/").Request.URL, england.client.Jar.Cookies(england.get("/").Request.URL))
	stolen.say("ORDERS").wantResult(hosted.OK)
	england.form("/g/demo/signout").want(http.StatusOK)
	stolen.wantSignedOut()
}

func TestASessionSpeaksForOneSeatOfOneGame(t *testing.T) {
	r, england := europePage(t, false)
	r.say(at("England"), "CREATE other other-word standard\nSTART")
	england.say("SIGNON other\nPAUSE").want(http.StatusOK, "the password is missing")
	england.post("/g/other/say", object{"text": "PAUSE"}).want(http.StatusUnauthorized)
	england.say("PROCESS").wantResult(hosted.Refused)

	england.say("RESET PASSWORD other").want(http.StatusOK, "by mail").lacks("CONFIRM")
	if text := r.wantOne(at("England"), "reply").text; !strings.Contains(text, "CONFIRM") {
		t.Errorf("the mail has no code:\n%s", text)
	}
	r.signIn(gm).say("PROCESS\nMAP\nEXPORT").wantResult(hosted.OK, `"pictures":["iVBOR`, `"files":[{`)
}

func TestSigningInTellsNobodyWhoPlays(t *testing.T) {
	r, _ := europePage(t, false)
	v := r.visit()
	for path, status := range map[string]int{"/g/demo/signin": http.StatusUnauthorized, "/g/demo/link": http.StatusOK} {
		plays := v.form(path, "address", at("France"), "password", "wrong").want(status)
		if stranger := v.form(path, "address", at("Prussia"), "password", "wrong").want(status); plays.body != stranger.body {
			t.Errorf("%s answers a player\n%s\nand a stranger\n%s", path, plays.body, stranger.body)
		}
	}
	v.wantSignedOut()
	if r.catchUp(); len(r.read(at("Prussia"))) > 0 {
		t.Error("a stranger was mailed")
	}
}

func TestALinkWorksOnceAndExpires(t *testing.T) {
	r, _ := europePage(t, false)
	v := r.visit()
	ask := func() (path, token string) {
		r.read(at("France"))
		v.form("/g/demo/link", "address", at("France")).want(http.StatusOK)
		link := regexp.MustCompile(`(/g/demo/enter\?link=(\S+))\n`).FindStringSubmatch(r.wantOne(at("France"), "notice").text)
		return link[1], link[2]
	}
	path, token := ask()
	v.get(path).want(http.StatusOK, token)
	v.wantSignedOut()
	v.do("POST", "/g/demo/say", "{}", "Cookie", "seat-demo="+token).want(http.StatusUnauthorized)
	v.form("/g/demo/enter", "link", token).want(http.StatusOK)
	v.say("A Par - Bur").wantResult(hosted.OK)
	r.visit().form("/g/demo/enter", "link", token).want(http.StatusUnauthorized, "has been used")

	_, token = ask()
	r.pass(time.Hour)
	r.visit().form("/g/demo/enter", "link", token).want(http.StatusUnauthorized)
}

func TestGuessingIsSlowedWithoutLockingTheOwnerOut(t *testing.T) {
	r, _ := europePage(t, false)
	v := r.visit()
	guess := func(client int, word string) response {
		return v.do("POST", "/g/demo/signin", "address="+at("France")+"&password="+word,
			"Content-Type", "application/x-www-form-urlencoded", "X-Forwarded-For", fmt.Sprint("192.0.2.", client))
	}
	for n := range 200 {
		guess(n/20, fmt.Sprint("guess", n)).want(http.StatusUnauthorized)
	}
	guess(99, password).want(http.StatusUnauthorized)
	r.say(at("France"), signOn+"A Par - Bur")
	r.pass(time.Hour)
	guess(99, password).want(http.StatusOK)
}

func TestWhatThePageRefuses(t *testing.T) {
	r, england := europePage(t, false)
	const order = `{"text": "F Lon - Nth"}`
	england.do("POST", "/g/demo/say", order, "Origin", "https://rival.example").want(http.StatusForbidden, `"result":"refused"`)
	england.do("POST", "/g/demo/say", order, "Sec-Fetch-Site", "same-site").want(http.StatusForbidden)
	england.do("GET", "/", "", "Host", "rival.example").want(http.StatusForbidden)
	england.do("POST", "/g/demo/say", "F Lon - Nth").want(http.StatusBadRequest, "Send JSON such as")
	england.say(strings.Repeat("x", 600<<10)).want(http.StatusRequestEntityTooLarge, "512 KB")
	england.say(strings.Repeat("F Lon - Nth\n", 2001)).wantResult(hosted.Refused, "2,000 lines")
	england.get("/g/demo/say").want(http.StatusNotFound)
	england.get("/g/nowhere").want(http.StatusNotFound, "no game by that name")
	england.get("/mail").want(http.StatusNotFound)
	england.form("/play").want(http.StatusNotFound)
	page := england.get("/g/demo/view.json").want(http.StatusOK, `"orders":[]`)
	if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content policy is %q", policy)
	}

	v := r.visit()
	v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cookie := v.form("/g/demo/signin", "address", " France@Example.org ", "password", password).want(http.StatusSeeOther).Cookies()[0]
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %s", cookie)
	}
	eventually(t, "a flood to be refused", func() bool {
		for range 400 {
			if v.get("/g/demo/press.json").StatusCode == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	})
	england.say("F Lon - Nth").wantResult(hosted.OK)
}

func TestAVisitorSeesOnlyTheListedGames(t *testing.T) {
	r, england := europePage(t, false)
	r.say(gm, signOn+"SET COMMENT <script>alert(1)</script>")
	v := r.visit()
	v.get("/").want(http.StatusOK, `href="/g/demo"`, "&lt;script&gt;").lacks("<script>alert", "Play against bots")
	v.get("/g/demo/view.json").want(http.StatusOK, `"England":["`)
	v.get("/g/demo/board.json").want(http.StatusOK).lacks(at("England"))
	r.say(gm, signOn+"SET NOLIST")
	v.get("/").want(http.StatusOK).lacks("demo")
	v.get("/g/demo").want(http.StatusOK, "Sign in to demo")
	v.get("/g/demo/view.json").want(http.StatusUnauthorized)
	england.get("/").want(http.StatusOK, `href="/g/demo"`)
}

func TestTheSandboxStoresNothing(t *testing.T) {
	r, england := europePage(t, false)
	before := r.export()
	try := func(turns ...[]string) response {
		return england.post("/g/demo/sandbox", object{"phase": spring, "turns": turns})
	}
	clash := []string{"England: F Lon - Eng", "France: F Bre - Eng"}
	try(clash, nil).want(http.StatusOK, "bounced, 1 against 1", `"phase":"Autumn 1901 Movement"`)
	try([]string{"France: F Bre - Mos"}).want(http.StatusOK, "cannot reach", `"orders":[]`)
	try(make([][]string, 1000)...).want(http.StatusBadRequest, "as far as the sandbox goes")
	england.post("/g/demo/sandbox", object{"phase": spring, "turns": [][]string{nil}, "after": "France: F Bre"}).want(http.StatusOK, `"France: F Bre - Eng"`)
	england.post("/g/demo/sandbox", object{"phase": "Winter 1900 Adjustment"}).want(http.StatusConflict)
	if r.export() != before {
		t.Error("the game has changed")
	}
}

func TestTwinGamesServeTheSameBytes(t *testing.T) {
	// Ithaqua starts somewhere else, with other spells, and the grey press has another writer.
	twin := func(setup, spells, writer, order string) (pages []string) {
		r := newRig(t)
		r.options.PageURL = "http://judge.example.org"
		r.startPage(false)
		r.startWorld()
		r.say(at("Ithaqua"), signOn+"Setup 1: "+setup+"\nSpells: "+spells)
		r.say(yig, signOn+"Setup 1: 2A/F Bog, A Paz, A Lim\nSpells: sds, gate, woo")
		r.say(gm, signOn+"PROCESS")
		r.say(at("Ithaqua"), signOn+order)
		r.say(gm, signOn+"PROCESS")
		r.say(at(writer), signOn+"PRESS GREY TO Yig\nBeware.\nENDPRESS")
		r.say(at("Hastur"), signOn+map[string]string{"Hastur": "B War H\nB Len H\n2B Mos H", "Glaaki": "B War - Ber"}[writer])
		const phase = "Autumn 1930 Movement"
		for _, v := range []*visitor{r.signIn(yig), r.visit()} {
			for _, path := range []string{"/", "/g/demo", "/g/demo/signin", "/g/demo/view.json", "/g/demo/map.json", "/g/demo/board.json",
				"/g/demo/turn.json?n=1", "/g/demo/turn.json?n=2", "/g/demo/press.json"} {
				page := v.get(path).want(http.StatusOK)
				page.Header.Del("Date")
				pages = append(pages, path+fmt.Sprint(page.Header)+page.body)
			}
			pages = append(pages, v.post("/g/demo/sandbox", object{"phase": phase, "turns": [][]string{{"Yig: A Paz - Ama"}, nil, nil}}).want(http.StatusOK).body,
				v.say("TRY\nA Paz - Ama\nEND TRY\n2A/F Bog casts gate Bog - Wpg\nMAP\nLIST demo").body)
		}
		return pages
	}
	one := twin("2A/F Van, A Wpg, A Chi", "sds, es, pig", "Hastur", "2A/F Van - Yuk")
	other := twin("2A/F Irk, A Oms, A Vla", "dca, cog, mmr", "Glaaki", "A Oms - Ura")
	for i := range one {
		if one[i] != other[i] {
			t.Errorf("the twins differ:\n%.1500s\n%.1500s", one[i], other[i])
		}
	}
}

func TestACampaignShowsEachMemberTheirOwnStory(t *testing.T) {
	r := newRig(t)
	r.startPage(false)
	r.say(gm, "CREATE demo "+password+" coc")
	r.say(yig, "JOIN demo "+password)
	keeper, player := r.signIn(gm), r.signIn(yig)
	keeper.say("SAY\nThe door <creaks>.\nEND SAY\nSECRET ROLL 1d100").wantResult(hosted.OK)
	player.get("/g/demo").want(http.StatusOK, `id="story"`, `id="command"`)
	if story := player.get("/g/demo/view.json").want(http.StatusOK, `"words":"The door <creaks>."`); strings.Contains(strings.ToLower(story.body), "1d100") {
		t.Errorf("the player reads the secret roll:\n%s", story.body)
	}
	r.visit().get("/g/demo/view.json").want(http.StatusOK, "Only its members").lacks("creaks")
	player.get("/g/demo/board.json").want(http.StatusNotFound)
}

func TestThePostOfficeStartsAGameAndShowsItsMail(t *testing.T) {
	r := newRig(t)
	r.startPage(true)
	v := r.visit()
	v.get("/").want(http.StatusOK, "Play against bots")
	v.form("/play", "variant", "standard").want(http.StatusOK, `data-game="bots1"`)
	v.get("/g/bots1/view.json").want(http.StatusOK, `"alone":true`, `"next":"`+spring)

	var list []struct {
		UID     int
		Subject string
	}
	must(t, json.Unmarshal([]byte(v.get("/mail/list.json").body), &list))
	report := 0
	for _, m := range list {
		if strings.Contains(v.get(fmt.Sprintf("/mail/%d/text.json", m.UID)).body, `"html":true`) {
			report = m.UID
		}
	}
	page := v.get(fmt.Sprintf("/mail/%d/html", report)).want(http.StatusOK, `src="part/0"`)
	if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "sandbox allow-same-origin; default-src 'none';") {
		t.Errorf("a mail's content policy is %q", policy)
	}
	v.get(fmt.Sprintf("/mail/%d/part/0", report)).want(http.StatusOK, "\x89PNG")
	v.get("/mail/999/html").want(http.StatusNotFound)

	v.post("/mail/send", object{"subject": "Re: it", "text": "SET WAIT", "answers": report}).want(http.StatusOK)
	v.get("/g/bots1/view.json").want(http.StatusOK, `"waits":true`)
	v.form("/address", "address", "ann").want(http.StatusOK, "ann@localhost")
	v.get("/mail/list.json").want(http.StatusOK, "[]")
}

func TestThePostOfficeAsksForAPasswordOnlyIfTheGMDoes(t *testing.T) {
	r, _ := europePage(t, true)
	v := r.visit()
	v.form("/g/demo/signin", "address", at("France"), "password", "anything").want(http.StatusOK)
	v.say("A Par - Bur").wantResult(hosted.OK)
	r.say(gm, signOn+"SET PASSWORDS")
	v.wantSignedOut()
	v.form("/g/demo/signin", "address", at("France"), "password", "anything").want(http.StatusUnauthorized)
	r.signIn(at("France")).say("A Par - Pic").wantResult(hosted.OK)
}
