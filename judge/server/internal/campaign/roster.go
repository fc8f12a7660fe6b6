package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

const (
	mostMembers     = 50
	mostInvitations = 200
)

// A memberID names a reader in the stored events, whatever becomes of their address.
type memberID int

type role string

const (
	keeps   role = "keeper"
	plays   role = "player"
	watches role = "observer"
)

func (r role) atDesk() hosted.Roles {
	return map[role]hosted.Roles{keeps: hosted.Master, plays: hosted.Player, watches: hosted.Observer}[r]
}

type member struct {
	ID         memberID `json:"id"`
	Address    string   `json:"address"`
	Role       role     `json:"role"`
	Characters []string `json:"characters,omitempty"`
	Zone       string   `json:"zone,omitempty"`
	// Announced says that the table has heard of their coming, and Bouncing that the Keeper has heard of a bounce.
	Announced bool `json:"announced,omitempty"`
	Bouncing  bool `json:"bouncing,omitempty"`
}

func (m *member) owns(character string) bool { return slices.Contains(m.Characters, character) }

// name is how the table knows the member. Only the Keeper is told whole addresses.
func (m *member) name() string {
	switch {
	case m.Role == keeps:
		return "The Keeper"
	case len(m.Characters) == 1:
		return m.Characters[0]
	case len(m.Characters) > 1:
		return "The player of " + wording.Series(m.Characters, "and")
	}
	local, _, _ := strings.Cut(m.Address, "@")
	return local + "@..."
}

func (k *campaign) find(fits func(*member) bool) *member {
	if at := slices.IndexFunc(k.Roster, fits); at >= 0 {
		return k.Roster[at]
	}
	return nil
}

func (k *campaign) member(address string) *member {
	return k.find(func(m *member) bool { return m.Address == address })
}

func (k *campaign) keeper() *member {
	return k.find(func(m *member) bool { return m.Role == keeps })
}

// owner is nil for a sheet that the Keeper runs.
func (k *campaign) owner(character string) *member {
	return k.find(func(m *member) bool { return m.owns(character) })
}

// played names the characters that have a player.
func (k *campaign) played() []string {
	return slices.DeleteFunc(k.table.Characters(), func(name string) bool { return k.owner(name) == nil })
}

// named finds a member by their address or by a character of theirs.
func (k *campaign) named(text string) (*member, error) {
	if !strings.Contains(text, "@") {
		name, err := pick(text, k.played(), "player's character")
		return k.owner(name), err
	}
	address, err := readAddress(text)
	if err == nil && k.member(address) == nil {
		err = refuse("%s is not a member; STATUS lists them", address)
	}
	return k.member(address), err
}

func readAddress(text string) (string, error) {
	parsed, err := mail.ParseAddress(strings.TrimRight(text, ". "))
	if err != nil || len(parsed.Address) > 254 || strings.ContainsAny(parsed.Address, " \"<>") {
		return "", refuse("%.60q is not a mail address; write it as name@example.org", text)
	}
	return strings.ToLower(parsed.Address), nil
}

func (k *campaign) zoneOf(m *member) *time.Location {
	return schedule.Zone(cmp.Or(m.Zone, k.keeper().Zone))
}

func (k *campaign) dateFor(m *member, t time.Time) string { return schedule.Format(t, k.zoneOf(m)) }

func (k *campaign) admit(address string, r role) *member {
	k.LastID++
	m := &member{ID: k.LastID, Address: address, Role: r}
	k.Roster = append(k.Roster, m)
	return m
}

// release drops all that waits on a member's play. Their characters stay, with the Keeper.
func (k *campaign) release(m *member) {
	k.Drafts = slices.DeleteFunc(k.Drafts, func(d draft) bool { return d.Author == m.ID })
	k.Pushes = slices.DeleteFunc(k.Pushes, func(f failure) bool { return m.owns(f.Character) })
	m.Characters = nil
}

func (k *campaign) remove(m *member) {
	k.release(m)
	k.Roster = without(k.Roster, m)
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}

func (k *campaign) Members() map[string]hosted.Roles {
	members := map[string]hosted.Roles{}
	for _, m := range k.Roster {
		members[m.Address] = m.Role.atDesk()
	}
	return members
}

func (k *campaign) Enter(c *hosted.Call, e hosted.Entry) error {
	m, wanted := k.member(e.Address), plays
	if e.Verb == hosted.Observe {
		wanted = watches
	}
	switch {
	case e.Verb == hosted.Takeover:
		return fmt.Errorf("%s is a campaign: JOIN it, and ask its Keeper to ASSIGN you the character", k.Name)
	case k.Closed:
		return fmt.Errorf("%s is closed", k.Name)
	case m != nil && m.Role == keeps:
		return fmt.Errorf("you are the Keeper of %s, and act as any character with AS. Use SIGNON", k.Name)
	case m != nil && m.Role == plays && wanted == watches:
		return fmt.Errorf("you play in %s; to watch instead, LEAVE first", k.Name)
	case m != nil:
		m.Role, m.Announced = wanted, m.Role == wanted
	case slices.Contains(k.Barred, e.Address), k.Private && !slices.Contains(k.Invited, e.Address):
		return fmt.Errorf("you need an invitation from the Keeper of %s", k.Name)
	case len(k.Roster) >= mostMembers:
		return fmt.Errorf("%s is full, with %d members", k.Name, mostMembers)
	default:
		k.admit(e.Address, wanted)
	}
	c.Reply.Subject = k.subject("Welcome")
	c.Reply.Verdict = fmt.Sprintf("You are watching %s, a campaign of %s. LOG sends the story so far.", k.Name, k.title())
	if wanted == plays {
		c.Reply.Verdict = fmt.Sprintf("You play in %s, a campaign of %s. Make a character with NEW, which HELP NEW explains. "+
			"LOG sends the story so far.", k.Name, k.title())
	}
	c.Reply.Verdict += " The dice come from a secret seed, whose SHA-256 is\n" + k.Seed.Hash()
	c.Reply.Accept(string(e.Verb) + " " + k.Name)
	return nil
}

// introduce tells of a newcomer in the same letter as whatever else their first mail does.
func (s *session) introduce() {
	if m := s.sender; !m.Announced {
		m.Announced = true
		how := map[role]string{plays: " has joined as a player.", watches: " is watching."}[m.Role]
		s.notify(audience{}, "%s%s", m.Address, how)
	}
}

func (k *campaign) Readdress(_ *hosted.Call, from, to string) error {
	m := k.member(from)
	switch {
	case m == nil:
		return fmt.Errorf("%s is not a member of %s", from, k.Name)
	case k.member(to) != nil || slices.Contains(k.Barred, to):
		return errors.New("that address cannot take a place in " + k.Name)
	}
	m.Address, m.Bouncing = to, false
	return nil
}

func (k *campaign) Appoint(c *hosted.Call, master string) error {
	lost := k.keeper()
	if lost.Address == master {
		return nil
	}
	s := k.open(c, nil)
	s.crown(master)
	k.remove(lost)
	s.announce("The judge's operator has appointed a new Keeper.")
	return s.finish()
}

// crown makes an address the Keeper, and the last Keeper a player.
func (s *session) crown(address string) {
	s.keeper().Role = plays
	heir := s.member(address)
	if heir == nil {
		heir = s.admit(address, keeps)
	}
	s.release(heir)
	heir.Role, heir.Announced, s.Barred = keeps, true, without(s.Barred, address)
}

func (k *campaign) Bounced(c *hosted.Call, address, reason string) error {
	m := k.member(address)
	if m != nil && (m.Bouncing || m.Role == keeps) {
		return nil
	}
	if m != nil {
		m.Bouncing = true
	}
	s := k.open(c, nil)
	s.notify(audience{}, "Mail to %s has bounced: %.200s", address, squeeze(reason))
	return s.finish()
}
