package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cthulhoid/cmd/cthulhoid/internal/config"
)

func init() { commands = append(commands, newInitCommand) }

func newInitCommand() *cobra.Command {
	var (
		path    string
		choices config.Choices
	)
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a commented config for a mailbox",
		Long: `Write a commented config, and a file for the mailbox's password beside it.
At a terminal it asks for the password. It never replaces a config.

With no --address, the config leaves the mailbox for you to fill in.`,
		Example: `  cthulhoid init --address judge@example.org --provider fastmail
  cthulhoid init --address judge@example.org --imap mail.example.org:993 --smtp mail.example.org:2465 --smtp-security tls
  cthulhoid init --address judge@example.org --provider microsoft --client-id ID --tenant example.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return writeConfig(cmd, path, choices) },
	}
	flags := cmd.Flags()
	flags.StringVar(&path, "config", defaultConfigFile, "write to `FILE`, or with - to standard output")
	flags.StringVar(&choices.Data, "data", defaultDataFolder, "keep games in `DIR`, counted from the config's folder")
	flags.StringVar(&choices.Address, "address", "", "the judge's `ADDRESS`")
	flags.StringVar(&choices.Provider, "provider", "", "use the servers of `NAME`: gmail, fastmail or microsoft (default by the address)")
	flags.StringVar(&choices.IMAP, "imap", "", "the IMAP server's `HOST:PORT`")
	flags.StringVar(&choices.SMTP, "smtp", "", "the SMTP server's `HOST:PORT`")
	flags.StringVar(&choices.IMAPSecurity, "imap-security", "", "IMAP's `MODE`: tls, starttls, or on loopback none (default tls on port 993, else starttls)")
	flags.StringVar(&choices.SMTPSecurity, "smtp-security", "", "SMTP's `MODE`: tls, starttls, or on loopback none (default tls on port 465, else starttls)")
	flags.StringVar(&choices.ClientID, "client-id", "", "for microsoft, the `ID` of the application that you registered")
	flags.StringVar(&choices.Tenant, "tenant", "", "for microsoft, your organisation's `DOMAIN` or tenant ID")
	return cmd
}

func writeConfig(cmd *cobra.Command, path string, choices config.Choices) error {
	out := cmd.OutOrStdout()
	text, settings, err := config.Compose(path, choices)
	if err != nil {
		return err
	}
	if path == "-" {
		_, err := out.Write(text)
		return err
	}
	if err := writeNewFile(path, text); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already; edit it, or name another file with --config", path)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s.\n", path)
	next := []string{"doctor", "serve"}
	switch {
	case settings.Account == nil:
		fmt.Fprintln(out, "Fill in its mailbox, or leave that out to use the embedded post office.")
	case settings.Account.OAuth != nil:
		next = append([]string{"authorize"}, next...)
	default:
		if err := writePassword(cmd, filepath.Join(filepath.Dir(path), config.PasswordFile)); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "Then run:")
	for _, command := range next {
		if path != defaultConfigFile {
			command += " --config " + path
		}
		fmt.Fprintln(out, "  cthulhoid", command)
	}
	return nil
}

func writeNewFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// writePassword makes the file even with no password, so that it starts out private.
func writePassword(cmd *cobra.Command, path string) error {
	out := cmd.OutOrStdout()
	if err := writeNewFile(path, nil); errors.Is(err, fs.ErrExist) {
		fmt.Fprintf(out, "The password will be read from %s, which is there already.\n", path)
		return nil
	} else if err != nil {
		return err
	}
	if in, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(in.Fd())) {
		fmt.Fprint(out, "The mailbox's password or app password (not shown; Enter to skip): ")
		password, err := term.ReadPassword(int(in.Fd()))
		fmt.Fprintln(out)
		if err == nil && len(password) > 0 {
			fmt.Fprintf(out, "Keeping it in %s.\n", path)
			return config.WriteSecret(path, string(password))
		}
	}
	fmt.Fprintf(out, "Put the mailbox's password or app password in %s.\n", path)
	return nil
}
