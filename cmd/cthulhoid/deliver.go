package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/judge/server"
	"cthulhoid/mail"
)

func init() { commands = append(commands, newDeliverCommand) }

type deliverFlags struct {
	folderFlags
	out, now  string
	noConfirm bool
}

func newDeliverCommand() *cobra.Command {
	var flags deliverFlags
	cmd := &cobra.Command{
		Use:   "deliver --out DIR [FILE...]",
		Short: "Handle messages from files, with no network",
		Long: `Do what serve does, with files in place of a mailbox. First play whatever has
fallen due, then handle each .eml FILE in order (- is standard input), and
write each outgoing mail to its own .eml file in --out.

A refused message is not a failure: its reply says why. With no network there
is no DKIM, so every sign-on needs its password.`,
		Example: `  cthulhoid deliver --data games --out sent --no-confirm create.eml join.eml
  cthulhoid deliver --data games --out sent --now 2030-01-05T12:00:00Z`,
		RunE: flags.deliver,
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "write outgoing mail into `DIR`")
	cmd.Flags().StringVar(&flags.now, "now", "", "act at this `TIME`, such as 2030-01-05T12:00:00Z (default the present)")
	cmd.Flags().BoolVar(&flags.noConfirm, "no-confirm", false, "take new addresses as confirmed")
	return cmd
}

func (f *deliverFlags) options(cmd *cobra.Command) (dir string, o server.Options, err error) {
	if f.out == "" {
		return "", o, errors.New("say where outgoing mail should go, with --out DIR")
	}
	settings, err := loadSettings(f.config)
	if err != nil {
		return "", o, err
	}
	o = server.Options{NoConfirm: f.noConfirm, Creators: settings.Creators, PageURL: settings.WebURL, Log: newLogger(cmd.ErrOrStderr(), slog.LevelWarn)}
	if settings.Account != nil {
		o.Address = settings.Account.Address
	}
	if cmd.Flags().Changed("now") {
		now, err := time.Parse(time.RFC3339, f.now)
		if err != nil {
			return "", o, fmt.Errorf("--now %q is not a time such as 2030-01-05T12:00:00Z", f.now)
		}
		o.Now = func() time.Time { return now }
	}
	return f.choose(settings.Data), o, nil
}

func (f *deliverFlags) deliver(cmd *cobra.Command, names []string) error {
	dir, options, err := f.options(cmd)
	if err != nil {
		return err
	}
	// A mistyped name changes nothing, rather than half of what was meant.
	for _, name := range names {
		if name == "-" {
			continue
		}
		info, err := os.Stat(name)
		if err != nil {
			return err
		}
		if info.IsDir() {
			return fmt.Errorf("%s is a folder; name the .eml files in it", name)
		}
	}
	judge, err := server.Open(dir, options)
	if err != nil {
		return err
	}
	messages := func(yield func([]byte, error) bool) {
		for _, name := range names {
			if !yield(files.ReadArgument(name, cmd.InOrStdin(), mail.MaxSize)) {
				return
			}
		}
	}
	return errors.Join(judge.Deliver(cmd.Context(), messages, f.out), judge.Close())
}
