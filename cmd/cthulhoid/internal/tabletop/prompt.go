package tabletop

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cthulhoid/orders/typed"
	"cthulhoid/rpg"
)

// ErrSomeFailed ends a script in which a command was refused. The cause has been printed.
var ErrSomeFailed = errors.New("a command was refused")

const greeting = `Call of Cthulhu, or 1-2-3 Cthulhu after a leading 123. Try CHECK 60, ODDS ROLL 3d6 or HELP.
Here you also have UNDO, PUSH, SPEND, IMPORT and QUIT.
To paste a sheet, type NPC name: or NEW name: on a line of its own, and end with two empty lines.`

// Prompt plays commands until they end: with line editing and history at a terminal, or else as a script.
func (g *Game) Prompt(in io.Reader) error {
	if g.Path != "" {
		if _, err := load(g.Path); err != nil {
			return err
		}
	}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return g.converse(file)
	}
	var failed error
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	next := func() (string, bool) {
		more := lines.Scan()
		return typed.Decode(lines.Bytes()), more
	}
	number := 0
	for start, command := range commands(next) {
		number = start
		if err := g.answer(command); errors.Is(err, io.EOF) {
			return failed
		} else if err != nil {
			failed = ErrSomeFailed
			g.complain(fmt.Errorf("line %d: %w", number, err))
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("after line %d: %w", number, err)
	}
	return failed
}

// commands gives each command with the number of its first line. Only one that
// ends in a colon or a comma waits to see whether the lines below are more of it.
func commands(next func() (line string, more bool)) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		open, start := "", 0
		for number := 1; ; number++ {
			line, more := next()
			if open != "" && more && rpg.Continues(open, line) {
				open += "\n" + line
				continue
			}
			if open != "" && !yield(start, open) || !more {
				return
			}
			open, start = "", number
			if end := strings.TrimSpace(line); strings.HasSuffix(end, ":") || strings.HasSuffix(end, ",") {
				open = line
			} else if !yield(number, line) {
				return
			}
		}
	}
}

func (g *Game) converse(keyboard *os.File) error {
	fd := int(keyboard.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return fmt.Errorf("open the terminal: %w", err)
	}
	defer func() { _ = term.Restore(fd, cooked) }()
	screen := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keyboard, g.Out}, "rpg> ")
	g.Out, g.Err = screen, screen
	fmt.Fprintln(screen, greeting)
	if g.Path == "" {
		fmt.Fprintln(screen, "Sheets last until you quit; --table FILE keeps them.")
	}
	var broken error
	last := ""
	next := func() (line string, more bool) {
		if width, height, err := term.GetSize(fd); err == nil && width > 0 {
			_ = screen.SetSize(width, height)
		}
		line, broken = screen.ReadLine()
		if line == "" && last == "" {
			line = "#" // a second empty line ends a pasted sheet
		}
		last = line
		return line, broken == nil
	}
	for _, command := range commands(next) {
		if err := g.answer(command); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			g.complain(err)
		}
	}
	if errors.Is(broken, io.EOF) {
		return nil
	}
	return broken
}

func (g *Game) complain(err error) {
	if g.JSON {
		_ = json.NewEncoder(g.Out).Encode(map[string]string{"error": err.Error()})
	} else {
		fmt.Fprintln(g.Err, "error:", err)
	}
}

// answer plays one line, and returns io.EOF if it asks to leave.
func (g *Game) answer(line string) error {
	words := strings.Fields(strings.ToUpper(line))
	switch {
	case len(words) == 0, words[0][0] == '#':
		return nil
	case words[0] == "QUIT", words[0] == "EXIT":
		return io.EOF
	case words[0] == "UNDO" && len(words) > 1:
		return errors.New("here UNDO takes no number, and reverses the last change to a sheet")
	case words[0] == "UNDO":
		return g.undo()
	case words[0] == "IMPORT" && len(words) == 1:
		return errors.New("name the file, as in IMPORT harvey.json")
	case words[0] == "IMPORT":
		path, name := cutAs(strings.TrimSpace(strings.TrimSpace(line)[len("IMPORT"):]))
		return g.Import(path, name, strings.NewReader(""))
	case words[0] != "PUSH" && words[0] != "SPEND":
		return g.Play(line)
	case g.failure == nil:
		return fmt.Errorf("%s follows a character's failed CHECK or attack, and the last roll was not one", words[0])
	case words[0] == "SPEND":
		return g.spend(strings.Join(words[1:], " "))
	case g.failure.Push == "":
		return errors.New("that roll cannot be pushed: a check is pushed once only, and Sanity and attacks never")
	}
	return g.Play(g.failure.Push)
}

var asName = regexp.MustCompile(`(?i)\s+AS\s+`)

// cutAs parts "file AS name".
func cutAs(text string) (path, name string) {
	parts := append(asName.Split(text, 2), "")
	return strings.Trim(parts[0], `"`), parts[1]
}

func (g *Game) spend(amount string) error {
	points, err := strconv.Atoi(amount)
	if err != nil && amount != "" {
		return fmt.Errorf("SPEND takes points of Luck, or nothing for just enough; not %q", amount)
	}
	err = g.play(func(t *rpg.Table) (*rpg.Result, error) { return t.SpendWith(*g.failure, points, rpg.Speaker{}, g.Dice) })
	if err == nil {
		g.failure = nil
	}
	return err
}

func (g *Game) undo() error {
	last := len(g.changes) - 1
	if last < 0 {
		return errors.New("nothing has changed a sheet since this prompt opened")
	}
	err := g.play(func(t *rpg.Table) (*rpg.Result, error) {
		return &rpg.Result{Text: "The last change is undone."}, t.Undo(g.changes[last])
	})
	if err == nil {
		g.changes, g.failure = g.changes[:last], nil
	}
	return err
}
