package tabletop

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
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
Here you also have UNDO, PUSH, SPEND and QUIT.`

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
	number := 1
	for ; lines.Scan(); number++ {
		if err := g.answer(typed.Decode(lines.Bytes())); errors.Is(err, io.EOF) {
			return failed
		} else if err != nil {
			failed = ErrSomeFailed
			g.complain(fmt.Errorf("line %d: %w", number, err))
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return failed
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
	for {
		if width, height, err := term.GetSize(fd); err == nil && width > 0 {
			_ = screen.SetSize(width, height)
		}
		line, err := screen.ReadLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err == nil {
			err = g.answer(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			g.complain(err)
		}
	}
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
	case words[0] != "PUSH" && words[0] != "SPEND":
		return g.Play(line)
	case g.failure == nil:
		return fmt.Errorf("%s follows a character's failed CHECK, and the last roll was not one", words[0])
	case words[0] == "SPEND":
		return g.spend(strings.Join(words[1:], " "))
	case g.failure.Push == "":
		return errors.New("that roll cannot be pushed: a check is pushed once only, and Sanity never")
	}
	return g.Play(g.failure.Push)
}

func (g *Game) spend(amount string) error {
	points, err := strconv.Atoi(amount)
	if err != nil && amount != "" {
		return fmt.Errorf("SPEND takes points of Luck, or nothing for just enough; not %q", amount)
	}
	return g.play(func(t *rpg.Table) (*rpg.Result, error) { return t.Spend(*g.failure, points) })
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
