package campaign

import (
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

// An item is one command of a mail, which may take several lines.
type item struct {
	line    hosted.Line // the first
	secrecy secrecy
	// text follows any word of secrecy. It is the verb, here in upper case, and the rest.
	text, verb, rest string
	// story holds the lines below SAY or WHISPER, and closed says that END SAY followed them.
	story           []hosted.Line
	isStory, closed bool
}

func readItem(line hosted.Line) item {
	it := item{line: line, text: squeezeLines(line.Text)}
	if word, rest := cutWord(it.text); isOneOf(word, string(private), string(blind), string(secret)) {
		it.secrecy, it.text = secrecy(word), rest
	}
	it.verb, it.rest = cutWord(it.text)
	return it
}

// squeezeLines keeps the line breaks between the items of a sheet or a list.
func squeezeLines(text string) string {
	first, items, listed := strings.Cut(text, "\n")
	if listed {
		return squeeze(first) + "\n" + items
	}
	return squeeze(first)
}

// itemOf is the command that a statement gives.
func itemOf(st prose.Statement) item {
	it := readItem(hosted.Line{Text: st.Text})
	it.line = st.Line
	if st.Spec != nil && st.Spec.End != nil {
		it.isStory, it.closed, it.story, it.rest = true, !st.Open, prose.FreeText(st.Body), st.Rest
	}
	return it
}

// opensStory tells SAY and WHISPER from a sentence such as "Say hello to Ann".
func opensStory(line hosted.Line) bool {
	_, taken := prose.Reader{Commands: specs()}.Block([]hosted.Line{line})
	return taken > 0
}

func (it item) understood() string {
	const longest = 60
	text := it.verb + " " + it.rest
	if it.isStory {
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
	if it.verb == "SAY" {
		return "", it.rest
	}
	names, words, _ = strings.Cut(it.rest, ":")
	return strings.TrimSpace(names), strings.TrimSpace(words)
}
