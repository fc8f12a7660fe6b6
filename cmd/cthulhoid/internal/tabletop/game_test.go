package tabletop

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"cthulhoid/rpg"
)

func newGame(path string) (*Game, *strings.Builder) {
	var out strings.Builder
	return &Game{Path: path, Dice: rpg.SeedFrom("1"), Out: &out, Err: &out}, &out
}

func TestAScriptKeepsSheetsAndGoesOnAfterAnError(t *testing.T) {
	g, out := newGame("")
	err := g.Prompt(strings.NewReader("\ufeff# a comment\r\n" + `NEW Ada: STR 50, CON 50, DEX 50, APP 50, POW 50, SIZ 50, INT 50, EDU 50, Luck 99

DAMAGE 2
undo
PUSH
PARTY
SET LUCK on
CHECK Locksmith
SPEND
CHECK Locksmith
PUSH
PUSH
quit
ROLL 77
`))
	if !errors.Is(err, ErrSomeFailed) || strings.Contains(out.String(), "\n77") {
		t.Errorf("the script ended with %v", err)
	}
	for _, want := range []string{"HP 10 -> 8", "error: line 6: PUSH follows", "Ada: HP 10/10", "spends 32 Luck", "dire", "line 13: that roll cannot"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is missing from:\n%s", want, out)
		}
	}
}

func TestOnlyAChangeTouchesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.toml")
	for file, command := range map[string]string{
		"[sheets.Ada]\n   POW=50\n": "SHEET Ada", "[sheets.Ada]\nPOW=50\n": "SAN 1/1d6 AS Bo", "[sheets\n": "ROLL d6",
	} {
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		g, _ := newGame(path)
		err := g.Play(command)
		if after, _ := os.ReadFile(path); string(after) != file || (err == nil) != (command == "SHEET Ada") {
			t.Errorf("%s gave %v, and left:\n%s", command, err, after)
		}
	}
}

func TestAResultThatCannotBeSavedIsNotShown(t *testing.T) {
	g, out := newGame(filepath.Join(t.TempDir(), "missing", "table.toml"))
	if err := g.Play("ROLL d6"); err == nil || !strings.Contains(err.Error(), "nothing has changed") || out.Len() > 0 {
		t.Errorf("got %v after %q", err, out)
	}
}

func TestTerminalsThatShareAFileLoseNoRoll(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("folders cannot be locked")
	}
	path := filepath.Join(t.TempDir(), "table.toml")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if err := (&Game{Path: path, Dice: rpg.SeedFrom("1"), Out: io.Discard}).Play("ROLL d6"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	table, err := load(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); err != nil || table.Rolls() != 8 || len(left) != 1 {
		t.Errorf("%v, with %v in the folder", err, left)
	}
}
