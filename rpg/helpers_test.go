package rpg_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

var seed = rpg.SeedFrom("1")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTable returns a table on which the Keeper has played some commands.
func newTable(t testing.TB, system string, commands ...string) *rpg.Table {
	t.Helper()
	table, err := rpg.NewTable(system)
	must(t, err)
	for _, command := range commands {
		run(t, table, command, seed)
	}
	return table
}

func parse(t testing.TB, file string) *rpg.Table {
	t.Helper()
	table, err := rpg.ParseTable([]byte(file))
	must(t, err)
	return table
}

func encode(t testing.TB, table *rpg.Table) string {
	t.Helper()
	data, err := table.Encode()
	must(t, err)
	return string(data)
}

func run(t testing.TB, table *rpg.Table, command string, dice rpg.Dice) *rpg.Result {
	t.Helper()
	result, err := table.Run(command, rpg.Speaker{}, dice)
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return result
}

// keysOf is a result as its JSON reads.
func keysOf(t testing.TB, r *rpg.Result) (keys map[string]any) {
	t.Helper()
	data, err := json.Marshal(r)
	must(t, err)
	must(t, json.Unmarshal(data, &keys))
	return keys
}

// at follows a path such as rolls.0.hits.
func at(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		switch held := value.(type) {
		case map[string]any:
			var ok bool
			if value, ok = held[step]; !ok {
				return fmt.Sprintf("<no %s>", step)
			}
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i >= len(held) {
				return fmt.Sprintf("<no %s>", step)
			}
			value = held[i]
		default:
			return fmt.Sprintf("<no %s>", step)
		}
	}
	return value
}
