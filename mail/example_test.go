package mail_test

import (
	"fmt"
	"log"

	"cthulhoid/mail"
)

func ExampleRead() {
	m, err := mail.Read([]byte(`From: A Player <Player@example.org>
Subject: Re: Spring 1901

F Lon - Nth

On Mon, 31 Dec 2029 at 18:04, Judge <judge@example.org> wrote:
F Lon - Eng
`), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.From, m.Lines)
	// Output: player@example.org [F Lon - Nth]
}
