package campaign

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

// FuzzMail sends any text from the Keeper, any from a player, and then lets every deadline pass.
func FuzzMail(f *testing.F) {
	for _, cmd := range commands {
		f.Add(cmd.Sample(), cmd.Sample())
	}
	f.Add("SET LUCK on\nATTACK AS Ghoul AT Ann\nASK ALL: BLIND Listen # x DUE +1h", "GO FIGHT\nCHECK 1\nPUSH a\nSAY [[1d6]]\n\n[[PRIVATE d%]] END SAY")

	call := func(records hosted.Records) *hosted.Call {
		return &hosted.Call{Now: time.Date(2031, 1, 1, 0, 0, 0, 0, time.UTC), Random: rand.NewChaCha8([32]byte{}), Records: records}
	}
	handle := func(t testing.TB, c *hosted.Call, k hosted.Table, from, text string) {
		m := hosted.Message{From: from, Roles: k.Seats().Members()[from]}
		for i, line := range strings.Split(text, "\n") {
			m.Lines = append(m.Lines, hosted.Line{Number: i + 1, Text: line})
		}
		must(t, k.Handle(c, m))
	}
	records := hosted.MemoryRecords{}
	c := call(records)
	k, err := Kind().Create(c, "crypt", "coc", keeper)
	must(f, err)
	must(f, k.Seats().Enter(c, hosted.Entry{Verb: hosted.Join, Address: ann}))
	handle(f, c, k, ann, "NEW Ann: ROLL")
	handle(f, c, k, keeper, ghoul+"\nAPPROVE Ann\nSTANCE ASK AS Ann\nSECRET DAMAGE 1d3 AT Ann\nCHECK Occult AS Ann")
	head, err := k.Encode()
	must(f, err)

	f.Fuzz(func(t *testing.T, fromKeeper, fromAnn string) {
		c := call(maps.Clone(records))
		k, err := Kind().Load(c, head)
		must(t, err)
		handle(t, c, k, keeper, strings.ToValidUTF8(fromKeeper, "?"))
		handle(t, c, k, ann, strings.ToValidUTF8(fromAnn, "?"))
		for !k.Clock().Due().IsZero() {
			c.Now = k.Clock().Due()
			must(t, k.Clock().Tick(c))
		}
		stored, err := k.Encode()
		must(t, err)
		k, err = Kind().Load(c, stored)
		must(t, err)
		must(t, k.History().Verify(c))
	})
}
