package rpg_test

import (
	"encoding/json"
	"math"
	"testing"

	"cthulhoid/rpg"
)

// holds reports whether got has all of want: an object may have more keys, and numbers agree to four places.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			held, has := object[key]
			ok = ok && has && holds(held, value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		ok = ok && len(list) == len(want)
		for i, value := range want {
			ok = ok && holds(list[i], value)
		}
		return ok
	case float64:
		number, ok := got.(float64)
		return ok && math.Abs(number-want) <= 1e-4
	}
	return got == want
}

// Each case is a command without sheets, its faces, and part of its JSON or {"error": true}.
// The results are model-labelled, from the rules and not from this package's output.
func TestCases(t *testing.T) {
	for _, line := range caseLines(t, "testdata/cases.jsonl") {
		var c struct {
			Name, Command string
			Dice          rpg.Faces
			Expect        map[string]any
		}
		must(t, json.Unmarshal([]byte(line), &c))
		var dice rpg.Dice = seed // so that nothing is refused merely for want of faces
		if len(c.Dice) > 0 {
			dice = c.Dice
		}
		result, err := newTable(t, "").Run(c.Command, rpg.Speaker{}, dice)
		switch refused := c.Expect["error"] == true; {
		case refused != (err != nil):
			t.Errorf("%s: %s: the error is %v", c.Name, c.Command, err)
		case !refused && !holds(keysOf(t, result), c.Expect):
			t.Errorf("%s: %s: want %v, got\n%s", c.Name, c.Command, c.Expect, result.Text)
		}
	}
}
