package command

// groups is the one table of commands. It decides permissions, HELP and docs/commands.md.
var groups = []Group{
	{"Looking things up", lookUps},
	{"Entering a game", entering},
	{"Orders", ordering},
	{"Press", pressing},
	{"Your seat", personal},
	{"GM: players", recruiting},
	{"GM: the clock", timing},
	{"GM: settings", settings},
	{"GM: rulings", rulings},
}

var lookUps = []*Spec{
	{Name: "HELP", Args: "[topic]", Who: Anyone, Also: []string{"GET"}, Example: "HELP PRESS",
		Help: "Lists the commands, or explains one. HELP DATES explains dates, and HELP ORDERS how to write orders."},
	{Name: "LIST", Args: "[game]", Who: Anyone, Also: []string{"STATUS", "WHOGAME"}, Example: "LIST demo",
		Help: "Shows a game's settings, seats, deadline and position. With no game and no sign-on, lists the games."},
	{Name: "HISTORY", Args: "game [phase|ALL]", Who: Anyone, Example: "HISTORY demo Spring 1930 Movement",
		Help: "Sends a past phase's report again. With no phase, sends the last six."},
	{Name: "SUMMARY", Args: "game", Who: Anyone, Example: "SUMMARY demo",
		Help: "Shows who plays, and each power's centres year by year."},
	{Name: "MAP", Args: "game", Who: Anyone, Example: "MAP demo",
		Help: "Sends a map of the position. Like every look-up, it shows your seat's view if you are signed on, and otherwise the public one."},
	{Name: "RULES", Args: "[variant]", Who: Anyone, Example: "RULES cthulhoid",
		Help: "Sends the rules of cthulhoid or standard."},
}

var entering = []*Spec{
	{Name: "CREATE", Args: "game password [variant]", Who: Anyone, Service: true, Example: "CREATE arkham elder-sign standard",
		Help: "Starts a game with you as its GM, and signs you on. The variant is cthulhoid unless you say standard."},
	{Name: "JOIN", Args: "game password [power...]", Who: Anyone, Service: true, Example: "JOIN demo tentacle7 Yig Hastur",
		Help: "Takes a seat, and signs you on. Choose your own password, of one word, and list powers best first. The game starts when its seven seats are full."},
	{Name: "TAKEOVER", Args: "game password power", Who: Anyone, Service: true, Example: "TAKEOVER demo tentacle7 Yig",
		Help: "Asks the GM for an open seat, or a bot's. You get its past reports and a fresh deadline. The game's past players may not."},
	{Name: "OBSERVE", Args: "game [password]", Who: Anyone, Service: true, Example: "OBSERVE demo",
		Help: "Sends you the public reports and broadcasts until you RESIGN."},
	{Name: "CONFIRM", Args: "code", Who: Anyone, Service: true, Example: "CONFIRM 7KQ2M9XD",
		Help: "Proves that an address is yours, with the code that the judge mailed to it."},
	{Name: "SIGNON", Args: "game password", Who: Anyone, Service: true, Example: "SIGNON demo tentacle7",
		Help: "Says which game the lines below are for. If your mail provider signs your mail, replying to a report is enough. njudge's SIGNON Ydemo, SIGNON Mdemo and SIGNON ?demo work too."},
	{Name: "RESET PASSWORD", Args: "game", Who: Anyone, Service: true, Example: "RESET PASSWORD demo",
		Help: "Mails you a code. Send CONFIRM with the code, and SET PASSWORD on the next line. Until then the old password works."},
	{Name: "SIGNOFF", Who: Anyone, Service: true, Example: "SIGNOFF",
		Help: "Ends your commands."},
}

var ordering = []*Spec{
	{Name: "ORDERS", Args: "[power]", Who: Player | Referee, When: Playing, Also: []string{"SHOW ORDERS", "LIST ORDERS"}, Example: "ORDERS",
		Help: "Shows the orders that the judge holds for you. The GM sees everyone's, or one power's."},
	{Name: "CLEAR", Args: "[phase]", Who: Player, When: Playing, Also: []string{"CLEAR ORDERS", "CLEAR ALL"}, Example: "CLEAR",
		Help: "Withdraws all your orders, those in advance too, or only one phase's."},
	{Name: "PREVIEW", Who: Player, When: Playing, Example: "PREVIEW",
		Help: "Sends a map of your orders."},
	{Name: "PHASE", Args: "phase", Who: Player, When: Playing, Example: "PHASE Autumn 1930 Movement",
		Help: "Says which phase the orders below are for. Orders for a later one are kept, and checked when it opens. njudge's F1930M works too."},
	{Name: "IF", Args: "condition", Who: Player, When: Playing, Example: "IF Yig A Paz AND NOT F Ama\nELSE\nENDIF",
		Help: "Makes the orders below it depend on the board as you see it when their phase opens. A condition is [NOT] [power] [unit] province, or power OWNS province. AND and OR join conditions from left to right, and brackets group them."},
	{Name: "ELSE", Args: "[IF condition]", Who: Player, When: Playing, Example: "IF Hastur Paz\nELSE IF Yig OWNS Paz\nENDIF",
		Help: "Starts the orders that count when the IF above does not hold."},
	{Name: "ENDIF", Who: Player, When: Playing, Example: "IF Paz\nENDIF",
		Help: "Ends an IF."},
	{Name: "SET WAIT", Who: Player, When: Playing, Also: []string{"WAIT"}, Off: []string{"SET NOWAIT", "NOWAIT"}, Example: "SET WAIT",
		Help: "Holds this phase until its deadline, even if all are ready. Nobody but the GM is told."},
	{Name: "SET DRAW", Args: "[power...]", Who: Player, When: Playing, Also: []string{"DRAW", "VOTE DRAW"}, Off: []string{"SET NODRAW", "NODRAW"}, Example: "SET DRAW",
		Help: "Standard games only. Votes, in secret and for this phase, for a draw among all survivors or those named. The game ends when all survivors agree. Bots agree only to a draw among all."},
	{Name: "SET CONCEDE", Args: "[power]", Who: Player, When: Playing, Also: []string{"CONCEDE", "SET CONC"}, Off: []string{"SET NOCONCEDE", "NOCONCEDE", "SET NOCONC"}, Example: "SET CONCEDE France",
		Help: "Standard games only. Votes in the same way to give the game to one power, by default the largest."},
}

var pressing = []*Spec{
	{Name: "PRESS", Args: "[GREY] TO powers|GM", Who: Member, Example: "PRESS TO Hastur, Glaaki\nShall we share Africa?\nENDPRESS",
		Help: "Sends the lines below, up to ENDPRESS. GREY hides the sender. TO ALL BUT leaves powers out. Press to the GM is always allowed. A reply to press goes back to its sender, and is never read as orders unless it starts with SIGNON."},
	{Name: "BROADCAST", Args: "[GREY]", Who: Member, Example: "BROADCAST GREY\nThe stars are right.\nENDPRESS",
		Help: "Sends the lines below to everyone, observers included."},
	{Name: "ENDPRESS", Who: Member, Also: []string{"ENDBROADCAST"}, Example: "PRESS TO GM\nIs Suez open to me?\nENDPRESS",
		Help: "Ends press. Without it, the rest of the message is sent."},
}

var personal = []*Spec{
	{Name: "SET ABSENCE", Args: "from TO until", Who: Player, When: Recruiting | Playing,
		Also: []string{"SET HOLIDAY", "SET VACATION", "ABSENCE"}, Off: []string{"SET NOABSENCE"}, Example: "SET ABSENCE 20 Jan TO 27 Jan",
		Help: "Keeps deadlines out of those days, the last included. The limit is 15 days unless the GM allows more."},
	{Name: "SET PREFERENCE", Args: "power...", Who: Player, When: Recruiting, Also: []string{"SET PREFERENCES", "SET PREF"}, Example: "SET PREFERENCE Ithaqua Yig",
		Help: "Changes the powers that you asked for, best first."},
	{Name: "SET ADDRESS", Args: "address", Who: Member, Service: true, Example: "SET ADDRESS new@example.org",
		Help: "Moves your seat to another address, once that address confirms."},
	{Name: "SET PASSWORD", Args: "password", Who: Member, Service: true, Example: "SET PASSWORD squamous9",
		Help: "Changes your password for this game."},
	{Name: "SET TIMEZONE", Args: "zone", Who: Member, Also: []string{"SET ZONE", "SET TZ", "TIMEZONE"}, Example: "SET TIMEZONE Europe/London",
		Help: "Sets the zone in which you read and write dates. A GM's is also the game's, which CLOCK and DAYS follow across daylight saving."},
	{Name: "SET FORMAT", Args: "TEXT|HTML", Who: Member, Example: "SET FORMAT TEXT",
		Help: "Chooses reports in plain text alone, or with HTML and maps."},
	{Name: "RESIGN", Who: Member, Also: []string{"WITHDRAW"}, Example: "RESIGN",
		Help: "Leaves the game. A player's seat is offered for takeover. A GM must first PROMOTE another."},
}
