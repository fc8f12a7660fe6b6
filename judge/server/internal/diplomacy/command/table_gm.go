package command

const live = Recruiting | Playing

var recruiting = []*Spec{
	{Name: "INVITE", Args: "address...", Who: GM, When: live, Example: "INVITE friend@example.org",
		Help: "Mails an invitation. In a private game the guest can join without approval."},
	{Name: "APPROVE", Args: "[address|power|ALL]", Who: GM, When: live, Also: []string{"ACCEPT", "SET APPROVE"}, Off: []string{"REJECT", "DENY"}, Example: "APPROVE applicant@example.org",
		Help: "Grants a JOIN to a private game, or a TAKEOVER."},
	{Name: "START", Who: GM, When: Recruiting, Example: "START",
		Help: "Starts the game now. Bots take the empty seats."},
	{Name: "EJECT", Args: "power|address", Who: GM, When: live, Example: "EJECT Glaaki",
		Help: "Shuts a player out and offers the seat for takeover. By address, it removes an observer, or a player before the start."},
	{Name: "REPLACE", Args: "power address|BOT", Who: GM, When: Playing, Example: "REPLACE Glaaki friend@example.org",
		Help: "Gives a seat to someone else, with its past reports and a fresh deadline, or to a bot."},
	{Name: "PROMOTE", Args: "address", Who: GM, Example: "PROMOTE deputy@example.org",
		Help: "Adds a GM. One who plays, or has played, is an organiser."},
}

const ruleArgs = "NEXT h GRACE h DELAY h CLOCK hh:mm DAYS days"

var timing = []*Spec{
	{Name: "PROCESS", Args: "[phase]", Who: GM, When: Playing, Example: "PROCESS Spring 1930 Movement",
		Help: "Plays the phase now, with the orders that are in. Naming it guards against playing the next one by mistake."},
	{Name: "PAUSE", Who: GM, When: live, Example: "PAUSE",
		Help: "Stops the clock. Orders and press are still taken."},
	{Name: "RESUME", Who: GM, When: live, Also: []string{"UNPAUSE"}, Example: "PAUSE\nRESUME",
		Help: "Restarts the clock, and gives back the time for which it was stopped."},
	{Name: "SET DEADLINE", Args: "date", Who: GM, When: Playing, Example: "SET DEADLINE Fri 18:00",
		Help: "Moves this phase's deadline. The grace follows it."},
	{Name: "SET GRACE", Args: "date", Who: GM, When: Playing, Example: "SET GRACE +6d",
		Help: "Sets when this phase stops waiting for late orders."},
	{Name: "SET MOVES", Args: ruleArgs, Who: GM, When: live, Also: []string{"SET MOVE", "SET MOVEMENT", "SET MOVEMENTS"},
		Example: "SET MOVES NEXT 48 GRACE 12 DELAY 0.5 CLOCK 23:30 DAYS Mon-Fri",
		Help:    "Changes any part of the timetable for movement and Pre-1930; a deadline already set stands. NEXT is the hours to a deadline, which then moves on to suit CLOCK and DAYS. GRACE is the wait for late orders, and DELAY the wait once all are ready. REMIND h times the reminder, and MIN h is the least that a phase lasts."},
	{Name: "SET RETREATS", Args: ruleArgs, Who: GM, When: live, Also: []string{"SET RETREAT"}, Example: "SET RETREATS NEXT 12",
		Help: "As SET MOVES, for retreats."},
	{Name: "SET BUILDS", Args: ruleArgs, Who: GM, When: live, Also: []string{"SET BUILD", "SET ADJUST", "SET ADJUSTS", "SET ADJUSTMENT", "SET ADJUSTMENTS"},
		Example: "SET BUILDS NEXT 36 CLOCK NONE", Help: "As SET MOVES, for Winter."},
	{Name: "SET NMR", Who: GM, When: live, Off: []string{"SET NONMR"}, Example: "SET NONMR",
		Help: "Under NMR, the default, a phase is played when its grace ends, and a power that sends nothing twice in a row is offered for takeover. Under NONMR, and in every game through its first movement, it is offered at once and the game waits."},
	{Name: "SET MANUAL", Who: GM, When: live, Also: []string{"SET MANUAL START", "SET MANUAL PROCESS"},
		Off: []string{"SET NOMANUAL", "SET AUTO", "SET AUTOMATIC", "SET AUTO START", "SET AUTO PROCESS"}, Example: "SET MANUAL",
		Help: "Starts the game only on START, and plays a phase only on PROCESS."},
	{Name: "SET MAXABSENCE", Args: "days", Who: GM, When: live, Example: "SET MAXABSENCE 21",
		Help: "Sets the longest absence that a player may ask for. After BECOME there is no limit."},
}

var settings = []*Spec{
	{Name: "SET PRESS", Args: "setting...", Who: GM, Off: []string{"SET NOPRESS"}, Example: "SET PRESS WHITE NOPARTIAL",
		Help: "WHITE, GREY, BOTH or NONE says which colours are allowed. NOPARTIAL allows broadcasts only, OBSERVERS lets observers write to players, and COPY sends all press to a GM who does not play. The default is BOTH PARTIAL NOOBSERVERS NOCOPY."},
	{Name: "SET GUNBOAT", Who: GM, When: live, Also: []string{"SET ANONYMOUS"}, Off: []string{"SET NOGUNBOAT"}, Example: "SET GUNBOAT",
		Help: "Hides who plays each power until the game ends, from an organiser too."},
	{Name: "SET NOLIST", Who: GM, Also: []string{"SET UNLISTED"}, Off: []string{"SET LIST"}, Example: "SET NOLIST",
		Help: "Leaves the game out of the list of games."},
	{Name: "SET PRIVATE", Who: GM, When: live, Off: []string{"SET PUBLIC", "SET NOPRIVATE"}, Example: "SET PRIVATE",
		Help: "Makes each JOIN wait for APPROVE."},
	{Name: "SET PASSWORDS", Who: GM, Also: []string{"SET REQUIRE PASSWORD", "SET REQUIRE PASSWORDS", "SET NODKIM"}, Off: []string{"SET NOPASSWORDS", "SET DKIM"}, Example: "SET PASSWORDS",
		Help: "Requires a password in every message, even one that the sender's mail provider has signed."},
	{Name: "SET COMMENT", Args: "text", Who: GM, Off: []string{"SET NOCOMMENT"}, Example: "SET COMMENT Newcomers welcome.",
		Help: "Sets a line that is shown in listings and reports."},
	{Name: "SET RULEBOOK", Args: "1971|2023", Who: GM, When: live, Example: "SET RULEBOOK 2023",
		Help: "Chooses the convoy rules. Cthulhoid starts with 1971, and standard with 2023."},
	{Name: "SET FLIGHT", Args: "1|2", Who: GM, When: live, Example: "SET FLIGHT 1",
		Help: "With 1, flying units cannot pass over a province."},
	{Name: "SET MAP", Args: "[name]", Who: GM, When: Recruiting, Example: "SET MAP world",
		Help: "Plays on the map file attached to the message, or on a built-in map: world or standard."},
}

var rulings = []*Spec{
	{Name: "PREDICT", Who: Referee, When: Playing, Example: "PREDICT",
		Help: "Shows you what the orders in hand would do. Nothing is played."},
	{Name: "ROLLBACK", Args: "[phase]", Who: Referee, When: Playing | Over, Example: "ROLLBACK Pre-1930",
		Help: "Undoes the last phase, or all back to the one named, and restores its orders and spells. It is not played again before a fresh deadline. You are told which secrets had been shown."},
	{Name: "BECOME", Args: "power|GM", Who: Referee, When: Recruiting | Playing, Example: "BECOME Yig\nORDERS",
		Help: "Lets the lines below act for a power. Its player is told what you changed."},
	{Name: "PICK", Args: "power n", Who: Referee, When: Playing, Example: "PICK Yig 2",
		Help: "In Pre-1930, gives a power its first, second or third set-up."},
	{Name: "EDIT", Args: "change", Who: Referee, When: Playing, Example: "EDIT CENTRE Paz Yig",
		Help: "Changes the board: ADD Yig A Paz, REMOVE A Paz, MOVE A Paz - Ama, CENTRE Paz Yig (or NONE), SPELL Yig ADD sds (or REMOVE). Each player is told only what they may see."},
	{Name: "TERMINATE", Who: GM, When: live, Example: "TERMINATE",
		Help: "Ends the game with no winner, and shows everything to everyone."},
	{Name: "EXPORT", Who: Referee, When: Playing | Over, Example: "EXPORT",
		Help: "Sends the game as a script that cthulhoid adjudicate replays."},
	{Name: "LOG", Args: "[n|ALL]", Who: GM, Example: "LOG 20",
		Help: "Shows who sent what and when: the last 100 entries unless you say. An organiser sees only what was announced."},
}
