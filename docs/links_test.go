package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]*))?\)`)
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			path, heading := filepath.Join(filepath.Dir(page), found[1]), strings.ReplaceAll(found[2], "-", " ")
			target, _ := os.ReadFile(path)
			headings := strings.ReplaceAll(strings.ToLower(string(target)), "-", " ")
			if _, err := os.Stat(path); err != nil || heading != "" && !strings.Contains(headings, "# "+heading+"\n") {
				t.Errorf("%s has a dead link: %s", page, found[0])
			}
		}
	}
}
