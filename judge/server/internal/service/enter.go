package service

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/orders/typed"
)

// enter carries out CREATE, JOIN, TAKEOVER or OBSERVE, or holds it until the
// sender has shown that the address is theirs.
func (v *visit) enter(s step, below []step) error {
	name := s.name()
	entry := store.Entry{Verb: s.verb, Hash: v.in.hashes[s.password()], Words: s.args[min(2, len(s.args)):]}
	var earlier hosted.Roles
	if v.seat != nil && v.seat.table.name == name {
		earlier = v.seat.message.Roles
	}
	if err := v.leaveSeat(); err != nil {
		return err
	}
	if s.verb == verbCreate {
		if _, _, err := v.checkCreate(name, entry.Words, s.password()); err != nil {
			return err
		}
		// Where few may create, a forged From would be worth something.
		if !v.trusted() && (len(v.options.Creators) > 0 || !v.confirmed(v.in.from)) {
			return v.hold(name, entry, below)
		}
		return v.create(name, entry)
	}
	if !store.Tables.Has(v.tx, name) {
		return v.noTable(s)
	}
	v.mention(name)
	t, err := v.open(name)
	if err != nil {
		return err
	}
	roles, err := v.alreadyProven(t, s)
	if err != nil {
		return err
	}
	roles |= earlier
	// Nobody may change a member's place merely by writing in their name.
	if !v.trusted() && (t.before[v.in.from].Has(seated) && !roles.Has(seated) || !v.confirmed(v.in.from)) {
		return v.hold(name, entry, below)
	}
	return v.admit(t, entry, roles)
}

// trusted reports whether the sender's address needs no code.
func (v *visit) trusted() bool { return v.in.vouched || v.options.NoConfirm }

// alreadyProven gives the roles that an entering member has proved. Entering
// again must not be a way round the password.
func (v *visit) alreadyProven(t *openTable, s step) (hosted.Roles, error) {
	account, roles := t.record.Accounts[v.in.from], v.provenByMail(t)
	again := account.Player != "" && s.verb != verbObserve || account.Observer != "" && s.verb == verbObserve
	if !again && (account.Master == "" || s.password() == "") {
		return roles, nil
	}
	byPassword, err := v.tryPassword(t, s.password())
	if err != nil && again && roles == 0 {
		return 0, refuse("you already have a place in %s, under another password. Use SIGNON, or \"RESET PASSWORD %[1]s\"", t.name)
	}
	return roles | byPassword, nil
}

func (v *visit) checkCreate(name string, words []string, password string) (hosted.Kind, string, error) {
	var variants []string
	for _, kind := range v.kinds {
		variants = append(variants, kind.Variants()...)
	}
	variant := defaultVariant
	if len(words) > 0 {
		variant = strings.ToLower(words[0])
	}
	at := slices.IndexFunc(v.kinds, func(k hosted.Kind) bool { return slices.Contains(k.Variants(), variant) })
	switch near := typed.Nearest(variant, variants); {
	case !v.mayCreate(v.in.from):
		return nil, "", refuse("this judge lets only some addresses create games, and yours is not one. Ask its operator")
	case !tableName.MatchString(name):
		return nil, "", refuse("a game's name has up to 40 letters, digits, hyphens and underscores, and starts with a letter or digit")
	case store.Tables.Has(v.tx, name):
		return nil, "", refuse("there is already a game called %s; choose another name", name)
	case len(words) == 0 && slices.Contains(variants, strings.ToLower(password)):
		return nil, "", refuse("the password is missing; write it as %q", forms[verbCreate].usage)
	case at < 0 && len(near) > 0:
		return nil, "", refuse("there is no such variant; did you mean %s?", near[0])
	case at < 0:
		return nil, "", refuse("there is no such variant; choose from %s. A password is one word", strings.Join(variants, ", "))
	}
	return v.kinds[at], variant, nil
}

// mayCreate holds an address against the operator's list of addresses and domains.
func (s *Service) mayCreate(address string) bool {
	_, domain, _ := strings.Cut(address, "@")
	return len(s.options.Creators) == 0 || slices.ContainsFunc(s.options.Creators, func(allowed string) bool {
		return slices.Contains([]string{address, domain, "@" + domain, "*@" + domain}, strings.ToLower(strings.TrimSpace(allowed)))
	})
}

func (v *visit) create(name string, entry store.Entry) error {
	kind, variant, err := v.checkCreate(name, entry.Words, "")
	if err != nil {
		return err
	}
	t := &openTable{name: name, call: v.newCall(sideRecords{v.tx, name})}
	t.record = store.Table{Kind: kind.Name(), Accounts: map[string]store.Account{}, Credited: v.now}
	err = v.tryRefusable(func() (err error) {
		t.Table, err = kind.Create(t.call, name, variant, v.in.from)
		return err
	})
	if err != nil {
		return err
	}
	t.setHash(v.in.from, hosted.Master, entry.Hash)
	return v.sitDown(t, hosted.Master)
}

// admit asks a table for a place, and signs the sender on with it.
func (v *visit) admit(t *openTable, entry store.Entry, proven hosted.Roles) error {
	account, role := t.record.Accounts[v.in.from], hosted.Player
	current := account.Player
	if entry.Verb == verbObserve {
		role, current = hosted.Observer, account.Observer
	}
	if appointed := role == hosted.Player && t.before[v.in.from].Has(role) && current == ""; appointed {
		v.reply.Accept(entry.Verb + " " + t.name + ": the place is yours, and its password is set")
	} else if err := v.tryRefusable(func() error {
		return t.Enter(t.call, hosted.Entry{Verb: hosted.Verb(entry.Verb), Address: v.in.from, Words: entry.Words})
	}); err != nil {
		return err
	}
	if current == "" {
		t.setHash(v.in.from, role, entry.Hash)
	}
	return v.sitDown(t, (proven|role)&t.Members()[v.in.from])
}

// tryRefusable runs a table's method whose error is a refusal, and undoes what
// it wrote if it refuses.
func (v *visit) tryRefusable(method func() error) error {
	return v.tx.Try(func(*store.Tx) error {
		if err := method(); err != nil {
			return refusal(v.secrets.hide(err.Error(), notTiny))
		}
		return nil
	})
}

// sitDown signs on someone who has just entered.
func (v *visit) sitDown(t *openTable, roles hosted.Roles) error {
	v.confirm(v.in.from)
	v.proved = v.proved || v.options.NoConfirm
	v.reply.Changed = true
	if err := v.save(t); err != nil {
		return err
	}
	v.sit(t, roles)
	v.seat.message.Entered = true
	return nil
}

// hold keeps an entry and its lines until a mailed code comes back. Until then
// the table knows nothing of it, so a forger can fill no seat.
func (v *visit) hold(name string, entry store.Entry, below []step) error {
	again := ""
	for _, s := range below {
		if s.verb != "" && !v.isProse(s) {
			if s.verb != verbSignOff {
				again = fmt.Sprintf(" Afterwards, send your message again from line %d on.", s.line.Number)
			}
			break
		}
		if s.verb == "" && (s.free || len(s.line.Text) <= longestLine) {
			entry.Lines = append(entry.Lines, v.cleanLine(s))
		}
	}
	for _, file := range v.in.files {
		if len(file.Data) <= largestHeldFile && len(entry.Files) < 2 {
			entry.Files = append(entry.Files, file)
		}
	}
	// Past the cap the code would not be mailed, so nothing is kept for it.
	if v.outOfReplies(v.in.from) {
		return errHeld
	}
	code := v.issue(v.in.from, store.Code{Table: name, Entry: &entry}, entryCodeLife)
	v.mention(name)
	v.reply.Subject = subject(name, "Is this your address?")
	v.reply.Verdict = fmt.Sprintf("One more step, to show that this address is yours. Reply with this line:\n\nCONFIRM %s\n\n"+
		"Then I will carry out \"%s %s\".%s The code lasts %s. If you did not ask for this, ignore it, and you will hear no more.",
		code, entry.Verb, name, again, span(entryCodeLife))
	v.reply.Changed = true
	return errHeld
}
