// Package demo has seven bots play a whole Cthulhoid game by mail, through a
// real judge and a post office on loopback. It leaves every message as a file,
// with a page to browse them by season and by power.
package demo

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server"
	"cthulhoid/judge/view"
	"cthulhoid/mail/postoffice"
)

// Options say which game to play, and where to leave it.
type Options struct {
	// Dir is made if need be. An earlier demo in it is replaced, but no other file is.
	Dir string
	// Seed decides the game: the same seed plays the same one.
	Seed uint64
	// Until, unless zero, has the GM end the game before that year's Spring.
	Until int
	// Progress, unless nil, is called with each phase that the game reaches, and the zero Phase at its end.
	Progress func(board.Phase)
}

// Result says how the game went.
type Result struct {
	Summary string // who won, and how many mails it took
	Index   string // the path of the page
}

// Run plays the game. It stops early if ctx ends.
func Run(ctx context.Context, o Options) (result Result, err error) {
	out, err := openFolder(o.Dir)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, out.close()) }()
	office, err := postoffice.Open(postoffice.Options{})
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, office.Close()) }()

	t := sitDown(office, out, o)
	defer t.leave()
	var end *view.View
	if err := withJudge(ctx, office, o.Seed, func(ctx context.Context, data string) (err error) {
		t.data = data
		end, err = t.play(ctx)
		return err
	}); err != nil {
		return result, err
	}
	result = Result{Summary: t.summary(end), Index: filepath.Join(o.Dir, indexFile)}
	return result, t.page.writeIndex(fmt.Sprintf("%s Seed %d.", result.Summary, o.Seed))
}

// withJudge runs a judge with a database of its own for as long as play takes.
func withJudge(ctx context.Context, office *postoffice.Office, seed uint64, play func(ctx context.Context, data string) error) (err error) {
	data, err := os.MkdirTemp("", "cthulhoid-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(data)) }()
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	judge, err := server.Open(data, server.Options{
		Address: judgeAddress, NoConfirm: true, Random: rand.NewChaCha8(key), Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, judge.Close()) }()

	group, ctx := errgroup.WithContext(ctx)
	serving, stop := context.WithCancel(ctx)
	group.Go(func() error { return judge.ServeLocal(serving, office) })
	group.Go(func() error {
		defer stop()
		return play(ctx, data)
	})
	return group.Wait()
}
