package campaign

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

func (s *session) invite(it item) error {
	var guests []string
	for text := range strings.FieldsFuncSeq(it.rest, func(r rune) bool { return strings.ContainsRune(" ,;", r) }) {
		address, err := hosted.Address(text)
		switch {
		case err != nil:
			return err
		case s.camp.Roster.member(address) != nil:
			return hosted.Refuse("%s is a member already", address)
		case address == s.call.Judge:
			return hosted.Refuse("%s is the judge", address)
		}
		guests = append(without(guests, address), address)
	}
	if len(guests) == 0 {
		return hosted.Refuse("say whom, as in INVITE ann@example.org")
	}
	// Every invitation counts, so that a campaign is no way to flood a stranger.
	if len(s.camp.Invited)+len(guests) > mostInvitations {
		return hosted.Refuse("a campaign sends at most %d invitations", mostInvitations)
	}
	for _, address := range guests {
		s.camp.Invited, s.camp.Barred = append(s.camp.Invited, address), without(s.camp.Barred, address)
		text := fmt.Sprintf("%s invites you to %s, a campaign of %s that is played by mail. To accept, reply with "+
			"\"JOIN %[2]s %[4]s\", with a password of your own. Otherwise, ignore this mail.", s.sender.Address, s.camp.Name, s.camp.title(), hosted.PasswordHere)
		s.call.Send(hosted.Letter{To: address, Kind: hosted.KindNotice, Subject: s.camp.subject("An invitation"), Invitation: true, Body: hosted.Body{Text: wording.Wrap(text)}})
	}
	return nil
}

func (s *session) kick(it item) error {
	if it.rest == "" {
		return hosted.Refuse("say whom, by address or by character, as in KICK Ann")
	}
	if address, _ := hosted.Address(it.rest); s.camp.Roster.member(address) == nil && slices.Contains(s.camp.Invited, address) {
		s.camp.Barred = append(without(s.camp.Barred, address), address)
		s.show("The invitation is withdrawn.")
		return nil
	}
	m, err := s.camp.named(it.rest)
	if err != nil {
		return err
	}
	if m == s.sender {
		return hosted.Refuse("the Keeper cannot be removed; hand over with KEEPER address, or CLOSE the campaign")
	}
	s.camp.Barred = append(s.camp.Barred, m.Address)
	s.call.Send(hosted.Letter{To: m.Address, Kind: hosted.KindNotice, Subject: s.camp.subject("You have been removed"),
		Body: hosted.Body{Text: wording.Wrap("The Keeper has removed you from " + s.camp.Name + ". You will get no more of its mail.")}})
	s.depart(m)
	return nil
}

func (s *session) leave(item) error {
	s.depart(s.sender)
	s.call.Reply.Verdict = "You have left " + s.camp.Name + ", and will get no more of its mail."
	return nil
}

func (s *session) depart(m *member) {
	farewell := passage{audience: everyone, Full: m.Address + " has left the campaign."}
	if len(m.Characters) > 0 {
		farewell.Text = "The player of " + wording.Series(m.Characters, "and") + " has left the campaign."
		farewell.Full += " You now run " + wording.Series(m.Characters, "and") + ", unless you ASSIGN another player."
	}
	s.camp.remove(m)
	s.news.tell("", farewell)
}

func (s *session) handOver(it item) error {
	address, err := hosted.Address(it.rest)
	switch {
	case err != nil:
		return err
	case address == s.sender.Address:
		return hosted.Refuse("you are the Keeper already")
	case address == s.call.Judge:
		return hosted.Refuse("%s is the judge", address)
	}
	s.camp.makeKeeper(address)
	s.news.tell("", passage{
		audience: everyone, Text: "The campaign has a new Keeper. The last one stays as a player.",
		Full: "You are now the Keeper. STATUS, LOG and PARTY show how things stand.",
	})
	return nil
}

func (s *session) close(item) error {
	s.camp.Closed, s.camp.Calls, s.camp.Drafts, s.camp.Pushes, s.camp.Failures, s.camp.Held = true, nil, nil, nil, nil, nil
	s.news.announce("The campaign is closed. %s", s.camp.revealSeed())
	return nil
}

// doorSettings are the settings of the campaign itself. The rules have the rest.
var doorSettings = []string{"PRIVATE", "PUBLIC", "NOLIST", "LIST"}

func (s *session) setDoor(it item) error {
	setting, value := cutWord(it.rest)
	if value != "" {
		return hosted.Refuse("write SET %s alone on its line; the choices are %s", setting, wording.Series(doorSettings, "and"))
	}
	if setting == "PRIVATE" || setting == "PUBLIC" {
		s.camp.Private = setting == "PRIVATE"
	} else {
		s.camp.Unlisted = setting == "NOLIST"
	}
	return nil
}

func (s *session) setZone(it item) error {
	_, name := cutWord(it.rest)
	zone, err := schedule.ParseZone(name)
	if err != nil {
		return hosted.Blame(err)
	}
	s.sender.Zone = zone.String()
	return nil
}

func (s *session) assign(it item) error {
	text, to, found := strings.Cut(it.rest, ":")
	if !found {
		return hosted.Refuse("write it as ASSIGN character: address")
	}
	name, err := pick(text, s.camp.table.Characters(), "character")
	if err != nil {
		return err
	}
	m, err := s.camp.named(strings.TrimSpace(to))
	if err != nil {
		return err
	}
	if m.Role == watches {
		return hosted.Refuse("%s only watches, and must JOIN first", m.Address)
	}
	last := s.camp.Roster.owner(name)
	if last != nil {
		last.Characters = without(last.Characters, name)
	}
	if m.Role == plays {
		m.Characters = append(m.Characters, name)
	}
	s.camp.Pushes, s.camp.Held = slices.DeleteFunc(s.camp.Pushes, failureOf(name)), slices.DeleteFunc(s.camp.Held, madeBy(name))
	s.news.notify(only(last, m), "%s is now played by %s.", name, m.Address)
	return nil
}
