package postoffice_test

import (
	"context"
	"fmt"

	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

func Example() {
	ctx := context.Background()
	office, err := postoffice.Open(postoffice.Options{})
	if err != nil {
		panic(err)
	}
	defer office.Close()

	raw, err := mail.Draft{From: "player@localhost", To: "judge@localhost", ID: "1@localhost", Text: "HELP"}.Bytes()
	if err != nil {
		panic(err)
	}
	sender := mail.NewSender(office.Account("player@localhost"))
	defer sender.Close()
	if err := sender.Send(ctx, "judge@localhost", raw); err != nil {
		panic(err)
	}

	inbox := mail.NewInbox(office.Account("judge@localhost"))
	defer inbox.Close()
	arrivals, err := inbox.Fetch(ctx, 10)
	if err != nil {
		panic(err)
	}
	m, err := mail.Read(arrivals[0].Raw, nil)
	fmt.Println(postoffice.Login(arrivals[0].Raw), m.Lines, err)
	// Output: player@localhost [HELP] <nil>
}
