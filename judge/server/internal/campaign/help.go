package campaign

import (
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

const introduction = `The judge runs campaigns of Call of Cthulhu and 1-2-3 Cthulhu by mail. A Keeper sends "CREATE name password COC", or 123 in place of COC. Each player sends "JOIN name password" and a NEW sheet. A roll that needs no sheet, such as "ROLL 3d6", needs no campaign.

A campaign's commands:
`

const onSecrecy = `In a campaign, one word before a command hides it:

    PRIVATE  seen by the roller and the Keeper
    BLIND    seen by the Keeper; the roller gets a receipt
    SECRET   the Keeper's own, as anyone, with no notice

A hidden roll reaches the sheets only when the Keeper publishes it with SHOW, but after SET SHEETS SECRET a PRIVATE one reaches them at once. A hidden command that rolls no dice takes effect at once.`

const onFairness = `A campaign's dice come from a seed that is shown to nobody, the Keeper included. Its SHA-256 is published first, so it cannot be changed. Rolls are numbered with no gaps, and die k of roll n comes from the HMAC-SHA256 of "n:k" under the seed.

REVEAL and CLOSE publish the seed. EXPORT attaches the log, which "cthulhoid rpg verify" then rechecks. In a player's log, a roll that is hidden from them or that holds an NPC's numbers is only a number and a salted hash, and counts as unchecked.

Whoever runs the judge's server can read the seed. A revealed seed gives away the raw numbers of hidden rolls, though not what they were for.`

func (s *session) help(it item) error {
	page, err := helpOn(it.text, s.camp.table.System())
	if err == nil {
		s.news.answer()
		s.call.Reply.Show(hosted.Body{Text: page})
	}
	return err
}

// helpOn answers a HELP line: from the campaign's commands, or else from the rules.
func helpOn(line, system string) (string, error) {
	table, err := rpg.NewTable(system)
	if err != nil {
		return "", err
	}
	verb, topic := cutWord(line)
	topic, page := strings.ToUpper(squeeze(topic)), ""
	switch cmd := findCommand(topic); {
	case verb != "HELP":
	case isOneOf(topic, "", "RPG", "CAMPAIGN", "CAMPAIGNS"):
		page, line = index(), "HELP"
	case isOneOf(topic, string(private), string(blind), string(secret)):
		return wording.Wrap(onSecrecy), nil
	case isOneOf(topic, "FAIR", "FAIR DICE", "SEED", "VERIFY"):
		return wording.Wrap(onFairness), nil
	case cmd != nil:
		return wording.Wrap(cmd.Page(whom(cmd.Who) + ", in a campaign")), nil
	}
	result, err := table.Run(line, rpg.Speaker{}, rpg.Faces{})
	if err != nil {
		return "", hosted.Blame(err)
	}
	return wording.Wrap(page + result.Text), nil
}

func index() string {
	var page strings.Builder
	page.WriteString(introduction)
	for _, cmd := range commands {
		page.WriteString("    " + cmd.Usage() + "\n")
	}
	page.WriteString("    PRIVATE|BLIND|SECRET command\n\nHELP FAIR says how anyone can check the dice.\n\n")
	return page.String()
}
