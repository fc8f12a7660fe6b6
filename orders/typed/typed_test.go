package typed_test

import (
	"fmt"
	"testing"

	"cthulhoid/orders/typed"
)

func TestDecodeReadsEveryOrdinaryWayOfSaving(t *testing.T) {
	for name, data := range map[string]string{
		"clean":                 "A é\nB",
		"CRLF":                  "A é\r\nB",
		"CR":                    "A é\rB",
		"byte-order mark":       "\xef\xbb\xbfA é\nB",
		"Windows-1252":          "A \xe9\nB",
		"UTF-16LE":              "\xff\xfeA\x00 \x00\xe9\x00\n\x00B\x00",
		"UTF-16BE":              "\xfe\xff\x00A\x00 \x00\xe9\x00\n\x00B",
		"UTF-16LE without mark": "A\x00 \x00\xe9\x00\n\x00B\x00",
	} {
		if got := typed.Decode([]byte(data)); got != "A é\nB" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func ExampleNearest() {
	provinces := []string{"Pna", "Paz", "Bog", "Bogota"}
	fmt.Println(typed.Nearest("pza", provinces), typed.Nearest("Bogata", provinces), typed.Nearest("Xyz", provinces))
	// Output: [Paz] [Bogota] []
}
