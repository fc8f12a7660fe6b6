package docs

import _ "embed" // for the page below

//go:embed rpg.md
var rpg string

// RPG is the reference to the role-playing commands, from which HELP answers.
func RPG() string { return rpg }
