// Package campaign runs a role-playing campaign by mail: its roster, its story,
// called rolls and their deadlines, and who may see what. Package rpg has the rules.
//
// All that happens is an event (event.go), made of passages that each name their
// readers. Mail, LOG and EXPORT are the same events, read as one member.
package campaign

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// Kind makes and loads campaigns, and rolls for senders who have none.
func Kind() hosted.Kind { return kind{} }

type kind struct{}

var systemTitles = map[string]string{"coc": "Call of Cthulhu", "123": "1-2-3 Cthulhu"}

func (kind) Name() string { return "campaign" }

func (kind) Variants() []string { return []string{"coc", "123"} }

func (kind) Create(c *hosted.Call, name, variant, master string) (hosted.Table, error) {
	table, err := rpg.NewTable(variant)
	if err != nil {
		return nil, err
	}
	k := &campaign{Version: version, Name: name, table: table}
	keeper := k.admit(master, keeps)
	keeper.Announced = true
	s := k.open(c, keeper)
	c.Reply.Subject = k.subject("Your campaign is open")
	c.Reply.Verdict = fmt.Sprintf("You are the Keeper of %s, a campaign of %s. Players mail \"JOIN %[1]s password\" to %[3]s, "+
		"or you can INVITE them. HELP lists the commands.", name, k.title(), c.Judge)
	c.Reply.Accept("CREATE " + name + " " + strings.ToUpper(variant))
	if err := s.commitSeed(); err != nil {
		return nil, err
	}
	s.news.announce("The campaign is open. Its dice come from a secret seed, whose SHA-256 is\n%s", k.Seed.Hash())
	return k, s.news.send()
}

func (kind) Load(_ *hosted.Call, head []byte) (hosted.Table, error) {
	k := new(campaign)
	if err := json.Unmarshal(head, k); err != nil {
		return nil, fmt.Errorf("read the campaign: %w", err)
	}
	if k.Version < 1 || k.Version > version {
		return nil, fmt.Errorf("the campaign is in format %d, and this release reads 1 to %d", k.Version, version)
	}
	var err error
	if k.table, err = rpg.ParseTable([]byte(k.Sheets)); err != nil {
		return nil, fmt.Errorf("read the campaign's sheets: %w", err)
	}
	return k, nil
}

func (kind) LooksAt(line string) string {
	if verb, rest := cutWord(line); verb == "LIST" && len(strings.Fields(rest)) == 1 {
		return strings.ToLower(rest)
	}
	return ""
}

// sheetless are the commands that can be played with no campaign.
var sheetless = strings.Fields(`ATTACK BOUT CHASE CHECK COMBAT CRASH DAMAGE DEFEND DRAW DROWN HAZARD HEAL
	IMPROVE LOOKUP NEW NPC ODDS RAM ROLL SAN SHOOT TREAT VEHICLE`)

func (kind) Answer(c *hosted.Call, line hosted.Line) bool {
	name := rpg.CommandName(line.Text)
	if verb, topic := cutWord(line.Text); verb == "HELP" || name == "HELP" {
		page, err := helpOn(line.Text, "")
		if err != nil || topic == "" {
			return false
		}
		c.Reply.Accept(squeeze(line.Text))
		c.Reply.Show(hosted.Body{Text: page})
		return true
	}
	if it := readItem(line); needsSeat(it) {
		c.Reply.Fail(hosted.Line{Number: line.Number, Text: it.verb}, `this belongs in a campaign; send it again below "SIGNON name password"`)
		return true
	}
	if !isOneOf(name, sheetless...) {
		return false
	}
	if isOneOf(name, "NEW", "NPC", "VEHICLE") && strings.HasSuffix(strings.TrimSpace(line.Text), ":") {
		c.Reply.Fail(line, "outside a campaign a sheet goes on one line; to paste one, sign on first")
		return true
	}
	result, err := rollAlone(c, line.Text)
	switch {
	case err != nil && readLine(line.Text).Doubtful:
		return false
	case errors.Is(err, hosted.ErrTooMuchWork), errors.Is(err, hosted.ErrTooMuchOutput):
		c.Reply.Fail(line, err.Error())
		return true
	case err != nil:
		c.Reply.Fail(line, err.Error()+". To use a campaign's sheets, sign on first")
		return true
	case result.Roll > 0:
		c.Reply.Verdict = `These dice belong to no campaign, and are not logged. To roll in one, start with "SIGNON name password".`
	}
	c.Reply.Accept(squeeze(line.Text))
	c.Reply.Show(hosted.Body{Text: wording.Wrap(result.Text)})
	return true
}

// needsSeat reports whether a line is plainly for a campaign, and no game has its command.
func needsSeat(it item) bool {
	if opensStory(it.line) {
		return true
	}
	if commandFor(it) == nil || readLine(it.text).Doubtful {
		return false
	}
	return it.secrecy != open || isOneOf(it.verb, "GO", "ASK", "PUSH", "SPEND", "SHEET", "STANCE") && (isShouted(it.text) || it.rest == "")
}

func rollAlone(c *hosted.Call, command string) (*rpg.Result, error) {
	table, err := rpg.NewTable("")
	if err != nil {
		return nil, err
	}
	seed, err := rpg.NewSeed(c.Random)
	if err != nil {
		return nil, err
	}
	return table.Run(command, rpg.Speaker{Charge: charge(c.Budget, 1)}, seed)
}
