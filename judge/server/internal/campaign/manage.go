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
		address, err := readAddress(text)
		switch {
		case err != nil:
			return err
		case s.member(address) != nil:
			return refuse("%s is a member already", address)
		case address == s.call.Judge:
			return refuse("%s is the judge", address)
		}
		guests = append(without(guests, address), address)
	}
	if len(guests) == 0 {
		return refuse("say whom, as in INVITE ann@example.org")
	}
	// Every invitation counts, so that a campaign is no way to flood a stranger.
	if len(s.Invited)+len(guests) > mostInvitations {
		return refuse("a campaign sends at most %d invitations", mostInvitations)
	}
	for _, address := range guests {
		s.Invited, s.Barred = append(s.Invited, address), without(s.Barred, address)
		text := fmt.Sprintf("%s invites you to %s, a campaign of %s that is played by mail. To accept, reply with "+
			"\"JOIN %[2]s password\", with a password of your own. Otherwise, ignore this mail.", s.sender.Address, s.Name, s.title())
		s.call.Send(hosted.Letter{To: address, Kind: hosted.KindNotice, Subject: s.subject("An invitation"), Invitation: true, Body: hosted.Body{Text: fold("", text)}})
	}
	return nil
}

func (s *session) kick(it item) error {
	if it.rest == "" {
		return refuse("say whom, by address or by character, as in KICK Ann")
	}
	if address, _ := readAddress(it.rest); s.member(address) == nil && slices.Contains(s.Invited, address) {
		s.Barred = append(without(s.Barred, address), address)
		s.show("The invitation is withdrawn.")
		return nil
	}
	m, err := s.named(it.rest)
	if err != nil {
		return err
	}
	if m == s.sender {
		return refuse("the Keeper cannot be removed; hand over with KEEPER address, or CLOSE the campaign")
	}
	s.Barred = append(s.Barred, m.Address)
	s.call.Send(hosted.Letter{To: m.Address, Kind: hosted.KindNotice, Subject: s.subject("You have been removed"),
		Body: hosted.Body{Text: fold("", "The Keeper has removed you from "+s.Name+". You will get no more of its mail.")}})
	s.depart(m)
	return nil
}

func (s *session) leave(item) error {
	s.depart(s.sender)
	s.call.Reply.Verdict = "You have left " + s.Name + ", and will get no more of its mail."
	return nil
}

func (s *session) depart(m *member) {
	farewell := passage{audience: everyone, Full: m.Address + " has left the campaign."}
	if len(m.Characters) > 0 {
		farewell.Text = "The player of " + wording.Series(m.Characters, "and") + " has left the campaign."
		farewell.Full += " You now run " + wording.Series(m.Characters, "and") + ", unless you ASSIGN another player."
	}
	s.remove(m)
	s.tell("", farewell)
}

func (s *session) handOver(it item) error {
	address, err := readAddress(it.rest)
	switch {
	case err != nil:
		return err
	case address == s.sender.Address:
		return refuse("you are the Keeper already")
	case address == s.call.Judge:
		return refuse("%s is the judge", address)
	}
	s.crown(address)
	s.tell("", passage{
		audience: everyone, Text: "The campaign has a new Keeper. The last one stays as a player.",
		Full: "You are now the Keeper. STATUS, LOG and PARTY show how things stand.",
	})
	return nil
}

func (s *session) close(item) error {
	s.Closed, s.Calls, s.Drafts, s.Pushes, s.Failures = true, nil, nil, nil, nil
	s.announce("The campaign is closed. %s", s.revealSeed())
	return nil
}

// doorSettings are the settings of the campaign itself. The rules have the rest.
var doorSettings = []string{"PRIVATE", "PUBLIC", "NOLIST", "LIST"}

func (s *session) setDoor(it item) error {
	setting, value := cutWord(it.rest)
	if value != "" {
		return refuse("write SET %s alone on its line; the choices are %s", setting, wording.Series(doorSettings, "and"))
	}
	if setting == "PRIVATE" || setting == "PUBLIC" {
		s.Private = setting == "PRIVATE"
	} else {
		s.Unlisted = setting == "NOLIST"
	}
	return nil
}

func (s *session) setZone(it item) error {
	_, name := cutWord(it.rest)
	zone, err := schedule.ParseZone(name)
	if err != nil {
		return refusal(err.Error())
	}
	s.sender.Zone = zone.String()
	return nil
}

func (s *session) assign(it item) error {
	text, to, found := strings.Cut(it.rest, ":")
	if !found {
		return refuse("write it as ASSIGN character: address")
	}
	name, err := pick(text, s.table.Characters(), "character")
	if err != nil {
		return err
	}
	m, err := s.named(strings.TrimSpace(to))
	if err != nil {
		return err
	}
	if m.Role == watches {
		return refuse("%s only watches, and must JOIN first", m.Address)
	}
	last := s.owner(name)
	if last != nil {
		last.Characters = without(last.Characters, name)
	}
	if m.Role == plays {
		m.Characters = append(m.Characters, name)
	}
	s.Pushes = slices.DeleteFunc(s.Pushes, failureOf(name))
	s.notify(only(last, m), "%s is now played by %s.", name, m.Address)
	return nil
}
