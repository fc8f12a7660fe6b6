package typed_test

import (
	"testing"

	"cthulhoid/orders/typed"
)

func TestDisowns(t *testing.T) {
	for text, want := range map[string]bool{
		"If Russia has not written:": true, "Do not use these. They are old.": true, "Old orders": true, "If he says sorry:": true, "F1901M:": true,
		"For reference, last turn's orders": true, "As I see it if Russia moves north:": true,
		"": false, "Here are my orders:": false, "Sorry if these are late:": false, "sorry@example.org:": false, "bob@example.org": false,
	} {
		if typed.Disowns(text) != want {
			t.Errorf("Disowns(%q) is not %v", text, want)
		}
	}
}
