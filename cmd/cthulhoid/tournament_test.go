package main

import (
	"strings"
	"testing"
)

func TestTournamentTakesItsRulesFromTheMap(t *testing.T) {
	out, err := printedBy("tournament", "--map", "france-austria", "--games", "2", "--against", "Random", "--json")
	if want := `{"games":2,"wins":{"Austria":1,"France":1},"solos":2}` + "\n"; err != nil || out != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}

func TestTournamentNamesABadFlag(t *testing.T) {
	for args, want := range map[string]string{"--variant chess": "chess", "--map absent.toml": "absent.toml", "--games 0": "not 0"} {
		if _, err := printedBy(strings.Fields("tournament " + args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a mention of %s", args, err, want)
		}
	}
}
