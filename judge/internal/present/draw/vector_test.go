package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// readSVG wants well-formed markup in which every reference is to one element, and gives its words.
func readSVG(t *testing.T, markup string) (words []string) {
	t.Helper()
	ids, used := map[string]int{}, []string{}
	for decoder := xml.NewDecoder(strings.NewReader("<svg>" + markup + "</svg>")); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			words = append(words, string(text))
		}
		element, _ := token.(xml.StartElement)
		for _, a := range element.Attr {
			if a.Name.Local == "id" {
				ids[a.Value]++
			} else if a.Name.Local == "href" || strings.HasPrefix(a.Value, "url(") {
				used = append(used, strings.Trim(strings.TrimPrefix(a.Value, "url"), "(#)"))
			}
		}
	}
	for _, id := range used {
		if ids[id] != 1 {
			t.Errorf("%d elements are called %s", ids[id], id)
		}
	}
	return words
}

func svgOf(m *mapdata.Map) string {
	overlay := OverlayOf(m, Atlas(m))
	markup := GroundOf(m).Markup + overlay.Under + overlay.Over
	for _, entry := range overlay.Key {
		markup += entry.Markup
	}
	return markup
}

func TestEveryBuiltInMapHasEachProvinceInItsSVG(t *testing.T) {
	for _, name := range mapdata.BuiltinNames() {
		m, _ := mapdata.Builtin(name)
		markup := svgOf(m)
		words := readSVG(t, markup)
		for _, id := range m.IDs() {
			if code := m.Province(id).Code; !slices.Contains(words, code) || !strings.Contains(markup, `id="`+provinceID(id)+`" d="M`) {
				t.Errorf("%s lacks the code or the shape of %s", name, code)
			}
		}
	}
}

func TestAMapsNamesStayTextInSVG(t *testing.T) {
	m, err := mapdata.Load([]byte(`name = "Two"
victory = 2
[provinces.Aaa]
name = "<a> & b"
kind = "land"
centre = true
army = ["Bbb"]
[provinces.Bbb]
name = "Beta"
kind = "land"
centre = true
army = ["Aaa"]
`))
	if err != nil {
		t.Fatal(err)
	}
	if words := readSVG(t, svgOf(m)); !slices.Contains(words, "<a> & b") {
		t.Errorf("the words are %q", words)
	}
}
