package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"cthulhoid/judge/server/internal/adminsocket"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/store"
)

const (
	commandStatus  = "status"
	commandCheck   = "check"
	commandExport  = "export"
	commandBackup  = "backup"
	commandVerify  = "verify"
	commandAppoint = "gm"
)

// Status writes the games of a data folder, their deadlines and the mail queue, for a person to read.
func Status(ctx context.Context, dir string, w io.Writer) error {
	return operate(ctx, dir, adminsocket.Request{Command: commandStatus}, w)
}

// Check is Status for a monitor. It returns an error if no judge is serving the folder, or if anything is failing.
func Check(ctx context.Context, dir string, w io.Writer) error {
	return operate(ctx, dir, adminsocket.Request{Command: commandCheck}, w)
}

// Export writes a game as a script that replays to the same position, or a campaign as its table file.
func Export(ctx context.Context, dir, game string, w io.Writer) error {
	return operate(ctx, dir, adminsocket.Request{Command: commandExport, Table: game}, w)
}

// Verify checks the database and replays every stored phase. It writes each
// fault that it finds, and returns an error if there is any.
func Verify(ctx context.Context, dir string, w io.Writer) error {
	return operate(ctx, dir, adminsocket.Request{Command: commandVerify}, w)
}

// Appoint makes an address the GM of a game, in place of one who is lost, and says so on w.
func Appoint(ctx context.Context, dir, game, address string, w io.Writer) error {
	return operate(ctx, dir, adminsocket.Request{Command: commandAppoint, Table: game, Address: address}, w)
}

// Backup writes a consistent copy of the database to a file, whole or not at
// all, and only if the copy is sound. To restore it, put it in an empty data folder as cthulhoid.db.
func Backup(ctx context.Context, dir, file string) error {
	if target, err := os.Stat(file); err == nil {
		if live, err := os.Stat(filepath.Join(dir, store.FileName)); err == nil && os.SameFile(target, live) {
			return fmt.Errorf("%s is the database itself; name another file", file)
		}
		if !target.Mode().IsRegular() {
			return fmt.Errorf("%s is not a plain file; name the file to write", file)
		}
	} else if _, err := os.Stat(filepath.Dir(file)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(file))
	}
	err := store.WriteWhole(file, func(f *os.File) error {
		if err := operate(ctx, dir, adminsocket.Request{Command: commandBackup}, f); err != nil {
			return err
		}
		if err := store.FinishBackup(f.Name(), time.Now()); err != nil {
			return fmt.Errorf("the copy failed its check, so %s was not written: %w", file, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return store.SyncFolder(filepath.Dir(file))
}

// operate has the judge that serves a folder carry out a request, or else opens the folder itself.
func operate(ctx context.Context, dir string, request adminsocket.Request, w io.Writer) error {
	access := store.Options{ReadOnly: request.Command != commandAppoint, Wait: 200 * time.Millisecond}
	for began := time.Now(); ; {
		if err := adminsocket.Ask(ctx, dir, request, w); !errors.Is(err, adminsocket.ErrNoJudge) {
			return err
		}
		s, err := service.Open(dir, access, service.Options{Kinds: kinds()})
		if err == nil {
			return errors.Join(obey(ctx, s, request, w, false), s.Close())
		}
		// The holder may be a judge that is still starting, or a delivery that will soon end.
		if !errors.Is(err, store.ErrLocked) || time.Since(began) > lockWait || ctx.Err() != nil {
			return err
		}
	}
}

func check(s *service.Service, w io.Writer, running bool) error {
	failures, err := s.Status(w, running)
	switch {
	case err != nil:
		return err
	case !running:
		return errors.New("the judge is not running")
	case failures > 0:
		return errors.New("something is failing; the status has it in capitals")
	}
	return nil
}

func obey(ctx context.Context, s *service.Service, request adminsocket.Request, w io.Writer, running bool) error {
	switch request.Command {
	case commandStatus:
		_, err := s.Status(w, running)
		return err
	case commandCheck:
		return check(s, w, running)
	case commandExport:
		return s.Export(w, request.Table)
	case commandBackup:
		return s.Backup(w)
	case commandVerify:
		return s.Verify(ctx, w)
	case commandAppoint:
		return s.Appoint(w, request.Table, request.Address)
	}
	return fmt.Errorf("the running judge has no command %q; it may be an older release", request.Command)
}
