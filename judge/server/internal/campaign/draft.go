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

// propose makes a player's new sheet, and keeps it off the table.
func (s *session) propose(it item, makeSheet func(*rpg.Table, rpg.Speaker, rpg.Dice) (*rpg.Result, error)) error {
	if it.secrecy != open {
		return hosted.Refuse("only you and the Keeper see a new sheet until it is approved; leave out %s", it.secrecy)
	}
	who := s.speaker()
	who.Hold = true
	trial, err := makeSheet(s.camp.table.Clone(), who, rpg.Seed{})
	if err != nil {
		return hosted.Blame(err)
	}
	if len(trial.Sheets) != 1 || trial.Change == nil {
		return hosted.Refuse("write one character for this campaign's system, as HELP NEW shows")
	}
	name := trial.Sheets[0]
	if err := s.checkDraft(name); err != nil {
		return err
	}
	result, err := makeSheet(s.camp.table, s.heardBy(who, s.camp.copies()), s.camp.Seed)
	if err != nil {
		return hosted.Blame(err)
	}
	r := roll{audience: only(s.sender), Caption: s.sender.Address + " proposes " + name}
	r.share(result, s.sender.ID, result.Sheets)
	if err := s.log(&r, result); err != nil {
		return err
	}
	s.camp.Drafts = append(slices.DeleteFunc(s.camp.Drafts, draftNamed(name)), draft{name, s.sender.ID, result.Change, result.Roll})
	s.news.tell("", r.passage())
	s.show(name + " awaits the Keeper's approval. Until then, another sheet of that name replaces this one.")
	return nil
}

// importSheet makes a character from the attachment that IMPORT means.
func (s *session) importSheet(it item) error {
	text, name := cutKeyword(it.rest, "AS")
	chosen := s.files.exports(text)
	switch {
	case len(chosen) == 0 && text != "":
		return hosted.Refuse("no file called %.60q is attached", text)
	case len(chosen) == 0:
		return hosted.Refuse("attach the JSON file that The Dhole's House exports, and send IMPORT with it")
	case len(chosen) > 1:
		return hosted.Refuse("say which file, with one IMPORT for each, as in IMPORT %s", chosen[0].label)
	}
	read := func(t *rpg.Table, who rpg.Speaker, _ rpg.Dice) (*rpg.Result, error) {
		return t.Import(chosen[0].data, name, who)
	}
	if s.sender.Role == plays {
		return s.propose(it, read)
	}
	result, err := read(s.camp.table, s.heardBy(s.speaker(), s.camp.copies()), nil)
	if err != nil {
		return hosted.Blame(err)
	}
	r := s.present(s.throwOf(it), result)
	if err := s.log(r, result); err != nil {
		return err
	}
	s.follow(result, r)
	s.news.tell("", r.passage())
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
		delete(s.camp.Unseen, d.Name)
		s.news.announce("%s joins the party.", d.Name)
	}
	return nil
}

// deny turns down a new sheet, an attack or a push.
func (s *session) deny(it item) error {
	text, reason, _ := strings.Cut(it.rest, ":")
	awaiting := slices.Concat(namesOf(s.camp.Drafts, draft.name), namesOf(s.camp.Held, throw.actor), namesOf(s.camp.Pushes, failure.name))
	name, err := pick(text, slices.Compact(awaiting), "sheet, attack or push that awaits you")
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(s.camp.Drafts, draftNamed(name)); at >= 0 {
		s.news.remark(only(s.camp.Roster.numbered(s.camp.Drafts[at].Author)), "The Keeper turns down the sheet for "+name+".", reason)
		s.camp.Drafts = slices.Delete(s.camp.Drafts, at, at+1)
		return nil
	}
	if slices.ContainsFunc(s.camp.Held, madeBy(name)) {
		s.news.remark(only(s.camp.Roster.owner(name)), "The Keeper does not allow "+name+"'s attack.", reason)
		s.camp.Held = slices.DeleteFunc(s.camp.Held, madeBy(name))
		return nil
	}
	at := slices.IndexFunc(s.camp.Pushes, failureOf(name))
	s.news.remark(s.camp.Pushes[at].audience, "The Keeper does not allow "+name+" to push.", reason)
	s.camp.Pushes = slices.Delete(s.camp.Pushes, at, at+1)
	return nil
}
