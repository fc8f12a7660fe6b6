package service

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const columns = 72

// wrap folds each line of text to the width of a mail.
func wrap(text string) string { return hang("", text) }

// hang folds each line of text behind a prefix. What is folded over is indented.
func hang(prefix, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = prefix + strings.TrimRight(line, " \r\n")
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if prefix != "" {
			indent += "  "
		}
		indent = indent[:min(len(indent), columns/4)]
		for utf8.RuneCountInString(line) > columns {
			fits := clip(line, columns+1)
			cut := strings.LastIndexByte(fits, ' ')
			if cut <= len(indent) {
				break // one long word, such as a hash, is better whole
			}
			out.WriteString(strings.TrimRight(line[:cut], " ") + "\n")
			line = indent + strings.TrimLeft(line[cut:], " ")
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

// clip keeps the first so many characters of text.
func clip(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i]
		}
	}
	return text
}

// sentence gives a cause a capital and a full stop.
func sentence(cause string) string {
	if cause == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(cause)
	if !strings.ContainsAny(cause[len(cause)-1:], ".?!") {
		cause += "."
	}
	return string(unicode.ToUpper(first)) + cause[size:]
}

func subject(table, words string) string { return "[" + table + "] " + words }

// span words the life of a code.
func span(d time.Duration) string {
	if d > 48*time.Hour {
		return fmt.Sprintf("%d days", d/(24*time.Hour))
	}
	return fmt.Sprintf("%d hours", d/time.Hour)
}
