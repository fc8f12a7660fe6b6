package demo

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/script"
	"cthulhoid/judge/server"
	"cthulhoid/judge/view"
	"cthulhoid/mail/postoffice"
)

const (
	gameName     = "demo"
	judgeAddress = "judge@example.org"
	password     = "the-stars-are-right" // of a game that is thrown away
)

// views are what each seat knows between two phases.
type views = board.PerPower[*view.View]

// A table is the seven bots and their GM.
type table struct {
	seats []*seat // the GM's is last
	Options
	data string // the judge's folder
	page *page
	bots bot.Memories
}

func sitDown(office *postoffice.Office, out *folder, o Options) *table {
	t := &table{Options: o, page: &page{folder: out}, bots: bot.Memories{}}
	for _, power := range board.Cthulhoid.Powers() {
		t.bots[power] = bot.Memory{Power: power}
	}
	for _, who := range viewers() {
		account := office.Account(strings.ToLower(who.String()) + "@example.org")
		t.seats = append(t.seats, &seat{client: newClient(account), who: who, folder: out, unread: map[string][]*letter{}})
	}
	return t
}

func viewers() []board.Power { return append(board.Cthulhoid.Powers(), board.GM) }

func (t *table) leave() {
	for _, s := range t.seats {
		s.close()
	}
}

// play takes the game from CREATE to its end, and returns the GM's last view.
func (t *table) play(ctx context.Context) (*view.View, error) {
	if err := t.recruit(ctx); err != nil {
		return nil, err
	}
	title, command := "The game begins", "START"
	for {
		known, err := t.advance(ctx, command)
		if err != nil {
			return nil, err
		}
		if err := t.takeTurn(ctx, title, known); err != nil {
			return nil, err
		}
		phase := known[board.GM].Phase
		if t.Progress != nil {
			t.Progress(phase)
		}
		switch {
		case phase.IsZero():
			return known[board.GM], nil
		case t.Until != 0 && phase.Year >= t.Until:
			title, command = "The GM ends the game", "TERMINATE"
		default:
			title, command = phase.String(), "PROCESS "+phase.String()
		}
	}
}

func (t *table) summary(end *view.View) string {
	mails := 0
	for _, s := range t.seats {
		mails += s.filed
	}
	played := fmt.Sprintf("Seven bots played %d turns in %d mails", len(t.page.Turns)-1, mails)
	if !end.Winner.Plays() {
		return played + "."
	}
	return fmt.Sprintf("%s, and %s won with %d centres.", played, end.Winner, end.Tally[end.Winner])
}

func (t *table) gm() *seat { return t.seats[len(t.seats)-1] }

func (t *table) recruit(ctx context.Context) error {
	if err := t.gm().ask(ctx, "CREATE "+gameName+" "+password, "SET MANUAL"); err != nil {
		return err
	}
	// One at a time, so that a seed always gives the same game.
	for _, s := range t.seats[:len(t.seats)-1] {
		if err := s.ask(ctx, "JOIN "+gameName+" "+password+" "+s.who.String()); err != nil {
			return err
		}
	}
	return nil
}

// advance has the GM start the game or play a phase. Bots cannot read prose, so
// each gets its own view, and no more, of the game that the judge exports.
func (t *table) advance(ctx context.Context, command string) (known views, err error) {
	for _, s := range t.seats {
		s.turn = len(t.page.Turns)
	}
	lines := []string{command}
	if t.gm().report == nil {
		lines = []string{"SIGNON " + gameName + " " + password, command}
	}
	if err := t.gm().ask(ctx, lines...); err != nil {
		return known, err
	}
	var export bytes.Buffer
	if err := server.Export(ctx, t.data, gameName, &export); err != nil {
		return known, err
	}
	position, err := t.replay(export.Bytes())
	if err != nil {
		return known, fmt.Errorf("replay the game's export: %w", err)
	}
	for _, s := range t.seats {
		known[s.who] = position.ViewFor(s.who)
	}
	return known, nil
}

// replay gives the exported game's position, and has the bots learn from its last turn and make their deals.
func (t *table) replay(export []byte) (*judge.Position, error) {
	game, err := script.Parse(export, nil)
	if err != nil {
		return nil, err
	}
	steps, position, err := game.Play()
	if err != nil {
		return nil, err
	}
	if len(steps) > 0 && steps[len(steps)-1].Turn != nil {
		turn := steps[len(steps)-1].Turn
		t.bots = t.bots.Observe(turn.Before().ViewFor(board.Observer), turn.ReportFor(board.Observer))
	}
	t.bots, _ = t.bots.Confer(position.ViewFor(board.Observer), t.Seed, true, nil)
	return position, nil
}

// takeTurn has every seat read its report and reply with its orders, all at once.
func (t *table) takeTurn(ctx context.Context, title string, known views) error {
	group, ctx := errgroup.WithContext(ctx)
	exchanges := make([]exchange, len(t.seats))
	for i, s := range t.seats {
		group.Go(func() (err error) {
			var orders []string
			if v := known[s.who]; s.who.Plays() && !v.Phase.IsZero() {
				orders = t.bots[s.who].Orders(v, t.Seed).Lines()
			}
			if s.report, err = s.await(ctx, kindReport); err != nil {
				return err
			}
			exchanges[i] = exchange{reader: s.who, report: s.report, orders: orders}
			if len(orders) > 0 {
				err = s.ask(ctx, orders...)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return t.page.addTurn(title, known, exchanges)
}
