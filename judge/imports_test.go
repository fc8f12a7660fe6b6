package judge_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// goList gives each package of the module with one of its lists, such as Deps.
func goList(t *testing.T, list string) map[string][]string {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+list+` " "}}`, "cthulhoid/...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), "cthulhoid/", "")) {
		fields := strings.Fields(line)
		packages[fields[0]] = fields[1:]
	}
	return packages
}

func TestWhatSpeaksToPlayersCannotReachThePosition(t *testing.T) {
	deps := goList(t, "Deps")
	for _, name := range []string{"judge/view", "judge/internal/present/report", "judge/internal/present/draw", "judge/internal/present/menu", "judge/internal/bot", "orders", "mail"} {
		if len(deps[name]) == 0 {
			t.Errorf("there is no package %s", name)
		}
		if slices.Contains(deps[name], "judge/internal/engine/state") {
			t.Errorf("%s depends on the true position; it must work from a view", name)
		}
	}
}

// insiders may touch the true position.
var insiders = []string{"judge", "judge/internal/sandbox", "judge/internal/engine/edit", "judge/internal/engine/phase", "judge/internal/engine/codec", "judge/internal/engine/visibility", "judge/internal/engine/spell"}

func TestOnlyTheEngineTouchesTheTrueState(t *testing.T) {
	for name, imports := range goList(t, "Imports") {
		if !slices.Contains(insiders, name) && slices.Contains(imports, "judge/internal/engine/state") {
			t.Errorf("%s imports the true state; it must ask for a view", name)
		}
	}
}

func TestTheRulesArePure(t *testing.T) {
	imports := goList(t, "Imports")
	rules := []string{"judge/internal/engine/state", "judge/internal/engine/resolve", "judge/internal/rules/route", "judge/internal/rules/setup"}
	for _, name := range slices.Concat(insiders, rules) {
		if len(imports[name]) == 0 {
			t.Errorf("there is no package %s", name)
		}
		for _, impure := range []string{"os", "time", "net", "math/rand", "crypto/rand"} {
			if slices.Contains(imports[name], impure) {
				t.Errorf("%s imports %s, and the rules must be pure", name, impure)
			}
		}
	}
}

func TestOnlyTheStoreImportsBbolt(t *testing.T) {
	for name, imports := range goList(t, "Imports") {
		if name != "judge/server/internal/store" && slices.Contains(imports, "go.etcd.io/bbolt") {
			t.Errorf("%s imports bbolt, which is the store's alone", name)
		}
	}
}

// layers are the lines of the tree in docs/contributing.md. A name stands for the folders below it too.
var layers = []string{
	"docs orders mapdata mail rpg", "judge/board", "judge/internal/wording", "judge/internal/rules", "judge/view",
	"judge/internal/engine", "judge", "judge/internal/sandbox", "judge/internal/present", "judge/internal/bot",
	"judge/script judge/picture judge/tournament",
	"~command ~hosted ~schedule", "~prose ~passwords ~store", "~mapcache", "~diplomacy ~campaign", "~service", "~mailloop ~adminsocket ~web",
	"judge/server judge/demo cmd",
}

// layerOf is -1 for a package of another module.
func layerOf(name string) int {
	layer, longest := -1, 0
	for i, line := range layers {
		for folder := range strings.FieldsSeq(strings.ReplaceAll(line, "~", "judge/server/internal/")) {
			if strings.HasPrefix(name+"/", folder+"/") && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

func TestImportsRunOneWay(t *testing.T) {
	for name, imports := range goList(t, "Imports") {
		for _, imported := range imports {
			if layerOf(imported) > layerOf(name) {
				t.Errorf("%s imports %s, which is below it in the tree", name, imported)
			}
		}
	}
}
