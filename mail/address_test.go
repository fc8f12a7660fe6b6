package mail

import "testing"

func TestATypedAddressIsSpeltAsItsMailWouldBe(t *testing.T) {
	for text, want := range map[string]string{
		" Ann@Example.ORG. ":                       "ann@example.org",
		"Ann Lee <ann@example.org>":                "ann@example.org",
		"ann@example.org <mailto:ann@example.org>": "ann@example.org",
		"ann@example.org<MAILTO:ann@example.org>":  "ann@example.org",
		"\u212Aim@example.org":                     "\u212Aim@example.org",
		"":                                         "",
		"ann":                                      "",
		`"a b"@example.org`:                        "",
		"ann@example.org, bob@example.org":         "",
	} {
		if got, err := ParseAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
