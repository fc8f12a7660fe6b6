package bot

import (
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// manner is how a power opens what it says.
type manner struct{ pleased, cold, asking, puzzled string }

// plainManner is that of a map's own powers.
var plainManner = manner{"My government is content.", "My government cannot consent.", "My government has a suggestion.", "My ministers cannot make that out."}

var manners = map[board.Power]manner{
	board.Austria: {"The Emperor is graciously pleased.", "Vienna regrets.", "Vienna has been thinking, between waltzes.", "Eleven languages are spoken at this court, and that is none of them."},
	board.England: {"Splendid.", "I am afraid that it will not do.", "Might one have a word?", "Quite so, but I fear that I do not follow."},
	board.France:  {"With pleasure, mon ami.", "Alas, it is impossible.", "The Republic has an idea, and naturally a good one.", "Charming, but what does it mean?"},
	board.Germany: {"The General Staff approves.", "The General Staff has studied it, and objects.", "The General Staff has drawn up a plan.", "The General Staff requires precision."},
	board.Italy:   {"Bravo! We understand each other.", "It wounds me, my friend, but no.", "Sit, my friend, and let us talk.", "Beautiful words, my friend, but what do you want?"},
	board.Russia:  {"The Tsar nods.", "The Tsar is unmoved.", "Word comes from the Winter Palace.", "The Tsar waits for you to come to the point."},
	board.Turkey:  {"The Sultan smiles upon it.", "The Sublime Porte is closed to this.", "The Sublime Porte sends coffee, and a thought.", "The Sultan's interpreters are at a loss."},

	board.Cthulhu:    {"I have dreamed that it would be so.", "I turn over in my sleep.", "A dream rises to you from R'lyeh.", "Your murmur does not reach the deep."},
	board.Hastur:     {"It shall be written into the play.", "That line is cut from the play.", "The King in Yellow has a part for you.", "That is not in my script."},
	board.Ithaqua:    {"The wind drops, for you.", "The wind only howls.", "A voice comes down the north wind.", "The gale has carried your words away."},
	board.Tsathoggua: {"Mmm. Less trouble that way.", "Not worth waking for.", "One eye opens in N'kai.", "You woke me for that?"},
	board.Nyogtha:    {"The dark beneath assents.", "The dark beneath is silent.", "Something whispers from under the floor.", "My witches cannot read this."},
	board.Glaaki:     {"The lake lies still for you.", "Let that sink in the lake.", "The dead bring you a message from the lake.", "My servants stare at your letter, and drip."},
	board.Yig:        {"Yesss.", "The coils tighten.", "The Father of Serpents tastes the air.", "Your tongue is more forked than mine."},
}

// voice words what one bot says, from an observer's view.
type voice struct {
	manner
	power  board.Power
	public *view.View
}

func (b *diplomat) voice() voice {
	m, known := manners[b.Power]
	if !known {
		m = plainManner
	}
	return voice{m, b.Power, b.public}
}

func (v voice) propose(d deal.Deal) string {
	return fmt.Sprintf("%s I propose %s. %s", v.asking, d.Title(v.public, v.power), d.Terms(v.public, v.power))
}

func (v voice) answer(d deal.Deal, agreed bool) string {
	return v.opening(agreed) + " " + v.verdict(d, agreed)
}

func (v voice) opening(pleased bool) string {
	if pleased {
		return v.pleased
	}
	return v.cold
}

// verdict gives no reason for a refusal, which might tell of a deal with another.
func (v voice) verdict(d deal.Deal, agreed bool) string {
	if agreed {
		return fmt.Sprintf("Agreed: %s. %s", d.Title(v.public, v.power), d.Terms(v.public, v.power))
	}
	return fmt.Sprintf("Declined: %s.", d.Title(v.public, v.power))
}

func (v voice) titles(deals []deal.Deal) string {
	titles := make([]string, len(deals))
	for i, d := range deals {
		titles[i] = d.Title(v.public, v.power)
	}
	return wording.Series(titles, "and")
}

func (v voice) notice(ended []deal.Deal) string {
	return fmt.Sprintf("I give notice that I end %s. I keep my word through %s, and no longer.", v.titles(ended), v.season())
}

// season is the last that a deal covers if notice is given now.
func (v voice) season() string {
	phase := v.public.Phase
	if phase.Step != board.Retreat && phase.Step != board.Movement {
		phase = phase.Next()
	}
	return fmt.Sprintf("%s %d", phase.Season, phase.Year)
}

func reproach(order string) string {
	return "With " + order + " you have broken your word, so every deal between us is off."
}

// lesson lists what the bot understands, with examples from the board.
func (v voice) lesson(asker board.Power) string {
	lines := []string{v.puzzled + " I am a bot, and understand these, in a short line or a plain sentence:", ""}
	for _, example := range deal.Examples(v.public, v.power, asker) {
		lines = append(lines, "  "+example)
	}
	return strings.Join(append(lines, "", `"Yes" takes a proposal of mine, and "Cancel" gives notice of our deals.`), "\n")
}
