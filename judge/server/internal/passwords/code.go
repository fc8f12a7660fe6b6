package passwords

import (
	"io"
	"strings"
)

// codeLetters has no vowel, and nothing that is mistaken for another letter.
const codeLetters = "23456789BCDFGHJKMNPQRSTVWXZ"

// NewCode gives twelve random characters, about 57 bits, that survive being retyped.
func NewCode(random io.Reader) string {
	code := make([]byte, 12)
	_, _ = io.ReadFull(random, code) // neither crypto/rand nor ChaCha8 fails
	for i, b := range code {
		code[i] = codeLetters[int(b)%len(codeLetters)]
	}
	return string(code)
}

// CleanCode gives a code as NewCode spelt it, whatever its case and the marks around it.
func CleanCode(typed string) string {
	return strings.ToUpper(strings.Trim(typed, `.,;:!"'<>()`))
}
