package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"cthulhoid/judge/server"
	"cthulhoid/mail/postoffice"
)

func init() { commands = append(commands, newServeCommand) }

type serveFlags struct {
	folderFlags
	smtp, imap, web    string
	noConfirm, verbose bool
}

func newServeCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the judge",
		Long: `Run the judge: read its mailbox, answer each message, and play deadlines, until
it is interrupted. It outlasts failures of the mail servers, and logs to
standard error.

With no mailbox configured, it starts a post office of its own on this machine
alone. There the judge is judge@localhost, and any address logs in with any
password. It also serves a page on which to play, and prints its address.
"cthulhoid init" writes a config for a real mailbox.`,
		Example: `  cthulhoid serve
  cthulhoid serve --config /etc/cthulhoid/cthulhoid.toml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd) },
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.smtp, "smtp-listen", "127.0.0.1:2525", "the embedded post office takes mail at this loopback `ADDRESS`")
	cmd.Flags().StringVar(&flags.imap, "imap-listen", "127.0.0.1:1143", "the embedded post office is read at this loopback `ADDRESS`")
	cmd.Flags().StringVar(&flags.web, "web-listen", "127.0.0.1:8025", "serve the page at this `ADDRESS`, or with \"\" not at all; a real mailbox has no page without web_url")
	cmd.Flags().BoolVar(&flags.noConfirm, "no-confirm", false, "take new addresses as confirmed (the embedded post office's default)")
	cmd.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "also log each mail sent, and why a signature did not count")
	return cmd
}

// untilInterrupted ends the context at the first signal, and lets a second kill the process.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func newLogger(w io.Writer, least slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: least}))
}

// tuneRuntime runs once the judge has taken a painter for each core. The spare threads let
// mail be answered while they all paint, and the soft limit keeps large mail's garbage from doubling the heap.
var tuneRuntime = sync.OnceFunc(func() {
	const spareThreads, softLimit = 3, 200 << 20
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareThreads)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
})

func (f *serveFlags) serve(cmd *cobra.Command) (err error) {
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	cfg, err := loadConfig(f.config)
	if err != nil {
		return err
	}
	level := slog.LevelInfo
	if f.verbose {
		level = slog.LevelDebug
	}
	dir, log := f.choose(cfg.Data), newLogger(cmd.ErrOrStderr(), level)
	options := server.Options{NoConfirm: f.noConfirm, Creators: cfg.Creators, AnswerOldMail: cfg.AnswerOldMail, Log: log}
	switch {
	case cfg.Account == nil:
		options.NoConfirm = f.noConfirm || !cmd.Flags().Changed("no-confirm")
	case cmd.Flags().Changed("smtp-listen") || cmd.Flags().Changed("imap-listen"):
		return fmt.Errorf("--smtp-listen and --imap-listen are for the embedded post office, but %s names a mailbox", cfg.Path)
	default:
		options.Address = cfg.Account.Address
	}
	page, err := f.pageAddress(cmd, cfg)
	if err != nil {
		return err
	}
	if options.PageListener = listenForPage(cmd, page); options.PageListener != nil {
		defer options.PageListener.Close()
		options.PageURL = cmp.Or(cfg.WebURL, "http://"+options.PageListener.Addr().String())
	}
	judge, err := server.Open(dir, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, judge.Close()) }()
	tuneRuntime()
	if cfg.Account == nil {
		return f.serveLocal(ctx, judge, dir, options.PageURL, cmd.OutOrStdout())
	}
	log.Info("serving", "address", judge.Address(), "data", dir, "page", cmp.Or(options.PageURL, "off"))
	defer log.Info("stopped")
	return judge.Serve(ctx, *cfg.Account)
}

const localWelcome = `The judge is %s, in a post office on this machine alone.
Set up any mail client with any address and any password, and no encryption:

  SMTP %s
  IMAP %s

If it will not send to localhost, write to ` + postoffice.JudgeAlias + `.
To start a game, mail it these lines:

  CREATE first a-password
  JOIN first a-password
  SET DELAY 0
  START

START gives the empty seats to bots; leave it out, and others can JOIN.
HELP lists the commands. Games and mail are kept in %s. Ctrl-C stops.
`

func (f *serveFlags) serveLocal(ctx context.Context, judge *server.Judge, dir, page string, w io.Writer) error {
	// Otherwise a forgotten --config would play real games' deadlines with their mail unread.
	if judge.Address() != server.LocalAddress {
		return fmt.Errorf("%s holds the games of %s; name its config with --config, or another folder with --data", dir, judge.Address())
	}
	office, err := postoffice.Open(postoffice.Options{Dir: filepath.Join(dir, "postoffice"), SMTP: f.smtp, IMAP: f.imap})
	if err != nil {
		return err
	}
	if page != "" {
		fmt.Fprintf(w, "Open %s to play.\n\n", page)
	}
	fmt.Fprintf(w, localWelcome, judge.Address(), office.SMTPAddr(), office.IMAPAddr(), dir)
	return errors.Join(judge.ServeLocal(ctx, office), office.Close())
}
