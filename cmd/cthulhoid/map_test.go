package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"cthulhoid/judge/picture"
	"cthulhoid/mapdata"
)

func runMap(stdin string, args ...string) (string, error) {
	var out bytes.Buffer
	root := newRootCommand()
	root.SetArgs(append([]string{"map"}, args...))
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	err := root.Execute()
	return out.String(), err
}

// inMapFolder moves to a folder that holds only mine.toml and broken.toml, and gives the sound one.
func inMapFolder(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile("../../testdata/proving.toml")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	broken := bytes.Replace(source, []byte(`"Lib", "Nai"`), []byte(`"Lob", "Nai"`), 1)
	for name, data := range map[string][]byte{"mine.toml": source, "broken.toml": broken} {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return string(source)
}

func TestMapCheckSumsUpASoundMap(t *testing.T) {
	source := inMapFolder(t)
	for name, want := range map[string]string{
		"standard":  "centres    34 (18 to win)",
		"world":     "centres    79 (",
		"mine.toml": "as a diagram",
		"-":         "Proving Ground: ok",
	} {
		if out, err := runMap(source, "check", name); err != nil || !strings.Contains(out, want) {
			t.Errorf("map check %s: got %q, %v; want %q", name, out, err, want)
		}
	}
}

func TestMapDrawWritesThePictureOfTheMap(t *testing.T) {
	mine, err := mapdata.Load([]byte(inMapFolder(t)))
	if err != nil {
		t.Fatal(err)
	}
	standard, _ := mapdata.Builtin("standard")
	maps := map[string]*mapdata.Map{"standard": standard, "mine.toml": mine}
	for file, args := range map[string][]string{"standard.png": {"standard"}, "mine.png": {"mine.toml"}, "other.png": {"mine.toml", "-o", "other.png"}} {
		if out, err := runMap("", append([]string{"draw"}, args...)...); err != nil || !strings.Contains(out, file) {
			t.Fatalf("map draw %v: got %q, %v", args, out, err)
		}
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if want, err := picture.Map(maps[args[0]]); err != nil || !bytes.Equal(data, want) {
			t.Errorf("%s is not the picture of %s (error: %v)", file, args[0], err)
		}
		if piped, err := runMap("", "draw", args[0], "-o", "-"); err != nil || piped != string(data) {
			t.Errorf("standard output differs from %s (error: %v)", file, err)
		}
	}
}

func TestMapMistakesNameTheirCauseAndWriteNothing(t *testing.T) {
	source := inMapFolder(t)
	for args, want := range map[string]string{
		"check broken.toml":           "Lob",
		"draw broken.toml":            "not a sound map",
		"check wrold":                 "the built-in maps are world, standard",
		"check":                       "takes one map",
		"chek world":                  "unknown command",
		"draw mine.toml -o mine.toml": "is the map itself",
	} {
		if _, err := runMap("", strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("map %s: got %v, want an error with %q", args, err, want)
		}
	}
	files, _ := os.ReadDir(".")
	if after, _ := os.ReadFile("mine.toml"); len(files) != 2 || string(after) != source {
		t.Errorf("the folder changed, and now holds %v", files)
	}
}
