package main

import (
	"os"
	"strings"
	"testing"
)

func TestRPGCommandLine(t *testing.T) {
	const logPath = "../../rpg/testdata/first.jsonl"
	log, err := os.ReadFile(logPath)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, stdin, want string
		fails             bool
	}{
		{args: "--seed 1 ROLL 3d6", want: "[6 6 2] = 14"},
		{args: "--json --dice 40,7 CHECK 50", want: `"dice":[40,7]`},
		{args: "--seed 1", stdin: "ROLL 3d6\n123 CHECK 2\n", want: "2 dice"},
		{args: "--json CHECK 50 BONUS 3", want: `{"error":"BONUS must be from 1 to 2`, fails: true},
		{args: "--json --dice x ROLL d6", want: `{"error":"--dice takes`, fails: true},
		{args: "--seed one ROLL d6", want: "--seed takes", fails: true},
		{args: "--dice 1 --seed 1 ROLL d6", want: "no --seed", fails: true},
		{args: "verify " + logPath, want: "No fault found"},
		{args: "verify -", stdin: strings.Replace(string(log), `"roll":2,"dice":[`, `"roll":2,"dice":[1,`, 1), want: "roll 2 (line 3)", fails: true},
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetArgs(strings.Fields("rpg " + c.args))
		root.SetIn(strings.NewReader(c.stdin))
		root.SetOut(&out)
		err := root.Execute()
		if err != nil {
			out.WriteString(err.Error())
		}
		if (err != nil) != c.fails || !strings.Contains(out.String(), c.want) {
			t.Errorf("rpg %s: got %q, want %q", c.args, out.String(), c.want)
		}
	}
}
