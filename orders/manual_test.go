package orders_test

import (
	"os"
	"strings"
	"testing"

	"cthulhoid/judge/board"
)

// TestManual runs every row of the tables in the manual's page on orders.
func TestManual(t *testing.T) {
	page, err := os.ReadFile("../docs/orders.md")
	if err != nil {
		t.Fatal(err)
	}
	r, _ := readerFor(t, board.Cthulhoid)
	rows := 0
	for row := range strings.Lines(string(page)) {
		if !strings.HasPrefix(row, "| ") || !strings.Contains(row, "`") {
			continue
		}
		rows++
		cells := strings.Split(strings.Trim(row, "| \r\n"), " | ")
		read := func(cell string) string { return showLine(r, strings.Trim(cell, "`")) }
		if len(cells) == 2 {
			want := strings.Replace("error: "+cells[1], "error: nothing", "prose", 1)
			if got := read(cells[0]); !strings.HasPrefix(got, want) {
				t.Errorf("%s\n got %s\nwant %s", cells[0], got, want)
			}
			continue
		}
		want := read(cells[1])
		if strings.Contains(want, "error") || strings.Contains(want, "prose") {
			t.Errorf("%s: %s", cells[1], want)
		}
		for other := range strings.SplitSeq(cells[2], " · ") {
			if got := read(other); !strings.EqualFold(got, want) {
				t.Errorf("%s\n got %s\nwant %s", other, got, want)
			}
		}
	}
	if rows == 0 {
		t.Error("the page has no examples")
	}
}
