package diplomacy

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// Who may give each command. It is written out again here, so that a slip in the table shows.
var permitted = map[string]string{
	"observer applicant player organiser referee": "HELP, LIST, HISTORY, SUMMARY, MAP, RULES, PRESS, PRESS LOG, BROADCAST, ENDPRESS, TRY, END TRY, SET TIMEZONE, SET FORMAT, RESIGN",
	"player organiser referee":                    "ORDERS",
	"player organiser":                            "CLEAR, PREVIEW, PHASE, IF, ELSE, ENDIF, SET WAIT, SET DRAW, SET CONCEDE, SET ABSENCE, SET PREFERENCE, VOTE",
	"organiser referee": "INVITE, APPROVE, ASSIGN, SET LASTYEAR, START, EJECT, REPLACE, PROMOTE, PROCESS, PAUSE, RESUME, SET DEADLINE, SET GRACE, " +
		"SET MOVES, SET RETREATS, SET BUILDS, SET DELAY, SET NMR, SET MANUAL, SET MAXABSENCE, SET PRESS, SET GUNBOAT, SET NOLIST, SET PRIVATE, " +
		"SET PASSWORDS, SET COMMENT, SET RULEBOOK, SET FLIGHT, SET MAP, TERMINATE, LOG",
	"referee": "PREDICT, ROLLBACK, BECOME, PICK, EDIT, EXPORT",
}

// cast gives a game with someone in every role, in which a command's example can work.
func cast(t *testing.T, variant board.Variant, steps ...string) *rig {
	r := newRig(t, variant, "PROMOTE referee@example.org", "PROMOTE organiser@example.org")
	powers := variant.Powers()
	must(t, r.enter("player", hosted.Join, powers[len(powers)-1].String()))
	must(t, r.enter("organiser", hosted.Join, powers[0].String()))
	must(t, r.enter("observer", hosted.Observe))
	if r.ok("gm", "SET PRIVATE\n"+strings.Join(steps, "\n")); len(steps) == 0 {
		must(t, r.enter("applicant", hosted.Join))
	} else {
		must(t, r.enter("applicant", hosted.Takeover, powers[1].String()))
	}
	return r
}

// unchangedBy reports whether a message mails nobody, and leaves all but the log and the mark of an error as it was.
func (r *rig) unchangedBy(who, text string) (answer, bool) {
	state := func() []byte {
		g := r.game()
		g.logbook.Logged = 0
		for _, s := range g.members.seats() {
			s.Turn.Erred = false
		}
		head, err := g.Encode()
		must(r.t, err)
		for _, key := range slices.Sorted(maps.Keys(r.records)) {
			if !strings.HasPrefix(key, logSeries) {
				head = append(head, r.records[key]...)
			}
		}
		return head
	}
	before := state()
	a := r.say(who, text)
	return a, bytes.Equal(before, state()) && len(r.letters) == 0
}

func TestEveryCommandInEveryRole(t *testing.T) {
	waiting, placing := cast(t, board.Cthulhoid), cast(t, board.Cthulhoid, "START")
	moving, standard := cast(t, board.Cthulhoid, "START", "PROCESS"), cast(t, board.Standard, "START")
	later := moving.fork(t)
	later.ok("gm", "PROCESS")
	friends := moving.fork(t)
	friends.ok("gm", "RESIGN")
	friends.ok("referee", "RESIGN")
	special := map[string]*rig{
		"ASSIGN": waiting, "SET LASTYEAR": cast(t, board.Standard), "VOTE": friends, "START": waiting, "SET MAP": waiting, "SET PREFERENCE": waiting, "PICK": placing,
		"TRY": standard, "END TRY": standard, "SET DRAW": standard, "SET CONCEDE": standard, "HISTORY": later,
	}
	allowed := map[string][]string{}
	for roles, commands := range permitted {
		for name := range strings.SplitSeq(commands, ", ") {
			allowed[name] = strings.Fields(roles)
		}
	}
	for _, spec := range testCommands.All() {
		if spec.Service {
			continue
		}
		for _, role := range []string{"stranger", "observer", "applicant", "player", "organiser", "referee"} {
			t.Run(spec.Name+"/"+role, func(t *testing.T) {
				r := cmp.Or(special[spec.Name], moving).fork(t)
				may := slices.Contains(allowed[spec.Name], role) || spec.Who == command.Anyone
				if spec.Name == "PRESS" || spec.Name == "BROADCAST" {
					may = may && role != "observer" && role != "applicant" // ENDPRESS's example is press to the GM
				}
				example := spec.Example
				if role == "referee" {
					example = strings.Replace(example, " GREY", "", 1)
				}
				a, unchanged := r.unchangedBy(role, example)
				switch {
				case may && (a.Result() != hosted.OK || len(a.Understood) == 0):
					t.Errorf("it did not work:\n%s", a)
				case !may && (!unchanged || len(a.Faults) == 0 || a.Result() != hosted.Refused && spec.Name != "BECOME"):
					t.Errorf("it was not refused:\n%s", a)
				}
			})
		}
	}
}

func TestAMistakeNamesItsCauseAndChangesNothing(t *testing.T) {
	r := cast(t, board.Cthulhoid, "START", "PROCESS")
	for _, c := range []struct{ who, line, cause string }{
		{"referee", "PROCES", "did you mean PROCESS"},
		{"referee", "PROCESS Autumn 1930", "it is now Spring 1930 Movement"},
		{"referee", "FROBNICATE", "no command FROBNICATE"},
		{"referee", "SET DEDLINE Fri", "did you mean SET DEADLINE"},
		{"referee", "SET COLOUR blue", "HELP SET"},
		{"referee", "SET DEADLINE 3/4", "3/4"},
		{"referee", "SET DEADLINE 31 Feb", "Feb"},
		{"referee", "SET DEADLINE 2029-06-01", "has passed"},
		{"referee", "SET DEADLINE 2039-06-01", "over a year"},
		{"referee", "SET DEADLINE", "date"},
		{"referee", "SET GRACE +1h", "before the deadline"},
		{"referee", "SET MOVES NEXT 48 CLOCK 25:00", "25:00"},
		{"referee", "SET BUILDS NEXT soon", "soon"},
		{"referee", "SET PRESS WHITE PURPLE", "PURPLE"},
		{"referee", "SET RULEBOOK 1999", "1971"},
		{"referee", "SET FLIGHT 3", "FLIGHT"},
		{"referee", "SET MAXABSENCE lots", "number of days"},
		{"referee", "SET COMMENT " + strings.Repeat("x", 201), "200 characters"},
		{"referee", "SET MAP world", "before the game starts"},
		{"referee", "START", "before the game starts"},
		{"referee", "RESUME", "not paused"},
		{"referee", "TERMINATE Yig", "nothing may follow"},
		{"referee", "ROLLBACK Spring 1931", "has not been played"},
		{"referee", "PICK Yig 2", "Pre-1930"},
		{"referee", "EDIT ADD Yig A Pza", "did you mean Paz"},
		{"referee", "EJECT Yog", "did you mean Yig"},
		{"referee", "REPLACE Yig", "say who"},
		{"referee", "REPLACE Yig nobody", "not a mail address"},
		{"referee", "PROMOTE referee@example.org", "already"},
		{"referee", "INVITE a@example.org, b", "not a mail address"},
		{"referee", "APPROVE Yig", "nobody has asked"},
		{"referee", "LOG -1", "number of entries"},
		{"referee", "A Paz H", "BECOME"},
		{"observer", "A Paz H", "only a player"},
		{"player", "ORDERS Hastur", "only your own"},
		{"player", "SET TIMEZONE Mars/Olympus", "Mars"},
		{"player", "SET FORMAT PDF", "TEXT"},
		{"player", "SET ABSENCE 1 Feb TO 1 Mar", "15 days"},
		{"player", "SET ABSENCE 2029-01-01 TO 2029-01-03", "in the past"},
		{"player", "PRESS TO Hastur\nENDPRESS", "no text"},
		{"player", "ENDPRESS", "no press was sent"},
		{"player", "ENDIF", "no IF"},
		{"player", "HELP PRES", "did you mean PRESS"},
		{"player", "RULES chess", "chess"},
		{"player", "HISTORY demo Spring 1999", "has not been played"},
		{"player", "MAP elsewhere", "a game that exists"},
	} {
		a, unchanged := r.unchangedBy(c.who, c.line)
		if !unchanged || a.Result() != hosted.Refused || len(a.Faults) != 1 || !strings.Contains(a.Faults[0].Cause, c.cause) {
			t.Errorf("%s: unchanged is %v, and the reply should refuse with %q:\n%s", c.line, unchanged, c.cause, a)
		}
	}
}

func TestOneMessageCanCauseOnlySoMuchMail(t *testing.T) {
	r := started(t, board.Standard, "england france")
	r.fails("england", strings.Repeat("PRESS TO France\nHello\nENDPRESS\n", 600), "at most 30 times")
	if len(r.letters) != usualMost {
		t.Errorf("%d letters were sent", len(r.letters))
	}
	r.fails("england", "PHASE Autumn 1901\n"+strings.Repeat("F Lon H\n", 1000), "at most 200 orders")
}
