package campaign

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A failure is a failed check that its player knows of, and may yet push or mend with Luck.
type failure struct {
	rpg.Failure
	audience
	Number  int     `json:"number"`
	Secrecy secrecy `json:"secrecy,omitempty"`
}

func (f failure) name() string { return f.Character }

func failureOf(character string) func(failure) bool {
	return func(f failure) bool { return f.Character == character }
}

// remember keeps a failure, unless PUSH or SPEND would then tell its player how a hidden roll went.
func (k *campaign) remember(f *failure) {
	if f == nil {
		return
	}
	if owner := k.Roster.owner(f.Character); owner != nil && f.holds(owner) {
		k.Failures = append(slices.DeleteFunc(k.Failures, failureOf(f.Character)), *f)
	}
}

// moveOn forgets the failures that play has left behind, as far as their players know.
func (k *campaign) moveOn(result *rpg.Result, told audience) {
	k.Failures = slices.DeleteFunc(k.Failures, func(f failure) bool {
		if owner := k.Roster.owner(f.Character); owner != nil && !told.holds(owner) {
			return false
		}
		involved := slices.Contains(result.Sheets, f.Character)
		if f.Attack != "" && (result.Command == "END" || involved && isOneOf(result.Command, "ATTACK", "SHOOT") && result.Sheets[0] == f.Character) {
			return true
		}
		return isOneOf(result.Command, "DAY", "CHAPTER") || result.Command == "CHECK" && involved
	})
}

// forget ends all second chances at a roll.
func (k *campaign) forget(number int) {
	same := func(f failure) bool { return f.Number == number }
	k.Failures, k.Pushes = slices.DeleteFunc(k.Failures, same), slices.DeleteFunc(k.Pushes, same)
}

// lastFailure is the sender's latest, or that of the character whom the text starts by naming, as in "Ann: ...".
func (s *session) lastFailure(it item) (f failure, rest string, err error) {
	if s.camp.table.System() != "coc" {
		return f, "", hosted.Refuse("%s belongs to Call of Cthulhu", it.verb)
	}
	characters, rest := s.sender.Characters, it.rest
	if text, after, found := strings.Cut(rest, ":"); found {
		if name, err := pick(text, characters, "character"); err == nil {
			characters, rest = []string{name}, strings.TrimSpace(after)
		}
	}
	for _, f := range slices.Backward(s.camp.Failures) {
		if slices.Contains(characters, f.Character) && f.holds(s.sender) {
			return f, rest, nil
		}
	}
	return f, "", hosted.Refuse("you have no failed check to %s; a later CHECK or a new DAY ends the chance", map[string]string{"PUSH": "push", "SPEND": "spend Luck on"}[it.verb])
}

func (s *session) push(it item) error {
	f, reason, err := s.lastFailure(it)
	switch {
	case err != nil:
		return err
	case f.Push == "":
		return hosted.Refuse("your last failure, roll %d, cannot be pushed: only a plain CHECK can, and only once", f.Number)
	case reason == "":
		return hosted.Refuse("say how you try again, as in PUSH I tear up the floorboards")
	}
	s.camp.Pushes = append(slices.DeleteFunc(s.camp.Pushes, failureOf(f.Character)), f)
	s.news.remark(f.audience, fmt.Sprintf("%s asks to push roll %d:", f.Character, f.Number), reason)
	return nil
}

func (s *session) allow(it item) error {
	if second, _ := cutWord(it.rest); !isShouted(it.text) && isOneOf(second, "ME", "US") {
		return hosted.Refuse("say how you try again, as in PUSH I tear up the floorboards")
	}
	const what = "character who has asked to push"
	text, stakes, _ := strings.Cut(it.rest, ":")
	if attacker, err := pick(text, namesOf(s.camp.Held, throw.actor), "attacker"); err == nil &&
		(stakes == "" || !slices.ContainsFunc(s.camp.Pushes, failureOf(attacker))) {
		return s.allowAttack(attacker)
	}
	if len(s.camp.Pushes) == 0 && len(s.camp.Held) > 0 {
		return hosted.Refuse("say whose attack to allow: %s", wording.Series(namesOf(s.camp.Held, throw.actor), "or"))
	}
	name, err := pick(text, namesOf(s.camp.Pushes, failure.name), what)
	if _, unknown := pick(text, s.camp.table.Characters(), "character"); err != nil && unknown != nil {
		stakes = it.rest
		name, err = pick("", namesOf(s.camp.Pushes, failure.name), what+", as in ALLOW name: stakes")
	}
	if err != nil {
		return err
	}
	if strings.TrimSpace(stakes) == "" {
		return hosted.Refuse("say what a second failure costs, as in ALLOW %s: the shelf comes down", name)
	}
	f := s.camp.Pushes[slices.IndexFunc(s.camp.Pushes, failureOf(name))]
	t := throw{Command: strings.TrimPrefix(f.Push, "COC "), Secrecy: f.Secrecy, By: name, As: name, Confidants: f.Readers, Allowed: true, occasion: fmt.Sprintf(", pushing roll %d", f.Number)}
	if err := s.check(t); err != nil {
		return hosted.Blame(err)
	}
	s.camp.forget(f.Number)
	s.news.remark(f.audience, "The Keeper allows "+name+" to push. At stake:", stakes)
	return s.playAndTell(t)
}

func (s *session) spendLuck(it item) error {
	f, amount, err := s.lastFailure(it)
	if err != nil {
		return err
	}
	amount = strings.TrimSpace(strings.TrimSuffix(strings.ToUpper(amount), "LUCK"))
	points, err := strconv.Atoi(amount)
	if amount != "" && (err != nil || points < 1) {
		return hosted.Refuse("write the points of Luck as a number, as in SPEND 5, or SPEND alone for just enough")
	}
	failed, err := loadRecord[roll](s.call, "roll", f.Number)
	if err != nil {
		return err
	}
	if !failed.Applied {
		return hosted.Refuse("roll %d is hidden, and Luck cannot be spent on it until the Keeper shows it", f.Number)
	}
	result, err := s.camp.table.SpendWith(f.Failure, points, s.heardBy(rpg.Speaker{}, s.camp.copies()), s.camp.Seed)
	if err != nil {
		return hosted.Blame(err)
	}
	s.camp.forget(f.Number)
	r := &roll{audience: f.audience, Secrecy: f.Secrecy, Applied: true, Caption: fmt.Sprintf("%s spends Luck on roll %d", f.Character, f.Number)}
	if result.Roll > 0 {
		// UNDO must reverse the attack and its replay together.
		r.Changes, failed.Changes, failed.Replayed = failed.Changes, nil, result.Roll
	} else {
		failed.Changes = append(failed.Changes, result.Change)
	}
	if err := s.log(r, result); err != nil {
		return err
	}
	s.news.tell("", r.passage())
	return storeRecord(s.call, "roll", f.Number, failed)
}
