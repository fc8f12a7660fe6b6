package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A command is a row of the table that drives permissions and HELP.
type command struct {
	name, args, help, example string
	who                       hosted.Roles
	do                        func(*session, item) error
	// bare takes nothing after it, hides may follow a word of secrecy, and afterClose works in a closed campaign.
	bare, hides, afterClose bool
}

const (
	anyMember = hosted.Master | hosted.Player | hosted.Observer
	atTable   = hosted.Master | hosted.Player
)

var commands []command

// The rules' own commands have no rows, and no name here.
var (
	ruling    = command{who: atTable, hides: true}
	lookingUp = command{who: anyMember, hides: true, afterClose: true}
)

// The table is filled here because HELP, which is in it, reads it.
func init() {
	ruling.do, lookingUp.do = (*session).playLine, (*session).lookUp
	commands = []command{
		{name: "SAY", args: "... END SAY", who: atTable, do: (*session).say,
			help:    "Story for everyone. A command in double brackets is rolled in place; if one is wrong, nothing is sent.",
			example: "SAY\nI hold the lamp to the shelves. [[CHECK Spot Hidden]]\nEND SAY"},
		{name: "WHISPER", args: "names ... END SAY", who: atTable, do: (*session).whisper,
			help:    "Story for the named characters' players and the Keeper. Its rolls are private to them.",
			example: "WHISPER Keeper\nI pocket the key.\nEND SAY"},
		{name: "ASK", args: "names|ALL: command [DUE date]", who: hosted.Master, do: (*session).ask, hides: true,
			help:    "Calls for a roll, which may be PRIVATE or BLIND. At the deadline, two days off unless you give one, the judge rolls it.",
			example: "ASK ALL: CHECK Listen DUE +1d"},
		{name: "GO", args: "[AS name] [options] | ALL", who: atTable, do: (*session).goAhead,
			help:    "Makes your oldest called roll, or all of them. Against an attack, the option is your defence. The Keeper may roll for anyone.",
			example: "GO BONUS"},
		{name: "CANCEL", args: "names|ALL", who: hosted.Master, do: (*session).cancel,
			help: "Withdraws the rolls that are awaited from those characters.", example: "CANCEL Ann"},
		{name: "PUSH", args: "[name:] reason", who: hosted.Player, do: (*session).push,
			help: "Asks to retry your last failed check, once only.", example: "PUSH I tear up the floorboards"},
		{name: "ALLOW", args: "[name:] stakes", who: hosted.Master, do: (*session).allow,
			help: "Grants a push, says what a second failure costs, and rolls it.", example: "ALLOW Ann: the floor gives way"},
		{name: "SPEND", args: "[name:] [n]", who: hosted.Player, do: (*session).spendLuck,
			help:    "Lowers your last failed roll with Luck, by just enough unless you give n. It needs SET LUCK on, and never mends a fumble or a pushed, Sanity or Luck roll.",
			example: "SPEND"},
		{name: "SHOW", args: "n", who: hosted.Master, do: (*session).showRoll,
			help: "Publishes a hidden roll, and writes its result to the sheets.", example: "SHOW 3"},
		{name: "UNDO", args: "n", who: hosted.Master, do: (*session).undo,
			help: "Reverses a roll's effects. It stays in the log, marked void.", example: "UNDO 3"},
		{name: "REVEAL", who: hosted.Master, do: (*session).reveal, bare: true,
			help: "Publishes the seed of the dice so far, and the hash of the next. See HELP FAIR."},
		{name: "STATUS", who: anyMember, do: (*session).status, bare: true, afterClose: true,
			help: "Who is at the table, and what is awaited."},
		{name: "LOG", args: "[n]", who: anyMember, do: (*session).sendLog, afterClose: true,
			help: "All that you may read, or all from roll n on.", example: "LOG 3"},
		{name: "EXPORT", who: anyMember, do: (*session).export, bare: true, afterClose: true,
			help: "Attaches the sheets, the dice log and the story, as far as you may see them."},
		{name: "APPROVE", args: "names|ALL", who: hosted.Master, do: (*session).approve,
			help: "Puts a player's NEW sheet on the table.", example: "APPROVE Cy"},
		{name: "DENY", args: "name[: reason]", who: hosted.Master, do: (*session).deny,
			help: "Turns down a new sheet or a push.", example: "DENY Ann: no dynamite"},
		{name: "ASSIGN", args: "name: address", who: hosted.Master, do: (*session).assign,
			help: "Gives a character to a player, or with your own address takes it back.", example: "ASSIGN Ann: bob@example.org"},
		{name: "INVITE", args: "addresses", who: hosted.Master, do: (*session).invite,
			help: "Mails an invitation, which also opens a private campaign to its reader.", example: "INVITE cy@example.org"},
		{name: "KICK", args: "name|address", who: hosted.Master, do: (*session).kick, afterClose: true,
			help: "Removes a member, who cannot come back uninvited. Their characters stay with you.", example: "KICK Bob"},
		{name: "LEAVE", who: hosted.Player | hosted.Observer, do: (*session).leave, bare: true, afterClose: true,
			help: "Leaves the campaign. Your characters stay with the Keeper."},
		{name: "KEEPER", args: "address", who: hosted.Master, do: (*session).handOver,
			help: "Hands the campaign and all its secrets to another. You stay as a player.", example: "KEEPER bob@example.org"},
		{name: "CLOSE", who: hosted.Master, do: (*session).close, bare: true,
			help: "Ends the campaign for good, and publishes the seed."},
		{name: "SET PRIVATE", args: "| PUBLIC | NOLIST | LIST", who: hosted.Master, do: (*session).setDoor,
			help: "Whether joining needs an invitation, and whether LIST names the campaign.", example: "SET PRIVATE"},
		{name: "SET TIMEZONE", args: "zone", who: anyMember, do: (*session).setZone, afterClose: true,
			help: "The zone of your deadlines. Until you set it, it is the Keeper's, or UTC.", example: "SET TIMEZONE Europe/London"},
		{name: "HELP", args: "[topic]", who: anyMember, do: (*session).help, afterClose: true,
			help: "Explains a command or a rule.", example: "HELP CHECK"},
	}
}

func findCommand(name string) *command {
	if setting, isSet := strings.CutPrefix(name, "SET "); isSet && slices.Contains(doorSettings, setting) {
		name = "SET PRIVATE"
	}
	if at := slices.IndexFunc(commands, func(c command) bool { return c.name == name }); at >= 0 {
		return &commands[at]
	}
	return nil
}

// commandFor is nil for a line that is no command.
func commandFor(it item) *command {
	second, _ := cutWord(it.rest)
	_, closes := cutEndSay(it.text)
	switch name := rpg.CommandName(it.text); {
	case it.verb == "SAY" || it.verb == "WHISPER":
		if !it.isStory() {
			return nil
		}
	case closes:
		return nil
	case it.verb == "LIST" && len(strings.Fields(it.rest)) < 2:
		return &command{name: "LIST", who: anyMember, do: (*session).status, afterClose: true}
	case findCommand(it.verb) != nil:
	case findCommand(it.verb+" "+second) != nil:
		return findCommand(it.verb + " " + second)
	case slices.Contains(lookUps, name):
		return &lookingUp
	case name != "":
		return &ruling
	}
	return findCommand(it.verb)
}

func whom(roles hosted.Roles) string {
	var names []string
	for i, name := range []string{"the Keeper", "players", "observers"} {
		if roles.Has(hosted.Master << i) {
			names = append(names, name)
		}
	}
	return wording.Series(names, "and")
}

func (c *command) usage() string { return strings.TrimSpace(c.name + " " + c.args) }

func (c *command) sample() string { return cmp.Or(c.example, c.name) }

func (c *command) page() string {
	return fmt.Sprintf("%s\n\n%s\n\nFor %s, in a campaign. Example:\n\n    %s",
		c.usage(), c.help, whom(c.who), strings.ReplaceAll(c.sample(), "\n", "\n    "))
}
