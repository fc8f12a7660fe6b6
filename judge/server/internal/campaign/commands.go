package campaign

import (
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/rpg"
)

// A row is one command, and the function that carries it out.
type row struct {
	command.Spec
	do func(*session, item) error
	// hides says that it may follow a word of secrecy.
	hides bool
}

const atTable = command.Referee | command.Player

var commands []row

var storyEnds = []string{"END SAY", "END WHISPER"}

// hidden spells a story's opening after each word of secrecy. It is refused, but what is below it must not act.
func hidden(name string) []string {
	return []string{string(private) + " " + name, string(blind) + " " + name, string(secret) + " " + name}
}

func endsStory(line string) bool {
	_, found := (&command.Spec{End: storyEnds, Inline: true}).CutEnd(line, false)
	return found
}

// The rules' own commands have no rows, and no name here.
var (
	ruling    = row{Spec: command.Spec{Args: command.ByGrammar, Who: atTable, When: command.Playing}, hides: true}
	lookingUp = row{Spec: command.Spec{Args: command.ByGrammar, Who: command.Member}, hides: true}
)

// The table is filled here because HELP, which is in it, reads it.
func init() {
	ruling.do, lookingUp.do = (*session).playLine, (*session).lookUp
	commands = []row{
		{do: (*session).say, Spec: command.Spec{Name: "SAY", Args: "... END SAY", Who: atTable, When: command.Playing,
			End: storyEnds, Inline: true, Also: hidden("SAY"),
			Example: "SAY\nI hold the lamp to the shelves. [[CHECK Spot Hidden]]\nEND SAY",
			Help:    "Story for everyone. A command in double brackets is rolled in place; if one is wrong, nothing is sent."}},
		{do: (*session).whisper, Spec: command.Spec{Name: "WHISPER", Args: "names ... END SAY", Who: atTable, When: command.Playing,
			End: storyEnds, Inline: true, Also: hidden("WHISPER"),
			Example: "WHISPER Keeper\nI pocket the key.\nEND SAY",
			Help:    "Story for the named characters' players and the Keeper. Its rolls are private to them."}},
		{do: (*session).handOut, Spec: command.Spec{Name: "HANDOUT", Args: "file [TO names|ALL]", Who: command.Member,
			Example: "HANDOUT letter.png TO ALL",
			Help:    "Gives an attached file, or a handout of yours, to those readers and the Keeper. With no readers, sends you one of yours again."}},
		{do: (*session).listHandouts, Spec: command.Spec{Name: "HANDOUTS", Who: command.Member,
			Help: "Lists the files that you have been given."}},
		{do: (*session).importSheet, Spec: command.Spec{Name: "IMPORT", Args: "[file] [AS name]", Who: atTable, When: command.Playing, Guarded: true,
			Example: "IMPORT AS Nora",
			Help:    "Makes a character from the attached JSON that The Dhole's House exports, and lists what it left out. A player's awaits approval."}},
		{do: (*session).ask, hides: true, Spec: command.Spec{Name: "ASK", Args: "names|ALL: command [DUE date]", Who: command.Referee, When: command.Playing,
			Example: "ASK ALL: CHECK Listen DUE +1d",
			Help:    "Calls for a roll, which may be PRIVATE or BLIND. At the deadline, two days off unless you give one, the judge rolls it."}},
		{do: (*session).goAhead, Spec: command.Spec{Name: "GO", Args: "[AS name] [options] | ALL", Who: atTable, When: command.Playing,
			Example: "GO BONUS",
			Help:    "Makes your oldest called roll, or all of them. Against an attack, the option is your defence. The Keeper may roll for anyone."}},
		{do: (*session).cancel, Spec: command.Spec{Name: "CANCEL", Args: "names|ALL", Who: command.Referee, When: command.Playing,
			Example: "CANCEL Ann",
			Help:    "Withdraws the rolls that are awaited from those characters."}},
		{do: (*session).push, Spec: command.Spec{Name: "PUSH", Args: "[name:] reason", Who: command.Player, When: command.Playing,
			Example: "PUSH I tear up the floorboards",
			Help:    "Asks to retry your last failed check, once only."}},
		{do: (*session).allow, Spec: command.Spec{Name: "ALLOW", Args: "[name:] stakes | name", Who: command.Referee, When: command.Playing,
			Example: "ALLOW Ann: the floor gives way",
			Help:    "Grants a push, says what a second failure costs, and rolls it. With a name alone, rolls an attack that SET STRICT has held back."}},
		{do: (*session).spendLuck, Spec: command.Spec{Name: "SPEND", Args: "[name:] [n]", Who: command.Player, When: command.Playing,
			Example: "SPEND",
			Help:    "Lowers your last failed check or attack with Luck, by just enough unless you give n. It needs SET LUCK on, and never mends a fumble, a pushed, Sanity or Luck roll, or one whose difficulty is hidden."}},
		{do: (*session).showRoll, Spec: command.Spec{Name: "SHOW", Args: "n", Who: command.Referee, When: command.Playing,
			Example: "SHOW 3",
			Help:    "Publishes a hidden roll, and writes its result to the sheets."}},
		{do: (*session).undo, Spec: command.Spec{Name: "UNDO", Args: "n", Who: command.Referee, When: command.Playing,
			Example: "UNDO 3",
			Help:    "Reverses a roll's effects. It stays in the log, marked void."}},
		{do: (*session).reveal, Spec: command.Spec{Name: "REVEAL", Who: command.Referee, When: command.Playing, Guarded: true,
			Help: "Publishes the seed of the dice so far, and the hash of the next. See HELP FAIR."}},
		{do: (*session).status, Spec: command.Spec{Name: "STATUS", Who: command.Member,
			Help: "Who is at the table, and what is awaited."}},
		{do: (*session).sendLog, Spec: command.Spec{Name: "LOG", Args: "[n]", Who: command.Member,
			Example: "LOG 3",
			Help:    "All that you may read, or all from roll n on."}},
		{do: (*session).export, Spec: command.Spec{Name: "EXPORT", Who: command.Member,
			Help: "Attaches the sheets, the dice log and the story, as far as you may see them."}},
		{do: (*session).approve, Spec: command.Spec{Name: "APPROVE", Args: "names|ALL", Who: command.Referee, When: command.Playing,
			Example: "APPROVE Cy",
			Help:    "Puts a player's NEW sheet on the table."}},
		{do: (*session).deny, Spec: command.Spec{Name: "DENY", Args: "name[: reason]", Who: command.Referee, When: command.Playing,
			Example: "DENY Ann: no dynamite",
			Help:    "Turns down a new sheet, a push or an attack that was held back."}},
		{do: (*session).assign, Spec: command.Spec{Name: "ASSIGN", Args: "name: address", Who: command.Referee, When: command.Playing, Guarded: true,
			Example: "ASSIGN Ann: bob@example.org",
			Help:    "Gives a character to a player, or with your own address takes it back."}},
		{do: (*session).invite, Spec: command.Spec{Name: "INVITE", Args: "addresses", Who: command.Referee, When: command.Playing, Guarded: true,
			Example: "INVITE cy@example.org",
			Help:    "Mails an invitation, which also opens a private campaign to its reader."}},
		{do: (*session).kick, Spec: command.Spec{Name: "KICK", Args: "name|address", Who: command.Referee, Guarded: true,
			Example: "KICK Bob",
			Help:    "Removes a member, who cannot come back uninvited. Their characters stay with you."}},
		{do: (*session).leave, Spec: command.Spec{Name: "LEAVE", Who: command.Player | command.Observer, Guarded: true,
			Help: "Leaves the campaign. Your characters stay with the Keeper."}},
		{do: (*session).handOver, Spec: command.Spec{Name: "KEEPER", Args: "address", Who: command.Referee, When: command.Playing, Guarded: true,
			Example: "KEEPER bob@example.org",
			Help:    "Hands the campaign and all its secrets to another. You stay as a player."}},
		{do: (*session).close, Spec: command.Spec{Name: "CLOSE", Who: command.Referee, When: command.Playing, Guarded: true,
			Help: "Ends the campaign for good, and publishes the seed."}},
		{do: (*session).setDoor, Spec: command.Spec{Name: "SET PRIVATE", Args: "| PUBLIC | NOLIST | LIST", Who: command.Referee, When: command.Playing, Guarded: true,
			Also:    []string{"SET PUBLIC", "SET NOLIST", "SET LIST"},
			Example: "SET PRIVATE",
			Help:    "Whether joining needs an invitation, and whether LIST names the campaign."}},
		{do: (*session).setZone, Spec: command.Spec{Name: "SET TIMEZONE", Args: "zone", Who: command.Member, Guarded: true,
			Example: "SET TIMEZONE Europe/London",
			Help:    "The zone of your deadlines. Until you set it, it is the Keeper's, or UTC."}},
		{do: (*session).help, Spec: command.Spec{Name: "HELP", Args: "[topic]", Who: command.Member,
			Example: "HELP CHECK",
			Help:    "Explains a command or a rule."}},
	}
}

func (kind) Commands() (specs []command.Spec) {
	for _, cmd := range commands {
		specs = append(specs, cmd.Spec)
	}
	for _, name := range rpg.CommandNames() {
		specs = append(specs, command.Spec{Name: name, Args: ruling.Args, Who: ruling.Who})
	}
	return specs
}

func findCommand(name string) *row {
	if at := slices.IndexFunc(commands, func(c row) bool { return c.Name == name || slices.Contains(c.Also, name) }); at >= 0 {
		return &commands[at]
	}
	return nil
}

// commandFor is nil for a line that is no command.
func commandFor(it item) *row {
	second, _ := cutWord(it.rest)
	switch name := rpg.CommandName(it.text); {
	case it.verb == "SAY" || it.verb == "WHISPER":
		if !it.isStory {
			return nil
		}
	case endsStory(it.text):
		return nil
	case it.verb == "LIST" && len(strings.Fields(it.rest)) < 2:
		return &row{Spec: command.Spec{Name: "LIST", Args: "[campaign]", Who: command.Member}, do: (*session).status}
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

func whom(who command.Who) string {
	var names []string
	parts := []command.Who{command.Referee, command.Player, command.Observer}
	for i, name := range []string{"the Keeper", "players", "observers"} {
		if who.Has(parts[i]) {
			names = append(names, name)
		}
	}
	return wording.Series(names, "and")
}

func (r role) who() command.Who {
	return map[role]command.Who{keeps: command.Referee, plays: command.Player, watches: command.Observer}[r]
}
