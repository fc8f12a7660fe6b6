package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// mostInvited keeps a game from being used to mail strangers in bulk.
const mostInvited = 50

func (h seatHandlers) invite(st syntax.Statement) error {
	guests, err := syntax.Addresses(st.Args)
	if err != nil {
		return err
	}
	guests = slices.DeleteFunc(guests, func(guest string) bool { return slices.Contains(h.members.Invited, guest) })
	switch {
	case len(guests) == 0:
		return hosted.Mistake("that invitation has been sent already, and each address gets only one")
	case len(h.members.Invited)+len(guests) > mostInvited:
		return hosted.Refuse("a game may send %d invitations, and this one has sent %d", mostInvited, len(h.members.Invited))
	}
	how := fmt.Sprintf("To play, reply with this line, with a password of your own:\n\n    JOIN %s %s", h.state.Name, hosted.PasswordHere)
	if h.state.Stage == playing {
		how = fmt.Sprintf("It has started. \"LIST %s\" shows the open seats. To ask for one, reply with this line, "+
			"with a password of your own and the power:\n\n    TAKEOVER %[1]s %s power", h.state.Name, hosted.PasswordHere)
	}
	for _, guest := range guests {
		h.call.Send(hosted.Letter{To: guest, Kind: hosted.KindNotice, Invitation: true, Subject: h.state.subject("an invitation to play Diplomacy"), Body: plain(fmt.Sprintf(
			"%s invites you to %s, a game played by mail.\n\n%s\n\n%s\n\nYou need not know the game: RULES %s teaches it, and HELP explains the rest. If you ignore this, you will hear no more.",
			h.sender.message.From, h.state.Name, h.archive.guide().Pitch(), how, h.state.variant()))})
	}
	h.members.Invited = append(h.members.Invited, guests...)
	h.sender.accept("INVITE %s", series(guests))
	return nil
}

// chosenApplicants gives the requests that APPROVE or REJECT names.
func (h seatHandlers) chosenApplicants(text string) ([]applicant, error) {
	all := slices.Clone(h.members.Applicants)
	switch {
	case len(all) == 0:
		return nil, hosted.Mistake("nobody is waiting for approval")
	case strings.EqualFold(text, "all"), text == "" && len(all) == 1:
		return all, nil
	case text == "":
		return nil, hosted.Mistake("several are waiting, as LIST shows; name an address or a power, or write ALL")
	case strings.Contains(text, "@"):
		address, err := hosted.Address(text)
		if err != nil {
			return nil, err
		}
		if i := h.members.applied(address); i >= 0 && (all[i].Power == board.Nobody || !h.state.hidesPlayers(h.sender.viewer())) {
			return all[i : i+1], nil
		}
		return nil, hosted.Refuse("there is no request to name as %s; LIST shows those that are waiting", address)
	}
	power, err := syntax.Power(h.state.roster(), text)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(a applicant) bool { return a.Power != power })
	switch {
	case len(all) == 0:
		return nil, hosted.Refuse("nobody has asked for %s", h.state.name(power))
	case len(all) > 1 && !h.state.hidesPlayers(h.sender.viewer()):
		return nil, hosted.Refuse("several have asked for %s, as LIST shows; name an address", h.state.name(power))
	}
	return all[:1], nil
}

func (h seatHandlers) approve(st syntax.Statement) error {
	chosen, err := h.chosenApplicants(st.Args)
	if err != nil {
		return err
	}
	if !st.Off && h.state.Stage == recruiting && len(h.members.Entrants)+len(chosen) > len(h.state.roster().Powers()) {
		return hosted.Refuse("that is %s for %s", wording.Count(len(chosen), "player"), wording.Count(len(h.state.roster().Powers())-len(h.members.Entrants), "free seat"))
	}
	for _, a := range chosen {
		if h.members.applied(a.Address) < 0 {
			continue // an earlier one has taken the seat
		}
		_, handle := h.state.request(a, h.sender.viewer())
		h.sender.accept("%s %s", choose(st.Off, "REJECT", "APPROVE"), handle)
		switch {
		case st.Off:
			h.seating.refuseApplicants(func(other applicant) bool { return other == a }, "The GM has declined your request.")
		case a.Power == board.Nobody:
			h.seating.enrol(a.Address)
			h.mailer.notify(a.Address, "you have a seat", "The GM has approved your request. You will be mailed your power when the game starts.")
		default:
			if err := h.handOver(a.Power, a.Address); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h seatHandlers) startNow(syntax.Statement) error {
	h.sender.accept("START%s", choose(h.members.full(), "", ": bots take "+wording.Count(len(h.state.roster().Powers())-len(h.members.Entrants), "seat")))
	h.sender.flushLog()
	return h.phases.start()
}
