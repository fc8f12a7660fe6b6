package campaign

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A piece is some words of a story, and the command in double brackets that follows them, if any.
type piece struct {
	words   string
	command *item
}

func (s *session) say(it item) error {
	return s.narrate(it, s.sender.name()+" says:", everyone)
}

// listeners names those to whom a WHISPER is addressed.
func (k *campaign) listeners(it item) ([]string, error) {
	text, _ := it.addressed()
	if text == "" {
		return nil, hosted.Refuse("say to whom, as in WHISPER Ann or WHISPER Keeper")
	}
	return pickAll(text, append(k.played(), "Keeper"), "reader")
}

func (s *session) whisper(it item) error {
	names, err := s.camp.listeners(it)
	if err != nil {
		return unsent(err)
	}
	to, whom := s.circleOf(names)
	return s.narrate(it, s.sender.name()+" whispers to "+whom+":", to)
}

// circleOf is the audience of the sender and some listeners, and those in words.
func (s *session) circleOf(names []string) (audience, string) {
	readers := []*member{s.sender}
	for i, name := range names {
		readers = append(readers, s.camp.Roster.owner(name))
		if name == "Keeper" {
			names[i] = "the Keeper"
		}
	}
	return only(readers...), wording.Series(names, "and")
}

func (s *session) narrate(it item, heading string, to audience) error {
	_, text := it.addressed()
	for _, line := range it.story {
		text += "\n" + line.Text
	}
	if err := s.message.CheckText(text); err != nil {
		return err
	}
	pieces, err := s.readStory(it)
	if hosted.IsMistake(err) {
		return unsent(err)
	}
	if err != nil {
		return err
	}
	if !it.closed {
		s.call.Reply.Warn("END SAY is missing, so the story ran to the end of your mail.")
	}
	// A roll's working waits for the end of its paragraph.
	var passages, workings []passage
	write := func(to audience, words string) {
		passages = append(passages, passage{audience: to, Text: words, Story: true})
	}
	for i, p := range pieces {
		words := p.words
		if paragraph, rest, found := strings.Cut(words, "\n\n"); found && len(workings) > 0 {
			write(to, paragraph)
			passages, workings, words = append(passages, workings...), nil, "\n\n"+rest
		}
		if p.command == nil {
			write(to, words)
			break
		}
		working, marker, err := s.playInStory(*p.command, to)
		if err != nil {
			return err
		}
		// The space or line that led to a command goes with it, to leave no gap where it is hidden.
		trimmed := strings.TrimRight(words, " \t")
		if (i == 0 && trimmed == "" || strings.HasSuffix(trimmed, "\n")) && startsLine(pieces[i+1].words) {
			write(to, strings.TrimSuffix(trimmed, "\n"))
			passages, workings = append(append(passages, workings...), working), nil
			continue
		}
		write(to, trimmed)
		passages, workings = append(passages, marker.after(words[len(trimmed):])), append(workings, working)
	}
	s.news.tell(heading, slices.Concat(passages, workings, s.handOutLoose(to))...)
	return nil
}

func unsent(cause error) error {
	return hosted.Refuse("nothing of this story was sent or rolled: %v", cause)
}

func startsLine(words string) bool {
	words = strings.TrimLeft(words, " \t")
	return words == "" || words[0] == '\n'
}

func (p passage) after(space string) passage {
	for _, text := range []*string{&p.Text, &p.Full} {
		if *text != "" {
			*text = space + *text
		}
	}
	return p
}

// playInStory gives a command's working, and what stands for it in its sentence.
func (s *session) playInStory(it item, to audience) (working, marker passage, err error) {
	t := s.throwOf(it)
	if !to.Everyone {
		t.Secrecy, t.Confidants = cmp.Or(t.Secrecy, private), to.Readers
	}
	working, r, err := s.play(t)
	if hosted.IsMistake(err) {
		// An earlier roll has made it impossible. That roll stands, or a story could be used to peek at the dice.
		s.call.Reply.Fail(it.line, err.Error()+". The rest of the story was sent")
		return passage{}, passage{}, nil
	}
	marker = passage{audience: working.audience, Story: true, Full: "[below]"}
	if r != nil && r.Entry.Roll > 0 {
		marker.Full = fmt.Sprintf("[roll %d]", r.Entry.Roll)
	}
	if working.Text != "" {
		marker.Text = marker.Full
	}
	if total := r.total(); total != "" {
		marker.Full = total
		if r.Public == r.Text && r.Secrecy != blind {
			marker.Text = total
		}
	}
	return working, marker, err
}

// total is the number that a plain ROLL came to, or "".
func (r *roll) total() string {
	var keys struct{ Total json.Number }
	if r == nil || rpg.CommandName(r.Command) != "ROLL" || json.Unmarshal(r.Entry.Result, &keys) != nil {
		return ""
	}
	return keys.Total.String()
}

// readStory cuts a story into pieces, and checks it in full before any die is drawn.
func (s *session) readStory(it item) ([]piece, error) {
	_, first := it.addressed()
	lines := []string{first}
	for _, line := range it.story {
		if s.followsStory(line, it.closed) {
			return nil, hosted.Refuse("END SAY is missing above line %d", line.Number)
		}
		lines = append(lines, strings.TrimRight(line.Text, " \t"))
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	if text == "" {
		return nil, hosted.Refuse("the story is empty; write it on the lines between %s and END SAY", it.verb)
	}
	var pieces []piece
	size := len(text)
	for {
		words, rest, found := strings.Cut(text, "[[")
		if !found {
			pieces = append(pieces, piece{words: words})
			break
		}
		command, after, closed := strings.Cut(rest, "]]")
		if !closed || strings.Contains(command, "[[") {
			return nil, hosted.Refuse("[[%.30s has no ]] to close it", squeeze(command))
		}
		pieces = append(pieces, piece{words, readInline(it.line.Number, command)})
		text = after
	}
	if err := s.call.Budget.Output(size * s.camp.copies()); err != nil {
		return nil, err
	}
	if err := s.countCommands(len(pieces) - 1); err != nil {
		return nil, err
	}
	return pieces, s.checkStory(pieces)
}

// followsStory reports whether a line in a story was meant to follow its END SAY.
// Read out to the table, it could give away a whisper or the Keeper's notes.
func (s *session) followsStory(line hosted.Line, closed bool) bool {
	it := readItem(line)
	if it.verb == "WHISPER" {
		if _, err := s.camp.listeners(it); err == nil {
			return true
		}
	}
	isNotes := isOneOf(it.verb, "NPC", "VEHICLE") && strings.Contains(it.rest, ":")
	if closed {
		return isShouted(line.Text) && (opensStory(line) || isNotes)
	}
	return opensStory(line) || commandFor(it) != nil && !readLine(line.Text).Doubtful
}

// readInline reads what stood in double brackets. Anything but a command is what to ROLL: dice, a skill or a pool.
func readInline(number int, command string) *item {
	it := readItem(hosted.Line{Text: command})
	if rpg.CommandName(it.text) == "" && findCommand(it.verb) == nil {
		it.text = "ROLL " + it.text
	}
	it.line = hosted.Line{Number: number, Text: "[[" + squeeze(command) + "]]"}
	return &it
}

// checkStory tries a story's commands on a copy of the table, where only those that roll nothing take effect.
func (s *session) checkStory(pieces []piece) error {
	if len(pieces) == 1 {
		return nil
	}
	table := s.camp.table.Clone()
	who := s.speaker()
	who.ByMail = false
	for _, p := range pieces[:len(pieces)-1] {
		it := *p.command
		if name := cmp.Or(rpg.CommandName(it.text), it.verb); findCommand(name) != nil && name != "SET" || isOneOf(name, "NEW", "WHO") {
			return hosted.Refuse("%s cannot stand in a story; put it on a line of its own, after END SAY", name)
		}
		if err := s.mayThrow(it); err != nil {
			return err
		}
		if err := table.Check(it.text, who); err != nil {
			return hosted.Refuse("%s: %v", it.line.Text, err)
		}
		_, _ = table.Run(it.text, who, rpg.Faces{}) // fails, and changes nothing, if it needs dice
	}
	return nil
}
