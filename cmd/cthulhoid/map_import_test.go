//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

func TestMapImportKeepsToTheMapsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	failOn(t, os.Mkdir("maps", 0o700),
		os.WriteFile("outside.map", []byte("USE standard"), 0o600),
		os.WriteFile("maps/six.map", []byte("USE standard\nUNPLAYED ITALY"), 0o600),
		os.WriteFile("maps/linked.map", []byte("USE link"), 0o600),
		os.Symlink("../outside.map", "maps/link.map"))
	file, err := runMap("", "import", "maps/six.map")
	failOn(t, err)
	if out, err := runMap(file, "check", "-"); err != nil || !strings.Contains(out, "powers     6 (") || !strings.Contains(out, "from its outlines") {
		t.Errorf("the imported map is summed up as %q, %v", out, err)
	}
	for name, want := range map[string]string{"maps/linked.map": "linked.map, line 1: ", "maps/standard.map": "no map file"} {
		if _, err := runMap("", "import", name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("map import %s: got %v, want %q", name, err, want)
		}
	}
}
