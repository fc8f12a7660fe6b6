package hosted

import "cthulhoid/mail"

// Address reads a mail address that a sender has typed. An error is a Mistake.
func Address(text string) (string, error) {
	address, err := mail.ParseAddress(text)
	if err != nil {
		return "", Mistake(err.Error())
	}
	return address, nil
}
