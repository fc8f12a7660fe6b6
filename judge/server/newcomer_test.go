package server

import (
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

func TestTheGMSeesWhoIsExpectedAndHeldPressKeepsItsPassword(t *testing.T) {
	r := signingRig(t)
	r.options.NoConfirm = false
	r.start()
	r.say(gm, confirmation.FindString(r.say(gm, "CREATE demo "+password+" standard\nINVITE cy@example.org").text))
	code := confirmation.FindString(r.say(yig, "JOIN demo tendril\nSET PASSWORD two words\nPRESS TO GM\nI shall wrap a Tendril round Africa.\nENDPRESS").text)
	r.wantText(r.say(gm, signOn+"LIST"), "Invited cy@example.org Unconfirmed "+yig)
	if public := r.say(gm, "LIST demo").text; strings.Contains(public, "cy@") || strings.Contains(public, yig) {
		t.Errorf("anyone may read:\n%s", public)
	}
	r.send(yig, code)
	r.wantText(r.wantReply(yig, hosted.Errors), "holds your password")
	r.say(yig, "SIGNON demo tendril\nPRESS TO GM\nPeace?\nSIGNON demo tendril\nAnd plenty.\nENDPRESS")
	r.wantText(r.wantOne(gm, "press"), "Peace? And plenty.")

	r.send("cy@example.org", "JOIN demo a-word", r.wantOne("cy@example.org", "notice").answered())
	r.wantText(r.wantReply("cy@example.org", hosted.OK), "You will be mailed when it starts")
}

func TestAReminderHasTheSignOnLineAndAWaitingGMHearsOfProcess(t *testing.T) {
	r := signingRig(t)
	r.startEnglandAndFrance()
	r.wantText(r.say(gm, signOn+"A Par H\nA Mar H\nF Bre H"), "send PROCESS")
	r.pass(49 * time.Hour)
	r.wantText(r.wantOne(yig, "notice"), "SIGNON demo <password>")
	r.say(gm, signOn+"SET DELAY 0")
	r.say(yig, signOn+"F Lon H\nF Edi H\nA Lvp H")
	r.pass(time.Second)
	r.catchUp()
	if phase := r.position().Phase().String(); phase != "Autumn 1901 Movement" {
		t.Errorf("it is %s", phase)
	}
}

func TestInACampaignATagIsForPlayAndLastsAFortnight(t *testing.T) {
	r := signingRig(t)
	r.start()
	r.say(gm, "CREATE demo "+password+" coc")
	welcome := r.say(yig, "JOIN demo tendril")
	reply := func(text string, result hosted.Result, words string) {
		t.Helper()
		r.post(r.signed(note{from: yig, provider: "outlook", text: text, answers: welcome}))
		r.wantText(r.wantReply(yig, result), words)
	}
	reply("SAY\nI light the lamp.\nEND SAY", hosted.OK, "SAY")
	reply("SIGNON demo tendril\nSAY\nA tendril!\nEND SAY", hosted.Refused, "holds your password")
	r.send(yig, "HELP SPELLS", welcome.answered())
	if text := r.wantReply(yig, hosted.OK).text; strings.Contains(text, "Shambler") {
		t.Errorf("help for another game:\n%s", text)
	}
	reply("LEAVE", hosted.Refused, "needs your password")
	r.pass(14 * 24 * time.Hour)
	reply("SAY\nI wake.\nEND SAY", hosted.Refused, "SIGNON")
}
