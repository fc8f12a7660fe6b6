package campaign

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
	"cthulhoid/rpg"
)

// An item is one command of a mail, which may take several lines.
type item struct {
	line    hosted.Line // the first
	secrecy secrecy
	// text follows any word of secrecy. It is the verb, here in upper case, and the rest.
	text, verb, rest string
	// story holds the lines below SAY or WHISPER, and closed says that END SAY followed them.
	story  []hosted.Line
	closed bool
}

func readItem(line hosted.Line) item {
	it := item{line: line, text: squeeze(line.Text)}
	if word, rest := cutWord(it.text); isOneOf(word, string(private), string(blind), string(secret)) {
		it.secrecy, it.text = secrecy(word), rest
	}
	it.verb, it.rest = cutWord(it.text)
	return it
}

func (it item) isStory() bool { return it.closed || surelyOpensStory(it.text) }

func (it item) understood() string {
	const longest = 60
	text := it.verb + " " + it.rest
	if it.isStory() {
		names, _ := it.addressed()
		text = it.verb + " " + names
	}
	if short := []rune(text); len(short) > longest {
		text = string(short[:longest]) + "..."
	}
	return squeeze(string(it.secrecy) + " " + text)
}

// addressed parts the line that opens a story into its readers' names and its first words.
func (it item) addressed() (names, words string) {
	opening, _ := cutEndSay(it.text)
	_, rest := cutWord(opening)
	if it.verb == "SAY" {
		return "", rest
	}
	names, words, _ = strings.Cut(rest, ":")
	return strings.TrimSpace(names), strings.TrimSpace(words)
}

func readMail(lines []hosted.Line) (items []item) {
	closes := closedBelow(lines)
	for len(lines) > 0 {
		it, taken := readItem(lines[0]), 1
		if it.isStory() || isOneOf(it.verb, "SAY", "WHISPER") && closes[len(closes)-len(lines)] {
			taken = it.takeStory(lines)
		} else if commandFor(it) != nil {
			whole := lines[0]
			for ; taken < len(lines) && runsOn(it, lines[taken-1].Text, lines[taken].Text); taken++ {
				whole.Text += " " + strings.TrimSpace(lines[taken].Text)
			}
			it = readItem(whole)
		}
		if strings.TrimSpace(lines[0].Text) != "" {
			items = append(items, it)
		}
		lines = lines[taken:]
	}
	return items
}

// closedBelow says of each line whether END SAY comes before another story surely opens.
// A line such as "Say hello to Ann" opens a story only if so.
func closedBelow(lines []hosted.Line) []bool {
	closes, pending := make([]bool, len(lines)), false
	for i, line := range slices.Backward(lines) {
		_, ends := cutEndSay(line.Text)
		closes[i] = ends || pending
		pending = closes[i] && !surelyOpensStory(line.Text)
	}
	return closes
}

// takeStory gathers the story that the first of the lines opens, and gives how many lines it took.
func (it *item) takeStory(lines []hosted.Line) int {
	for i, line := range lines {
		if last, closed := cutEndSay(line.Text); closed {
			it.closed = true
			if i > 0 {
				it.story = append(slices.Clone(lines[1:i]), hosted.Line{Number: line.Number, Text: last})
			}
			return i + 1
		}
	}
	it.story = lines[1:]
	return len(lines)
}

// endSay must be in capitals to close a story from the end of a line of it. Each _ is a space of any kind.
var endSay = regexp.MustCompile(strings.ReplaceAll(
	`^_*(?i:END_*(SAY|WHISPER))\.?_*$|_END_*(SAY|WHISPER)\.?_*$|^_*(?i:(SAY|WHISPER))\b.*(_(?i:END_*SAY))_*$`, "_", `[\s\pZ]`))

func cutEndSay(line string) (before string, found bool) {
	at := endSay.FindStringSubmatchIndex(line)
	if at == nil {
		return line, false
	}
	return line[:max(at[0], at[8])], true
}

// surelyOpensStory tells SAY and WHISPER from a sentence such as "Say hello to Ann".
func surelyOpensStory(line string) bool {
	verb, rest := cutWord(line)
	if verb != "SAY" && verb != "WHISPER" {
		return false
	}
	return rest == "" || isShouted(line) || strings.Contains(strings.Fields(line)[0], ":") ||
		verb == "WHISPER" && (strings.Contains(rest, ":") || !soundsLikeProse(line) && len(strings.Fields(rest)) < 4)
}

// runsOn reports whether a command goes on into the next line, as a long one
// does when its writer or their mail program breaks it.
func runsOn(it item, line, next string) bool {
	const narrowest = 68 // that mail programs wrap at
	line, words := strings.TrimSpace(line), strings.Fields(next)
	if len(words) == 0 || soundsLikeProse(it.text) && !hasDigit(it.text) {
		return false
	}
	broken := len(line)+1+len(words[0]) > narrowest
	if following := readItem(hosted.Line{Text: next}); commandFor(following) != nil && (isShouted(next) || !hasDigit(next)) {
		// DAMAGE and SAN are commands, and also an option and a trait.
		return strings.HasSuffix(line, ",") && following.verb == "SAN" ||
			broken && following.verb == "DAMAGE" && isOneOf(it.verb, "ATTACK", "SHOOT", "WEAPON") && !strings.Contains(strings.ToUpper(line), "DAMAGE") ||
			it.verb == "ASK" && strings.HasSuffix(line, ":")
	}
	if strings.ContainsAny(line[len(line)-1:], ",;:") {
		return true
	}
	if rpg.CommandName(next) != "" {
		return false
	}
	return broken && (isOneOf(it.verb, "NOTE", "TABLE", "PUSH", "ALLOW", "DENY") || hasDigit(next) || isShouted(next))
}

var smallWords = strings.Fields("A AN ARE FOR HE HER HIM I IN IS IT ME MY OF ON OUR OUT SHE THAT THE THEM THIS TIME TO UP US WAS WE WHAT YOU YOUR")

// soundsLikeProse reports whether a line that makes no good command was more likely a sentence.
func soundsLikeProse(line string) bool {
	_, rest := cutWord(line)
	second, _ := cutWord(rest)
	line = strings.TrimSpace(line)
	return line != "" && !isShouted(line) && !strings.Contains(line, ":") &&
		(slices.Contains(smallWords, second) || !hasDigit(line) && strings.ContainsAny(line[len(line)-1:], ".,?!"))
}

// unknown refuses a line that was meant for a command, and lets any other pass as prose.
func (s *session) unknown(it item) error {
	if _, closes := cutEndSay(it.text); closes {
		return hosted.Refuse("no SAY or WHISPER is open, so the lines above this went to nobody")
	}
	names := slices.Clone(sheetless)
	for _, cmd := range commands {
		names = append(names, cmd.Name)
	}
	near, isWord := typed.Nearest(it.verb, names), !strings.ContainsFunc(it.verb, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case it.secrecy != open && it.text == "":
		return hosted.Refuse("put %s before a command, on the same line", it.secrecy)
	case !isWord && it.secrecy == open:
		return errProse
	case len(near) > 0 && (isShouted(it.text) || hasDigit(it.text) || it.rest != "" && unicode.IsLower([]rune(it.text)[0])):
		return hosted.Refuse("there is no command %.40q; did you mean %s?", it.verb, wording.Series(near, "or"))
	case isShouted(it.line.Text) && len(it.verb) > 2:
		if err := s.camp.table.Check(it.text, s.speaker()); err != nil {
			return mistake(err)
		}
	}
	return errProse
}
