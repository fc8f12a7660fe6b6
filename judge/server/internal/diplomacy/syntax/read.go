// Package syntax reads the arguments of a game's commands. Every error that it gives is a hosted.Mistake.
package syntax

import (
	"strings"

	"cthulhoid/judge/server/internal/prose"
)

// A Statement is one command of a message.
type Statement = prose.Statement

func bare(word string) string { return strings.ToLower(strings.Trim(word, `.,;:!?"()`)) }

func shouted(word string) bool { return word == strings.ToUpper(word) }
