package view_test

import (
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
)

func TestWarnings(t *testing.T) {
	const (
		england = "VARIANT standard\nUNITS England: F Lon, F Nth, A Yor, A Lvp, F Mao, F Por\nUNITS France: F Eng, A Pic\nSTOP Spring 1901 Movement"
		yig     = "VARIANT cthulhoid\nUNITS Yig: A Paz, A Bog, F IND, F IND, F CGH, F ARA\nUNITS Humans: A Lim\nUNITS Glaaki: A Ama\n" +
			"SPELLS Yig: sds, cog, dominate, dca, woa\nSTOP Spring 1931 Movement"
	)
	for _, c := range []struct{ board, orders, want string }{
		{england, "F Lon S A Lvp - Wal; A Lvp - Edi", "will be void: you have ordered A Lvp - Edi"},
		{england, "F Lon S A Lvp - Wal; A Lvp - Edi; A Lvp - Wal", ""},
		{england, "F Lon S A Lvp - Wal", ""},
		{england, "F Lon S A Yor; A Yor - Edi", "will be void"},
		{england, "F Lon S A Yor; A Yor S A Lvp", ""},
		{england, "F Por S F Mao - Spa/nc; F Mao - Spa/sc", "will be void"},
		{england, "F Nth S A Pic - Bel", ""},
		{england, "F Nth C A Yor - Nwy; A Yor H", "will be void: you have ordered A Yor H"},
		{england, "F Nth C A Yor - Nwy; A Yor - Nwy", ""},
		{england, "F Nth H; A Yor - Nwy", "needs a convoy"},
		{england, "F Lon - Wal; A Lvp - Wal", "both ordered to Wal"},
		{england, "A Lvp - Yor; A Yor H", "stays in the way"},
		{england, "A Lvp - Yor; A Yor - Lvp", "swap places"},
		{england, "A Lvp - Yor; A Yor - Edi", ""},
		{yig, "F CGH - IND; F ARA - IND", ""},
		{yig, "F#1 IND H; F#2 IND - SOU; F CGH S F IND", ""},
		{yig, "A Paz casts sds Ama", ""},
		{yig, "A Paz casts sds Asu", "you see nothing in Asu"},
		{yig, "A Paz casts sds Bog", "your own A Bog"},
		{yig, "A Paz casts woa Ama", "you see nothing in Ama"},
		{yig, "A Paz casts cog Lim", "needs an empty province"},
		{yig, "A Paz casts cog Bog; A Bog - Ven", ""},
		{yig, "A Paz casts dominate Lim", "fails on Humans"},
		{yig, "A Paz casts dominate Ama", ""},
		{yig, "A Paz casts dca Ama; A Bog - Ama", "your own curse"},
	} {
		position, err := script.Replay([]byte(c.board))
		if err != nil {
			t.Fatal(err)
		}
		sheet := position.ViewFor(map[string]board.Power{england: board.England, yig: board.Yig}[c.board]).NewSheet()
		for _, receipt := range sheet.Read(c.orders) {
			if receipt.Err != nil {
				t.Errorf("%s: %v", receipt.Text, receipt.Err)
			}
		}
		got := sheet.Warnings()
		if len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("%s draws %q, want %q", c.orders, got, c.want)
		}
	}
}
