package service

import "time"

const defaultVariant = "cthulhoid"

// Limits on one message.
const (
	longestLine     = 1000 // bytes of a command
	mostPasswords   = 4    // hashed for it
	mostSignOns     = 20   // with the service's other commands, since each may load a table
	mostLookUps     = 10
	mostAnswers     = 50
	mostFaults      = 50   // shown in its reply
	longestRepeated = 1000 // bytes of a part that its reply may hold twice
	mostListed      = 200
	largestHeldFile = 1 << 20 // kept while its sender confirms
)

// Limits on traffic in the name of an address that has not proved itself.
const (
	repliesAnHour  = 60
	guessesAnHour  = 200
	longestUnasked = 5000 // bytes of what it asks to see, until it has confirmed
)

const (
	entryCodeLife = 7 * 24 * time.Hour
	resetCodeLife = 24 * time.Hour
)
