package bot

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// A parley is one bot and one person, in a position that the person's orders move on.
type parley struct {
	*testing.T
	position *judge.Position
	memory   Memory
	person   board.Power
}

// newParley sets Italy, a bot that has every cause to fight Austria, beside France, a person.
func newParley(t *testing.T) *parley {
	const europe = "UNITS France: A Mar, A Bur, A Spa; UNITS Italy: A Tyr, A Pie, F Wes, A Ven; UNITS Austria: A Tri, A Vie, A Mun; " +
		"CENTRES France: Mar, Par, Spa; CENTRES Italy: Ven, Rom, Nap, Tun; CENTRES Austria: Tri, Vie, Bud, Mun, Ser, Gre, Bul, Rum"
	return &parley{t, positionOf(t, board.Standard, europe+spring), Memory{Power: board.Italy}, board.France}
}

func (p *parley) public() *view.View { return p.position.ViewFor(board.Observer) }

func (p *parley) say(text string, want ...string) {
	p.Helper()
	var answer string
	p.memory, answer = p.memory.Hear(p.public(), 1, p.person, text)
	for _, phrase := range want {
		if !strings.Contains(answer, phrase) {
			p.Errorf("%q is answered %q, without %q", text, answer, phrase)
		}
	}
}

// play plays a phase, and gives the bot's orders and what it says as the next movement phase opens.
func (p *parley) play(lines ...string) (ordered, said string) {
	own, theirs := p.memory.Orders(p.position.ViewFor(p.memory.Power), 1), p.position.ViewFor(p.person).NewSheet()
	for _, line := range lines {
		theirs.Read(line)
	}
	turn := p.position.Play(own, theirs)
	all := Memories{p.memory.Power: p.memory}.Observe(p.public(), turn.ReportFor(board.Observer))
	p.position = turn.After()
	all, press := all.Confer(p.public(), 1, true, []board.Power{p.person})
	p.memory = all[p.memory.Power]
	if p.position.Phase().Step != board.Movement {
		_, said = p.play()
	}
	for _, s := range press {
		said += s.Text + "\n"
	}
	return strings.Join(own.Lines(), "\n"), said
}

func TestABotRestatesWhatItAgreesTo(t *testing.T) {
	p := newParley(t)
	p.say("Shall we make peace?", "Bravo!", "Agreed: peace between us.", "a phase's notice")
	p.say("Alliance against Austria", "Agreed: an alliance against Austria.")
	p.say("Alliance against England", "Declined: an alliance against England.")
	p.say("DMZ Lyo", "Agreed: a DMZ in Gulf of Lyon (Lyo).")
	p.say("DMZ Rome", "Declined: a DMZ in Rome (Rom).")
	p.say("DMZ Piedmnt", "did you mean")
	p.say("How is the weather?", "Peace", "DMZ", "Alliance against", "Support", "Convoy", "We now have peace between us, an alliance against Austria and a DMZ")
	p.person = board.Austria
	p.say("Peace", "Declined: peace between us.")
}

func TestABotGivesTheHelpThatItPromises(t *testing.T) {
	p := newParley(t)
	p.say("Support Bur - Mun", "Agreed", "I order A Tyr S France A Bur - Mun, and you order A Bur - Mun")
	p.say("Convoy Spa - Naf", "Agreed", "F Wes C France A Spa - Naf")
	p.say("Convoy Spa - Tun", "Declined")
	p.say("Support Mar - Gas", "Declined", "cannot be given")
	ordered, _ := p.play("A Bur - Mun", "A Spa - Naf")
	for _, want := range []string{"A Tyr S A Bur - Mun", "F Wes C A Spa - Naf"} {
		if !strings.Contains(ordered, want) {
			t.Errorf("no %s in\n%s", want, ordered)
		}
	}
	if len(p.memory.Deals) > 0 {
		t.Errorf("help is for one phase, but %+v are left", p.memory.Deals)
	}
}

func TestABotRemembersABrokenWord(t *testing.T) {
	p := newParley(t)
	p.say("Peace", "Agreed")
	p.play()
	if record := p.memory.Records[board.France]; record.Kept != 1 || record.Grudge != 0 {
		t.Errorf("after a season of peace: %+v", record)
	}

	p = newParley(t)
	p.say("Peace", "Agreed")
	if _, said := p.play("A Mar - Pie"); !strings.Contains(said, "With A Mar - Pie you have broken your word") || len(p.memory.Deals) > 0 {
		t.Errorf("the bot says %q, and holds %+v", said, p.memory.Deals)
	}
	p.say("Peace", "Declined")
}

func TestAPersonMayGiveNotice(t *testing.T) {
	p := newParley(t)
	p.say("Peace", "Agreed")
	p.say("Cancel", "bound through Spring 1931")
	if !p.memory.atPeace(board.France) {
		t.Error("notice has ended the peace at once")
	}
	if _, said := p.play(); p.memory.atPeace(board.France) || strings.Contains(said, "broken") {
		t.Errorf("the bot says %q, and holds %+v", said, p.memory.Deals)
	}
}

func TestAProposalLastsOnePhaseAndIsNotRepeated(t *testing.T) {
	p := newParley(t)
	if _, said := p.play(); strings.Count(said, "I propose") != 1 {
		t.Fatalf("the bot says %q", said)
	}
	accepting := *p
	accepting.say("Yes", "Agreed")
	for range 3 {
		if _, said := p.play(); said != "" {
			t.Errorf("%s: the bot goes on: %q", p.position.Phase(), said)
		}
	}
	p.say("Yes", "no proposal open")
}

func TestConditionalDealsStandOrFallTogether(t *testing.T) {
	p := newParley(t)
	p.say("If you keep Rome empty, we can have peace.", "Declined: a DMZ in Rome", "Declined: peace")
	if len(p.memory.Deals) > 0 {
		t.Errorf("the bot holds %+v", p.memory.Deals)
	}
}

func TestAGreyWriterGetsNoDeal(t *testing.T) {
	p := newParley(t)
	p.person = board.Nobody
	p.say("Peace. DMZ Lyo. Support Bur - Mun.", "Declined: peace", "Declined: a DMZ", "signs its name")
	if !reflect.DeepEqual(p.memory, Memory{Power: board.Italy}) {
		t.Errorf("the bot remembers %+v", p.memory)
	}
}

func TestABotRemembersAGlimpse(t *testing.T) {
	p := &parley{t, positionOf(t, board.Cthulhoid, "UNITS Yig: A Paz; UNITS Ithaqua: A Ama; UNITS Humans: A Bog; CENTRES Yig: Paz; CENTRES Ithaqua: Rec"+spring), Memory{Power: board.Yig}, board.Ithaqua}
	p.play("A Ama - Bog")
	p.play()
	ama, _ := p.position.Map().Find("Ama")
	if !slices.ContainsFunc(p.memory.Sightings, func(s Sighting) bool { return s.Power == board.Ithaqua && s.At == ama }) {
		t.Errorf("the bot remembers %+v", p.memory.Sightings)
	}
}

func TestMemoryIsLeftAsItWasAndSurvivesStoring(t *testing.T) {
	p := newParley(t)
	p.say("Peace. DMZ Lyo", "Agreed")
	p.play()
	kept := p.memory
	stored, err := json.Marshal(kept)
	if err != nil {
		t.Fatal(err)
	}
	twin := *p
	if twin.memory = (Memory{}); json.Unmarshal(stored, &twin.memory) != nil {
		t.Fatalf("cannot read %s", stored)
	}
	p.say("Cancel")
	twin.say("Cancel")
	ordered, said := p.play()
	if again, saidAgain := twin.play(); again != ordered || saidAgain != said {
		t.Errorf("got %q and %q, but once stored, %q and %q", ordered, said, again, saidAgain)
	}
	if after, _ := json.Marshal(kept); string(after) != string(stored) {
		t.Errorf("%s has become %s", stored, after)
	}
}
