package campaign

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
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
		return hosted.Refuse("only you and the Keeper see a new sheet until it is approved; leave out %s", it.secrecy)
	}
	who := s.speaker()
	who.Hold = true
	trial, err := tryOut(s.camp.table.Clone(), it.text, who)
	if err != nil {
		return err
	}
	if len(trial.Sheets) != 1 || trial.Change == nil {
		return hosted.Refuse("write one character for this campaign's system, as HELP NEW shows")
	}
	name := trial.Sheets[0]
	if err := s.checkDraft(name); err != nil {
		return err
	}
	result, err := s.camp.table.Run(it.text, who, s.camp.Seed)
	if err != nil {
		return mistake(err)
	}
	r := roll{audience: only(s.sender), Caption: s.sender.Address + " proposes " + name}
	if err := s.log(&r, result); err != nil {
		return err
	}
	s.camp.Drafts = append(slices.DeleteFunc(s.camp.Drafts, draftNamed(name)), draft{name, s.sender.ID, result.Change, result.Roll})
	s.news.tell("", r.passage())
	s.show(name + " awaits the Keeper's approval. Until then, another NEW of that name replaces this one.")
	return nil
}

func (d draft) name() string { return d.Name }

func draftNamed(name string) func(draft) bool {
	return func(d draft) bool { return strings.EqualFold(d.Name, name) }
}

func (s *session) checkDraft(name string) error {
	same := func(other string) bool { return strings.EqualFold(other, name) }
	if slices.ContainsFunc(append(s.camp.table.Characters(), "Keeper", "The Keeper"), same) {
		return hosted.Refuse("the name %s is taken; choose another, or change your own sheet with EDIT", name)
	}
	waiting := 0
	for _, d := range s.camp.Drafts {
		switch mine := d.Author == s.sender.ID; {
		case same(d.Name) && !mine:
			return hosted.Refuse("another player has proposed the name %s; choose another", name)
		case mine && !same(d.Name):
			waiting++
		}
	}
	if waiting >= mostDrafts {
		return hosted.Refuse("%d sheets of yours await the Keeper already", waiting)
	}
	return nil
}

func (s *session) approve(it item) error {
	names, err := pickAll(it.rest, namesOf(s.camp.Drafts, draft.name), "sheet that awaits approval")
	if err != nil {
		return err
	}
	table := s.camp.table.Clone()
	chosen := slices.DeleteFunc(slices.Clone(s.camp.Drafts), func(d draft) bool { return !slices.Contains(names, d.Name) })
	for _, d := range chosen {
		before := len(table.Characters())
		if err := table.Apply(d.Change); err != nil {
			return err
		}
		if len(table.Characters()) == before {
			return hosted.Refuse("there is a sheet called %s already; DENY %[1]s, and ask for another name", d.Name)
		}
	}
	s.camp.table = table
	for _, d := range chosen {
		if err := s.amend(d.Roll, func(r *roll) { r.audience, r.Applied = everyone, true }); err != nil {
			return err
		}
		author := s.camp.Roster.numbered(d.Author)
		author.Characters, s.camp.Drafts = append(author.Characters, d.Name), slices.DeleteFunc(s.camp.Drafts, draftNamed(d.Name))
		s.news.announce("%s joins the party.", d.Name)
	}
	return nil
}

// deny turns down a new sheet or a push.
func (s *session) deny(it item) error {
	text, reason, _ := strings.Cut(it.rest, ":")
	name, err := pick(text, append(namesOf(s.camp.Drafts, draft.name), namesOf(s.camp.Pushes, failure.name)...), "sheet or push that awaits you")
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(s.camp.Drafts, draftNamed(name)); at >= 0 {
		s.news.remark(only(s.camp.Roster.numbered(s.camp.Drafts[at].Author)), "The Keeper turns down the sheet for "+name+".", reason)
		s.camp.Drafts = slices.Delete(s.camp.Drafts, at, at+1)
		return nil
	}
	at := slices.IndexFunc(s.camp.Pushes, failureOf(name))
	s.news.remark(s.camp.Pushes[at].audience, "The Keeper does not allow "+name+" to push.", reason)
	s.camp.Pushes = slices.Delete(s.camp.Pushes, at, at+1)
	return nil
}
