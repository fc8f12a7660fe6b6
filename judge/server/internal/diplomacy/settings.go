package diplomacy

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cthulhoid/judge/internal/engine/edit"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// settingHandlers change a game's settings.
type settingHandlers struct {
	call       *hosted.Call
	sender     *sender
	state      *state
	members    *members
	mailer     *mailer
	amendBoard func(line string) error
}

func (s *session) settingHandlers() settingHandlers {
	g := s.game
	return settingHandlers{g.call, s.sender, g.state, g.members, g.mailer, s.rulingHandlers().amendBoard}
}

var settingCommands = group("GM: settings", (*session).settingHandlers, []row[settingHandlers]{
	{settingHandlers.flip, command.Spec{Name: "SET NMR", Who: command.GM, When: command.Live,
		Off: []string{"SET NONMR"}, Example: "SET NONMR",
		Help: "Under NMR, the default, a phase is played when its grace ends, and a power that sends nothing twice in a row is offered for takeover. Under NONMR, and in every game through its first movement, it is offered at once and the game waits."}},
	{settingHandlers.flip, command.Spec{Name: "SET MANUAL", Who: command.GM, When: command.Live,
		Also: []string{"SET MANUAL START", "SET MANUAL PROCESS"},
		Off:  []string{"SET NOMANUAL", "SET AUTO", "SET AUTOMATIC", "SET AUTO START", "SET AUTO PROCESS"}, Example: "SET MANUAL",
		Help: "Starts the game only on START, and plays a phase only on PROCESS."}},
	{settingHandlers.setPress, command.Spec{Name: "SET PRESS", Args: "setting...", Who: command.GM,
		Off: []string{"SET NOPRESS"}, Example: "SET PRESS WHITE NOPARTIAL",
		Help: "WHITE, GREY, BOTH or NONE says which colours are allowed. NOPARTIAL allows broadcasts only, OBSERVERS lets observers write to players, and COPY sends all press to a GM who does not play. The default is BOTH PARTIAL NOOBSERVERS NOCOPY."}},
	{settingHandlers.flip, command.Spec{Name: "SET GUNBOAT", Who: command.GM, When: command.Live,
		Also: []string{"SET ANONYMOUS"}, Off: []string{"SET NOGUNBOAT"}, Example: "SET GUNBOAT",
		Help: "Hides who plays each power until the game ends, from an organiser too."}},
	{settingHandlers.flip, command.Spec{Name: "SET NOLIST", Who: command.GM,
		Also: []string{"SET UNLISTED"}, Off: []string{"SET LIST"}, Example: "SET NOLIST",
		Help: "Leaves the game out of the list of games."}},
	{settingHandlers.flip, command.Spec{Name: "SET PRIVATE", Who: command.GM, When: command.Live,
		Off: []string{"SET PUBLIC", "SET NOPRIVATE"}, Example: "SET PRIVATE",
		Help: "Makes each JOIN wait for APPROVE."}},
	{settingHandlers.flip, command.Spec{Name: "SET PASSWORDS", Who: command.GM,
		Also: []string{"SET REQUIRE PASSWORD", "SET REQUIRE PASSWORDS", "SET NODKIM"}, Off: []string{"SET NOPASSWORDS", "SET DKIM"}, Example: "SET PASSWORDS",
		Help: "Requires a password in every message, even one that the sender's mail provider has signed."}},
	{settingHandlers.setComment, command.Spec{Name: "SET COMMENT", Args: "text", Who: command.GM,
		Off: []string{"SET NOCOMMENT"}, Example: "SET COMMENT Newcomers welcome.",
		Help: "Sets a line that is shown in listings and reports."}},
	{settingHandlers.setRule, command.Spec{Name: "SET RULEBOOK", Args: "1971|2023", Who: command.GM, When: command.Live,
		Example: "SET RULEBOOK 2023",
		Help:    "Chooses the convoy rules. Cthulhoid starts with 1971, and standard with 2023."}},
	{settingHandlers.setRule, command.Spec{Name: "SET FLIGHT", Args: "1|2", Who: command.GM, When: command.Live,
		Example: "SET FLIGHT 2",
		Help:    "With 1, as in a new game, a flying unit moves to a neighbour. With 2 it may pass over a province, which makes Hastur much the strongest."}},
	{settingHandlers.setRule, command.Spec{Name: "SET LASTYEAR", Args: "year|0", Who: command.GM, When: command.Recruiting,
		Example: "SET LASTYEAR 1910",
		Help:    "Ends a standard game after that year's Autumn. The power with most centres wins; a tie goes to whoever was ahead last, and then to chance. With 0 there is no last year."}},
	{settingHandlers.setMap, command.Spec{Name: "SET MAP", Args: "[name]", Who: command.GM, When: command.Recruiting, Most: 3, Costly: true,
		Example: "SET MAP world",
		Help:    "Plays on the map attached to the message, which may be DPjudge's with the files that it includes, or on a built-in map. HELP MAPS lists those."}},
})

// settings are a GM's choices, all of them public.
type settings struct {
	Moves      schedule.Rule     `json:"moves"`
	Retreats   schedule.Rule     `json:"retreats"`
	Builds     schedule.Rule     `json:"builds"`
	Zone       string            `json:"zone,omitempty"`
	MaxAbsence int               `json:"max_absence"` // days
	NoNMR      bool              `json:"no_nmr,omitempty"`
	Manual     bool              `json:"manual,omitempty"`
	Gunboat    bool              `json:"gunboat,omitempty"`
	Unlisted   bool              `json:"unlisted,omitempty"`
	Private    bool              `json:"private,omitempty"`
	Passwords  bool              `json:"passwords,omitempty"`
	Press      syntax.PressRules `json:"press,omitzero"`
	Comment    string            `json:"comment,omitempty"`
}

func defaultSettings() settings {
	return settings{Moves: schedule.Long(), Retreats: schedule.Short(), Builds: schedule.Short(), MaxAbsence: 15}
}

// A toggle is a setting that is on or off, with what each way means.
type toggle struct {
	command  string
	field    *bool
	inverted bool // the field is set by the command's opposite
	on, off  string
}

func (s *settings) toggles() []toggle {
	return []toggle{
		{"SET NMR", &s.NoNMR, true, "NMR: a phase is played when its grace ends", "NONMR: the game waits for a power that sends nothing"},
		{"SET MANUAL", &s.Manual, false, "MANUAL: only the GM starts the game and plays each phase", "NOMANUAL: the game starts and is played by itself"},
		{"SET GUNBOAT", &s.Gunboat, false, "GUNBOAT: who plays each power is hidden", "NOGUNBOAT: who plays each power is public"},
		{"SET NOLIST", &s.Unlisted, false, "NOLIST: the game is left out of the list", "LIST: the game is in the list"},
		{"SET PRIVATE", &s.Private, false, "PRIVATE: each JOIN needs approval", "PUBLIC: anyone may join"},
		{"SET PASSWORDS", &s.Passwords, false, "PASSWORDS: every message must sign on with its password", "NOPASSWORDS: a signed reply needs no password"},
	}
}

func (t toggle) String() string { return choose(*t.field != t.inverted, t.on, t.off) }

func (h settingHandlers) flip(st syntax.Statement) error {
	toggles := h.state.Settings.toggles()
	t := toggles[slices.IndexFunc(toggles, func(t toggle) bool { return t.command == st.Spec.Name })]
	was, wanted := *t.field, st.Off == t.inverted
	if t.field == &h.state.Settings.Gunboat && was && !wanted && h.state.Stage == playing && !h.sender.who.Has(command.Referee) {
		return hosted.Mistake("an organiser may see no secret, and so may not end gunboat once the game has started")
	}
	*t.field = wanted
	h.sender.accept("SET %s", t)
	if was != wanted {
		h.mailer.announce("a new setting", "The GM has set %s.", t)
	}
	return nil
}

func (h settingHandlers) setPress(st syntax.Statement) error {
	rules, err := h.state.Settings.Press.With(choose(st.Off, "NONE", st.Args))
	if err != nil {
		return err
	}
	h.state.Settings.Press = rules
	h.sender.accept("SET PRESS %s", rules)
	h.mailer.announce("new press settings", "The GM has set PRESS %s. %s", rules, rules.Explain())
	return nil
}

func (h settingHandlers) setComment(st syntax.Statement) error {
	const longest = 200
	comment := wording.Printable(st.Args)
	if st.Off {
		comment = ""
	}
	if n := utf8.RuneCountInString(comment); n > longest {
		return hosted.Refuse("a comment may have %d characters, and this has %d", longest, n)
	}
	h.state.Settings.Comment = comment
	h.sender.accept("SET %s", choose(comment == "", "NOCOMMENT", "COMMENT "+comment))
	h.mailer.announce("the GM's comment", "%s", choose(comment == "", "The GM has removed the game's comment.", "The GM's comment is now: "+comment))
	return nil
}

// setRule is SET RULEBOOK, FLIGHT or LASTYEAR.
func (h settingHandlers) setRule(st syntax.Statement) error {
	line := st.Spec.Name + " " + st.Args
	if line == "SET FLIGHT 2" && ruleset.Of(h.state.Rules).Monsters {
		h.sender.reply.Warn("With FLIGHT 2, Hastur is much the strongest power. FLIGHT 1 makes a fairer game.")
	}
	if h.state.Stage == playing {
		return h.amendBoard(line)
	}
	rules := h.state.Rules
	if err := edit.Setting(&rules, strings.Fields(line)[1:]); err != nil {
		return hosted.Blame(err)
	}
	if first := h.state.atlas.Rules().FirstYear; rules.LastYear != 0 && rules.LastYear < first {
		return hosted.Refuse("the game begins in %d, so it cannot end in %d", first, rules.LastYear)
	}
	h.state.Rules = rules
	h.sender.accept("%s", line)
	h.mailer.announce("a new setting", "The game is now played with %s.", strings.TrimPrefix(line, "SET "))
	return nil
}
