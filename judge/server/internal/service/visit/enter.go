package visit

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/orders/typed"
)

const defaultVariant = "cthulhoid"

// An entrance carries out CREATE, JOIN, TAKEOVER and OBSERVE.
type entrance struct {
	sender   *sender
	seating  *seating
	tables   *tables.Set
	secrets  *secrets
	reply    *answer
	creators []string
}

// enter lets the sender in, or holds the entry until they have shown that the address is theirs.
func (e *entrance) enter(s step) error {
	who, name := e.sender, s.name()
	entry := store.Entry{Verb: s.verb, Hash: who.hashes[s.password()], Words: s.args[min(2, len(s.args)):]}
	var earlier hosted.Roles
	if seat := e.seating.seat; seat != nil && seat.table.Name == name && !seat.message.RoutineOnly {
		earlier = seat.message.Roles
	}
	if err := e.seating.leave(); err != nil {
		return err
	}
	if s.verb == verbCreate {
		if _, _, err := e.checkCreate(name, entry.Words, s.password()); err != nil {
			return err
		}
		// Where few may create, a forged From would be worth something.
		if !who.trusted() && (len(e.creators) > 0 || !who.confirmed()) {
			return e.hold(s, entry)
		}
		return e.create(name, entry)
	}
	if !e.tables.Exists(name) {
		return s.noTable(e.tables.Directory)
	}
	e.reply.mention(name)
	t, err := e.tables.Open(name)
	if err != nil {
		return err
	}
	// "JOIN game England" and "JOIN game as England" have left the password out.
	if s.verb == verbJoin && slices.ContainsFunc(append(t.Seats().Names(), "as"), func(seat string) bool { return strings.EqualFold(seat, bare(s.password())) }) {
		return hosted.Refuse("the password is missing: what follows the game's name is a power. Choose a password of your own, and write \"JOIN %s %s\", then the powers that you prefer",
			name, hosted.PasswordHere)
	}
	roles, err := e.alreadyProven(t, s)
	if err != nil {
		return err
	}
	roles |= earlier
	// Nobody may change a member's place merely by writing in their name.
	unprovedMember := t.Saved[who.From].Has(accounts.Seated) && !roles.Has(accounts.Seated)
	if !who.trusted() && (unprovedMember || !who.confirmed()) {
		return e.hold(s, entry)
	}
	return e.admit(t, entry, roles)
}

// alreadyProven gives the roles that an entering member has proved. Entering
// again must not be a way round the password.
func (e *entrance) alreadyProven(t *tables.Table, s step) (hosted.Roles, error) {
	account, roles := t.Record.Accounts[e.sender.From], e.sender.byMail(t)
	again := account.Player != "" && s.verb != verbObserve || account.Observer != "" && s.verb == verbObserve
	if !again && (account.Master == "" || s.password() == "") {
		return roles, nil
	}
	byPassword, err := e.sender.byPassword(t, s.password())
	if err != nil && again && roles == 0 {
		return 0, hosted.Refuse("you already have a place in %s, under another password. Use SIGNON, or \"RESET PASSWORD %[1]s\"", t.Name)
	}
	return roles | byPassword, nil
}

func (e *entrance) checkCreate(name string, words []string, password string) (hosted.Kind, string, error) {
	var variants []string
	for _, kind := range e.tables.Kinds {
		variants = append(variants, kind.Variants()...)
	}
	variant := defaultVariant
	if len(words) > 0 {
		variant = strings.ToLower(words[0])
	}
	at := slices.IndexFunc(e.tables.Kinds, func(k hosted.Kind) bool { return slices.Contains(k.Variants(), variant) })
	switch near := typed.Nearest(variant, variants); {
	case !e.mayCreate():
		return nil, "", hosted.Refuse("this judge lets only some addresses create games, and yours is not one. Ask its operator")
	case !tables.IsName(name):
		return nil, "", hosted.Refuse("a game's name has up to 40 letters, digits, hyphens and underscores, and starts with a letter or digit")
	case e.tables.Exists(name):
		return nil, "", hosted.Refuse("there is already a game called %s; choose another name", name)
	case len(words) == 0 && slices.Contains(variants, strings.ToLower(password)):
		return nil, "", hosted.Refuse("the password is missing; write it as %q", rows[verbCreate].usage())
	case at < 0 && len(near) > 0:
		return nil, "", hosted.Refuse("there is no such variant; did you mean %s?", near[0])
	case at < 0:
		return nil, "", hosted.Refuse("there is no such variant; choose from %s. A password is one word", strings.Join(variants, ", "))
	}
	return e.tables.Kinds[at], variant, nil
}

// mayCreate holds the sender against the operator's list of addresses and domains.
func (e *entrance) mayCreate() bool {
	_, domain, _ := strings.Cut(e.sender.From, "@")
	return len(e.creators) == 0 || slices.ContainsFunc(e.creators, func(allowed string) bool {
		return slices.Contains([]string{e.sender.From, domain, "@" + domain, "*@" + domain}, strings.ToLower(strings.TrimSpace(allowed)))
	})
}

func (e *entrance) create(name string, entry store.Entry) error {
	kind, variant, err := e.checkCreate(name, entry.Words, "")
	if err != nil {
		return err
	}
	t, err := e.tables.Create(kind, name, variant, e.sender.From)
	if err != nil {
		return e.secrets.cleanMistake(err)
	}
	t.SetHash(e.sender.From, hosted.Master, entry.Hash)
	return e.seating.sitAsNew(t, hosted.Master)
}

// admit asks a table for a place, and signs the sender on with it.
func (e *entrance) admit(t *tables.Table, entry store.Entry, proven hosted.Roles) error {
	from := e.sender.From
	role, current := hosted.Player, t.Record.Accounts[from].Player
	if entry.Verb == verbObserve {
		role, current = hosted.Observer, t.Record.Accounts[from].Observer
	}
	request := hosted.Entry{Verb: hosted.Verb(entry.Verb), Address: from, Words: entry.Words}
	if appointed := role == hosted.Player && t.Saved[from].Has(role) && current == ""; appointed {
		e.reply.Accept(entry.Verb + " " + t.Name + ": the place is yours, and its password is set")
	} else if err := e.tables.Try(func() error { return t.Seats().Enter(t.Call, request) }); err != nil {
		return e.secrets.cleanMistake(err)
	}
	if current == "" {
		t.SetHash(from, role, entry.Hash)
	}
	return e.seating.sitAsNew(t, (proven|role)&t.Seats().Members()[from])
}

// resume carries out the entry that a held message starts with.
func (e *entrance) resume(name string, entry store.Entry) error {
	if entry.Verb == verbCreate {
		return e.create(name, entry)
	}
	t, err := e.tables.Open(name)
	if err != nil {
		return err
	}
	return e.admit(t, entry, t.Saved[e.sender.From])
}
