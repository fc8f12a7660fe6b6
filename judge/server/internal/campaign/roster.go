package campaign

import (
	"cmp"
	"fmt"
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

func (r role) asHosted() hosted.Roles {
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

// A roster is a campaign's members, of whom one is the Keeper.
type roster []*member

func (r roster) find(fits func(*member) bool) *member {
	if at := slices.IndexFunc(r, fits); at >= 0 {
		return r[at]
	}
	return nil
}

func (r roster) member(address string) *member {
	return r.find(func(m *member) bool { return m.Address == address })
}

func (r roster) numbered(id memberID) *member {
	return r.find(func(m *member) bool { return m.ID == id })
}

func (r roster) keeper() *member { return r.find(func(m *member) bool { return m.Role == keeps }) }

// owner is nil for a sheet that the Keeper runs.
func (r roster) owner(character string) *member {
	return r.find(func(m *member) bool { return m.owns(character) })
}

func (r roster) zoneOf(m *member) *time.Location {
	return schedule.Zone(cmp.Or(m.Zone, r.keeper().Zone))
}

func (r roster) dateFor(m *member, t time.Time) string { return schedule.Format(t, r.zoneOf(m)) }

// played names the characters that have a player.
func (k *campaign) played() []string {
	return slices.DeleteFunc(k.table.Characters(), func(name string) bool { return k.Roster.owner(name) == nil })
}

// named finds a member by their address or by a character of theirs.
func (k *campaign) named(text string) (*member, error) {
	if !strings.Contains(text, "@") {
		name, err := pick(text, k.played(), "player's character")
		return k.Roster.owner(name), err
	}
	address, err := hosted.Address(text)
	if err == nil && k.Roster.member(address) == nil {
		err = hosted.Refuse("%s is not a member; STATUS lists them", address)
	}
	return k.Roster.member(address), err
}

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
	k.Held = slices.DeleteFunc(k.Held, func(t throw) bool { return m.owns(t.As) })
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
		members[m.Address] = m.Role.asHosted()
	}
	return members
}

func (k *campaign) Enter(c *hosted.Call, e hosted.Entry) error {
	m, wanted := k.Roster.member(e.Address), plays
	if e.Verb == hosted.Observe {
		wanted = watches
	}
	switch {
	case e.Verb == hosted.Takeover:
		return hosted.Refuse("%s is a campaign: JOIN it, and ask its Keeper to ASSIGN you the character", k.Name)
	case k.Closed:
		return hosted.Refuse("%s is closed", k.Name)
	case m != nil && m.Role == keeps:
		return hosted.Refuse("you are the Keeper of %s, and act as any character with AS. Use SIGNON", k.Name)
	case m != nil && m.Role == plays && wanted == watches:
		return hosted.Refuse("you play in %s; to watch instead, LEAVE first", k.Name)
	case m != nil:
		m.Role, m.Announced = wanted, m.Role == wanted
	case slices.Contains(k.Barred, e.Address), k.Private && !slices.Contains(k.Invited, e.Address):
		return hosted.Refuse("you need an invitation from the Keeper of %s", k.Name)
	case len(k.Roster) >= mostMembers:
		return hosted.Refuse("%s is full, with %d members", k.Name, mostMembers)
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
		s.news.notify(audience{}, "%s%s", m.Address, how)
	}
}

func (k *campaign) Readdress(_ *hosted.Call, from, to string) error {
	m := k.Roster.member(from)
	switch {
	case m == nil:
		return hosted.Refuse("%s is not a member of %s", from, k.Name)
	case k.Roster.member(to) != nil || slices.Contains(k.Barred, to):
		return hosted.Refuse("that address cannot take a place in %s", k.Name)
	}
	m.Address, m.Bouncing = to, false
	return nil
}

func (k *campaign) Appoint(c *hosted.Call, master string) error {
	lost := k.Roster.keeper()
	if lost.Address == master {
		return nil
	}
	k.makeKeeper(master)
	k.remove(lost)
	n := k.news(c, nil)
	n.announce("The judge's operator has appointed a new Keeper.")
	return n.send()
}

func (k *campaign) Bounced(c *hosted.Call, address, reason string) error {
	m := k.Roster.member(address)
	if m != nil && (m.Bouncing || m.Role == keeps) {
		return nil
	}
	if m != nil {
		m.Bouncing = true
	}
	n := k.news(c, nil)
	n.notify(audience{}, "Mail to %s has bounced: %.200s", address, squeeze(reason))
	return n.send()
}

// makeKeeper makes an address the Keeper, and the last Keeper a player.
func (k *campaign) makeKeeper(address string) {
	k.Roster.keeper().Role = plays
	heir := k.Roster.member(address)
	if heir == nil {
		heir = k.admit(address, keeps)
	}
	k.release(heir)
	heir.Role, heir.Announced, k.Barred = keeps, true, without(k.Barred, address)
}
