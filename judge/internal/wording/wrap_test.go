package wording

import (
	"strings"
	"testing"
)

func TestWrapBehind(t *testing.T) {
	full, link := strings.Repeat("é", 66)+" end", "https://example.org/"+strings.Repeat("x", 70)
	for text, want := range map[string]string{
		"":                      "",
		"a  b\n\n c \r\n":       "* a  b\n*\n*  c\n",
		full:                    "* " + full + "\n",
		" " + full:              "*  " + strings.Repeat("é", 66) + "\n   end\n",
		"see " + link + " soon": "* see\n  " + link + "\n  soon\n",
	} {
		if got := WrapBehind("* ", "  ", text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
