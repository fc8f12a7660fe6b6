package campaign

import (
	"slices"
	"strings"

	"cthulhoid/rpg"
)

const mostDrafts = 5 // of one player's

// A draft is a player's new sheet, which awaits the Keeper.
type draft struct {
	Name   string     `json:"name"`
	Author memberID   `json:"author"`
	Change rpg.Change `json:"change"`
	// Roll is the number of the roll that made it, or 0.
	Roll int `json:"roll,omitempty"`
}

// propose plays a player's NEW, and keeps the sheet off the table.
func (s *session) propose(it item) error {
	if it.secrecy != open {
		return refuse("only you and the Keeper see a new sheet until it is approved; leave out %s", it.secrecy)
	}
	who := s.speaker()
	who.Hold = true
	trial, err := rehearse(s.table.Clone(), it.text, who)
	if err != nil {
		return err
	}
	if len(trial.Sheets) != 1 || trial.Change == nil {
		return refuse("write one character for this campaign's system, as HELP NEW shows")
	}
	name := trial.Sheets[0]
	if err := s.checkDraft(name); err != nil {
		return err
	}
	result, err := s.table.Run(it.text, who, s.Seed)
	if err != nil {
		return refusal(err.Error())
	}
	r := roll{audience: only(s.sender), Caption: s.sender.Address + " proposes " + name}
	if err := s.log(&r, result); err != nil {
		return err
	}
	s.Drafts = append(slices.DeleteFunc(s.Drafts, draftNamed(name)), draft{name, s.sender.ID, result.Change, result.Roll})
	s.tell("", r.passage())
	s.show(name + " awaits the Keeper's approval. Until then, another NEW of that name replaces this one.")
	return nil
}

func draftNamed(name string) func(draft) bool {
	return func(d draft) bool { return strings.EqualFold(d.Name, name) }
}

func (s *session) checkDraft(name string) error {
	same := func(other string) bool { return strings.EqualFold(other, name) }
	if slices.ContainsFunc(append(s.table.Characters(), "Keeper", "The Keeper"), same) {
		return refuse("the name %s is taken; choose another, or change your own sheet with EDIT", name)
	}
	waiting := 0
	for _, d := range s.Drafts {
		switch mine := d.Author == s.sender.ID; {
		case same(d.Name) && !mine:
			return refuse("another player has proposed the name %s; choose another", name)
		case mine && !same(d.Name):
			waiting++
		}
	}
	if waiting >= mostDrafts {
		return refuse("%d sheets of yours await the Keeper already", waiting)
	}
	return nil
}

func (k *campaign) drafted() (names []string) {
	for _, d := range k.Drafts {
		names = append(names, d.Name)
	}
	return names
}

func (k *campaign) author(d draft) *member {
	return k.find(func(m *member) bool { return m.ID == d.Author })
}

func (s *session) approve(it item) error {
	names, err := pickAll(it.rest, s.drafted(), "sheet that awaits approval")
	if err != nil {
		return err
	}
	table := s.table.Clone()
	chosen := slices.DeleteFunc(slices.Clone(s.Drafts), func(d draft) bool { return !slices.Contains(names, d.Name) })
	for _, d := range chosen {
		before := len(table.Characters())
		if err := table.Apply(d.Change); err != nil {
			return err
		}
		if len(table.Characters()) == before {
			return refuse("there is a sheet called %s already; DENY %[1]s, and ask for another name", d.Name)
		}
	}
	s.table = table
	for _, d := range chosen {
		if err := s.amend(d.Roll, func(r *roll) { r.audience, r.Applied = everyone, true }); err != nil {
			return err
		}
		author := s.author(d)
		author.Characters, s.Drafts = append(author.Characters, d.Name), slices.DeleteFunc(s.Drafts, draftNamed(d.Name))
		s.announce("%s joins the party.", d.Name)
	}
	return nil
}

// deny turns down a new sheet or a push.
func (s *session) deny(it item) error {
	text, reason, _ := strings.Cut(it.rest, ":")
	name, err := pick(text, append(s.drafted(), s.pushers()...), "sheet or push that awaits you")
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(s.Drafts, draftNamed(name)); at >= 0 {
		s.remark(only(s.author(s.Drafts[at])), "The Keeper turns down the sheet for "+name+".", reason)
		s.Drafts = slices.Delete(s.Drafts, at, at+1)
		return nil
	}
	at := slices.IndexFunc(s.Pushes, failureOf(name))
	s.remark(s.Pushes[at].audience, "The Keeper does not allow "+name+" to push.", reason)
	s.Pushes = slices.Delete(s.Pushes, at, at+1)
	return nil
}

// remark is a notice with a member's own words below it.
func (s *session) remark(to audience, notice, words string) {
	s.tell("", passage{audience: to, Text: notice}, passage{audience: to, Text: words, Story: true})
}
