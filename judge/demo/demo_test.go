package demo_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/demo"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "demo-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var playShortGame = sync.OnceValue(func() error {
	options := demo.Options{Dir: scratch, Seed: 1, Until: 1931}
	if os.Getenv("CTHULHOID_TEST_SOAK") == "1" {
		options.Until = 0
	}
	_, err := demo.Run(context.Background(), options)
	return err
})

// shortGame gives the folder of a demo of one year, or with CTHULHOID_TEST_SOAK=1 of a whole game.
func shortGame(t *testing.T) string {
	t.Helper()
	if err := playShortGame(); err != nil {
		t.Fatal(err)
	}
	return scratch
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestPageNamesOnlyFilesThatExist(t *testing.T) {
	dir := shortGame(t)
	pages, _ := filepath.Glob(filepath.Join(dir, "page", "*.js"))
	links := 0
	for _, page := range append(pages, filepath.Join(dir, "index.html")) {
		text := read(t, page)
		if outside := regexp.MustCompile(`https?://|cid:`).Find(text); outside != nil {
			t.Errorf("%s refers to %s, which a folder offline does not have", page, outside)
		}
		for _, name := range regexp.MustCompile(`(mail|page)/[\w-]+\.\w+`).FindAll(text, -1) {
			links++
			if _, err := os.Stat(filepath.Join(dir, string(name))); err != nil {
				t.Error(err)
			}
		}
	}
	if links < 8*5*2 {
		t.Errorf("only %d links", links)
	}
}

func TestASeedRepeatsItsGameAndReplacesAnEarlierDemo(t *testing.T) {
	first, again := shortGame(t), t.TempDir()
	if err := os.CopyFS(again, os.DirFS(first)); err != nil {
		t.Fatal(err)
	}
	if _, err := demo.Run(t.Context(), demo.Options{Dir: again, Seed: 1, Until: 1930}); err != nil {
		t.Fatal(err)
	}
	orders := func(dir string) string {
		return strings.Join(regexp.MustCompile(`"orders":"[^"]*"`).FindAllString(string(read(t, dir, "page", "turn-00.js")), -1), "\n")
	}
	if a, b := orders(first), orders(again); a != b || !strings.Contains(a, "Setup 1") {
		t.Errorf("the same seed gave\n%s\nand then\n%s", a, b)
	}
	if _, err := os.Stat(filepath.Join(again, "page", "turn-03.js")); err == nil {
		t.Error("a turn of the earlier demo is still there")
	}
}

func TestTheUsersOwnFilesAreNeverReplaced(t *testing.T) {
	for _, name := range []string{"index.html", "mail/keep.eml", "page"} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("mine"), 0o644)); err != nil {
			t.Fatal(err)
		}
		if _, err := demo.Run(t.Context(), demo.Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("want an error that names %s, got %v", name, err)
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 || string(read(t, path)) != "mine" {
			t.Errorf("with %s in the way, the folder was changed: %v", name, left)
		}
	}
}

func TestItStopsWhenTold(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := demo.Run(ctx, demo.Options{Dir: t.TempDir(), Progress: func(board.Phase) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
